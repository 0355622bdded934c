"""Set up the course and open it. Needs nothing but Python.

python run.py              open JupyterLab where you left off
python run.py test         add the test tools, and check the package and every lesson
python run.py test --all   every test, with browsers and fresh installs (the rest go to pytest)
python run.py ...          any other arguments go to the normaleq command
"""

from __future__ import annotations  # An old Python must get as far as the version message.

import ast
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OUR_PYTHON = [str(PYTHON), "-P"]  # Without -P, a stray pandas.py would be taken for pandas.
OLDEST, NEWEST = (3, 11), (3, 15)  # the Pythons that the pins are made for
PINS = {"nbval": "requirements.txt", "test": "tests/requirements.txt"}  # for each extra
# Installing copies these to where JupyterLab looks, so a change to them calls for a new copy.
COPIED = ["jupyterlab/*.json", "jupyterlab/js/*", "labs/js/*.js", "labs/*.css"]
# If this is there, jsonschema imports it, which costs the server and every kernel two seconds. It
# checks the "iri" format, which no schema of Jupyter's uses.
UNWANTED = "rfc3987-syntax"
# uv installs many times faster than pip, but does not read pip's settings.
UV_SETTINGS = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
# A notebook's cells share a kernel, so a file stays on one core. See tests/helpers/scheduling.py.
PARALLEL = ["--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
ONLY_WITH_ALL = ["--ignore=tests/browser", "--ignore=tests/installing", "-m", "not end_to_end"]
WARM_UP = (
    "import ipykernel.kernelapp, normaleq.datasets, normaleq.labs; normaleq.labs.FitLab([], [])"
)


def say(text: str) -> None:
    print(text, flush=True)


def succeeds(*module: str, env: dict[str, str] | None = None) -> bool:
    return subprocess.call([*OUR_PYTHON, "-m", *module], cwd=ROOT, env=env) == 0


def ask(*arguments: str) -> str:
    """What the environment's Python prints, or nothing if it cannot run."""
    try:
        return subprocess.run([*OUR_PYTHON, *arguments], capture_output=True, text=True).stdout
    except OSError:
        return ""


def venv_version() -> tuple[int, int] | None:
    """None if .venv cannot find this course: it is absent, or was moved, or Python was upgraded."""
    where = "normaleq.__file__, sys.version_info[:2]"
    answer = ask("-I", "-c", f"import normaleq, sys; print(ascii(({where})))")
    found, version = ast.literal_eval(answer) if answer else ("", None)
    return (
        version if found and Path(found).resolve().parent == ROOT / "utils" / "normaleq" else None
    )


def fingerprint(extra: str) -> str:
    names = "pyproject.toml", "utils/build_hook.py", PINS["nbval"], PINS[extra]
    files = [ROOT / name for name in names]
    files += sorted(path for kind in COPIED for path in ROOT.glob(f"utils/normaleq/{kind}"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def uv_environment(pip_config: str) -> dict[str, str] | None:
    """Where pip is told to get packages, in uv's terms. None if uv should not be used."""
    lines = [line.partition("=") for line in pip_config.splitlines()]
    settings = {
        key.partition(".")[2]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # each overrides the one before
        for key, _, value in lines
        if key.startswith(section)
    }
    if "no-index" in settings:
        return None
    env = {theirs: settings[ours] for ours, theirs in UV_SETTINGS.items() if ours in settings}
    if "UV_FIND_LINKS" in env:
        env["UV_FIND_LINKS"] = ",".join(env["UV_FIND_LINKS"].split())
    return {"UV_INDEX_STRATEGY": "unsafe-best-match", **os.environ, **env}  # pip's own rule


def make_venv() -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"This is Python {sys.version.split()[0]}. Run this script with 3.11 or later.")
    say("Making .venv afresh." if VENV.exists() else "Making .venv, a Python for the course alone.")
    venv.create(VENV, clear=True, symlinks=os.name != "nt")


def install(extra: str, version: tuple[int, int]) -> None:
    wanted = ["--no-deps", "-r", PINS[extra]]
    if version > NEWEST:
        say("This Python is newer than the course's pins. Trying the newest libraries.")
        wanted = ["-e", f".[{extra}]"]
    if not ask("-m", "ensurepip", "--default-pip"):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu: apt install python3-venv")
    pip = ["pip", "install", "--disable-pip-version-check", "--no-compile", "--prefer-binary"]
    uv = ["uv", "pip", "install", "--python", str(PYTHON), "--reinstall-package", "normaleq"]
    uv_pin = next(pin for pin in (ROOT / PINS["test"]).read_text().split() if pin[:4] == "uv==")
    env = uv_environment(ask("-m", "pip", "config", "list"))

    say("Step 1 of 2: fetching the installer.")
    has_uv = env is not None and succeeds(*pip, "--quiet", "--only-binary=:all:", uv_pin)
    say(f"Step 2 of 2: installing the course{' and its test tools' * (extra == 'test')}.")
    if has_uv and succeeds(*uv, *wanted, env=env):
        return
    say("Using pip for this, which takes a minute or two.")
    if not succeeds(*pip, *wanted):
        sys.exit(
            "Installing failed, for the reason above. Check the network, and run this again. If a "
            "library would not build, run this with an older Python, such as 3.14."
        )


def prepare(extra: str) -> bool:
    """Bring .venv up to date. Says whether anything was installed."""
    stamp = VENV / f"installed-{extra}.sha256"
    version = venv_version()
    if version and stamp.exists() and stamp.read_text() == fingerprint(extra):
        return False
    if not version:
        make_venv()
    install(extra, version or sys.version_info[:2])
    ask("-m", "pip", "uninstall", "--yes", UNWANTED)
    for done in {"nbval", extra}:
        (VENV / f"installed-{done}.sha256").write_text(fingerprint(done))
    return True


def run(command: list[str], folder: Path) -> int:
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    child = subprocess.Popen(
        [*OUR_PYTHON, "-m", *command], cwd=folder, env=os.environ | {"PATH": path}
    )
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # The child got the same Ctrl-C, and Jupyter asks before it stops.


def pytest_arguments(given: list[str]) -> list[str]:
    names_files = any((ROOT / word.partition("::")[0]).exists() for word in given if word)
    left_out = [] if "--all" in given or names_files else ONLY_WITH_ALL
    workers = (os.cpu_count() or 1) + 1 if "--all" in given else "auto"  # Browser tests often wait.
    ours = [f"--numprocesses={workers}", *PARALLEL, *left_out]
    return [*ours, *(word for word in given if word != "--all")]


def main(arguments: list[str]) -> int:
    # Nothing is compiled while installing, so what Python compiles on first use must be kept.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments[:1] == ["test"]:
        prepare("test")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin.
        return run(["pytest", *pytest_arguments(arguments[1:])], ROOT)
    is_new = prepare("nbval")
    if arguments and (not arguments[0].startswith("--") or arguments[0] == "--help"):
        return run(["normaleq", *arguments], Path.cwd())
    if is_new:  # Python compiles a library on first use. Let it do so while JupyterLab opens.
        quiet = subprocess.DEVNULL
        subprocess.Popen([*OUR_PYTHON, "-c", WARM_UP], stdout=quiet, stderr=quiet)
    say("Opening JupyterLab.")
    return run(["normaleq", "start", *arguments], ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
