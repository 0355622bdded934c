"""Put the package in a wheel, or for `pip install -e .` a module that leads to the checkout.

The usual lead is a .pth file. Python skips one that is flagged hidden, as iCloud flags all of
.venv, and on Windows an older Python misreads one that names a path that is not ASCII.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LEAD = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {source!a})
sys.modules[__name__] = package = module_from_spec(spec)
spec.loader.exec_module(package)
"""


class PackageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "utils", "normaleq")
        if version == "editable":
            self.scratch = TemporaryDirectory()  # It lasts as long as the hook does.
            lead = Path(self.scratch.name, "__init__.py")
            lead.write_text(LEAD.format(source=str(package / "__init__.py")), encoding="ascii")
            build_data["force_include_editable"][str(lead)] = "normaleq/__init__.py"
        else:
            build_data["force_include"][str(package)] = "normaleq"
