"""Set up the course and open it. Needs nothing but Python.

python run.py          open JupyterLab at the first lesson
python run.py test     run every test (further arguments go to pytest)
python run.py ...      any other arguments go to the normaleq command
"""

from __future__ import annotations  # An old Python must get as far as the version message.

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.sha256"


def fingerprint() -> str:
    """Changes when the requirements do, or when the folder moves."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    return hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()


def install() -> None:
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        found = sys.version.split()[0]
        sys.exit(f"This is Python {found}. Run this script with Python 3.11, 3.12 or 3.13.")
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu: apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", "requirements.txt"], cwd=ROOT):
        sys.exit("pip failed; its reason is above. Check the network, then run this again.")
    STAMP.write_text(fingerprint())


def run(command: list[str], folder: Path) -> int:
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    child = subprocess.Popen([PYTHON, "-m", *command], cwd=folder, env=os.environ | {"PATH": path})
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # The child got the same Ctrl-C, and Jupyter asks before it stops.


def main(arguments: list[str]) -> int:
    if not (PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint()):
        install()
    if arguments[:1] == ["test"]:
        return run(["pytest", *arguments[1:]], ROOT)
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        return run(["normaleq", "start", *arguments], ROOT)
    return run(["normaleq", *arguments], Path.cwd())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
