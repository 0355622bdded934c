"""The checkout's `run.py`, as a module, and copies of the checkout to try it in."""

import importlib.util
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
NEEDED = ["run.py", "pyproject.toml", "README.md", "LICENSE", "requirements.txt"]


def run_script(root=ROOT):
    spec = importlib.util.spec_from_file_location("run", root / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def copy_checkout(folder):
    (folder / "tests").mkdir(parents=True)
    (folder / "docs").mkdir()
    for name in [*NEEDED, "tests/requirements.txt", "docs/summary.md"]:
        shutil.copy(ROOT / name, folder / name)
    for name in ["utils", "notebooks"]:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder
