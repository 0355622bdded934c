"""Run by Pyodide when a site is built: rewrite each archive with bytecode, and with no tests.

Bytecode is the larger, so a library gets it only for the modules that an answer is sure to load.
"""

import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNUSED = re.compile(r"(?!normaleq/).*(/(tests|benchmarks|include)/|\.(pyi|pxd|a)$)|.*/$")
LOADED = """
    csv difflib html pkgutil runpy numpy.random numpy.typing lark mistune pylatexenc.latexwalker
    sympy.assumptions.wrapper sympy.sets.setexpr sympy.tensor.tensor
    sympy.tensor.array.expressions.arrayexpr_derivatives
"""


def loaded_files(archives: list[Path]) -> set[str]:
    for wheel in (archive for archive in archives if archive.suffix == ".whl"):
        ZipFile(wheel).extractall("/libraries")
    sys.path.append("/libraries")
    for name in LOADED.split():
        if find_spec(name.partition(".")[0]):
            import_module(name)
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {re.sub(r"^/libraries/|.*\.zip/", "", path) for path in paths}


def rewrite(archive: Path, loaded: set[str]) -> None:
    with ZipFile(BytesIO(archive.read_bytes())) as old, ZipFile(archive, "w") as new:
        for name in (name for name in old.namelist() if not UNUSED.match(name)):
            content = old.read(name)
            if name.endswith(".py") and (name in loaded or name.startswith("normaleq/")):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__":
    archives = [path for path in Path("/archives").iterdir() if path.suffix != ".py"]
    loaded = loaded_files(archives)
    for archive in archives:
        rewrite(archive, loaded)
