"""Archives whose modules are compiled already. Compiling them is most of a browser's wait."""

import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ...files import write_whole
from ..lessons import PACKAGE

Files = dict[str, bytes]

# Bytecode fits one version of Python, so the page's own Python must make it.
COMPILER = PACKAGE / "in_page" / "compiling.py"
UNDER_NODE = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/archives", "archives");
pyodide.runPython(pyodide.FS.readFile("/archives/compiling.py", { encoding: "utf8" }));
"""
SLOWER = "Python will start slowly in the page, as Node.js 18 or later is needed to compile it."


def compiled(archives: Files, runtime: Files) -> Files:
    """The same names. Each result is kept in the user's cache, under a digest of what made it."""
    sources = {"compiling.py": COMPILER.read_bytes(), **archives}
    digest = sha256(b"".join([*sources.values(), *runtime.values()])).hexdigest()[:16]
    kept = user_cache_path("normaleq") / f"compiled-{digest}"
    if not all((kept / name).is_file() for name in archives):
        print("Compiling", ", ".join(name.partition("-")[0] for name in archives), flush=True)
        with TemporaryDirectory() as scratch:
            (folder := Path(scratch, "archives")).mkdir()
            for name, content in sources.items():
                (folder / name).write_bytes(content)
            for name, content in (runtime | {"compile.mjs": UNDER_NODE.encode()}).items():
                Path(scratch, name).write_bytes(content)
            subprocess.run(["node", "compile.mjs"], cwd=scratch, capture_output=True, check=True)
            kept.mkdir(parents=True, exist_ok=True)
            for name in archives:
                write_whole(kept / name, (folder / name).read_bytes())
    return {name: (kept / name).read_bytes() for name in archives}
