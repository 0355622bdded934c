"""The wheel, installed in a clean environment outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from checkout import ROOT, run_script
from gestures import drag, point, reading
from jupyter_lab import jupyter, open_notebook
from normaleq.course.lessons import lesson_paths

pytestmark = pytest.mark.packaging


def install_wheel(folder):
    """Build the wheel, and install it alone in a new environment. Returns that one's Python."""
    script = run_script()
    env = script.uv_environment(script.ask("-m", "pip", "config", "list"))
    python = folder / "env" / script.PYTHON.relative_to(script.VENV)

    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], env=env, check=True)

    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    venv.create(folder / "env")
    # The pins only choose versions. What gets installed is what the wheel asks for.
    pins = (ROOT / "requirements.txt").read_text().replace("-e .\n", "")
    (folder / "pins.txt").write_text(pins)
    uv("pip", "install", "--python", python, "-c", folder / "pins.txt", *folder.glob("*.whl"))
    borrow_bytecode(next(folder.glob("env/**/site-packages")))
    return python


def borrow_bytecode(libraries):
    """Compiling would take most of the test. Python ignores bytecode whose source differs."""
    ours = Path(sysconfig.get_path("purelib"))
    for cache in ours.rglob("__pycache__"):
        if (twin := libraries / cache.relative_to(ours)).parent.is_dir():
            shutil.copytree(cache, twin, dirs_exist_ok=True)


def test_start_opens_the_whole_course_from_a_wheel(browser, tmp_path):
    python = install_wheel(tmp_path)
    with jupyter(tmp_path, python) as server:
        copied = {path.name: path.read_bytes() for path in server.folder.glob("*.ipynb")}
        assert copied == {path.name: path.read_bytes() for path in lesson_paths()}
        notebook = open_notebook(browser, server, "00_start_here.ipynb")
        notebook.run_all()
        assert Path(notebook.value("labs.__file__")).is_relative_to(tmp_path)
        assert (
            notebook.value("[len(datasets.load(name)) > 0 for name in datasets.names()]")
            == [True] * 9
        )
        lab = notebook.cell(1).locator(".neq-lab")
        before = reading(lab, "theta")
        drag(point(lab, 4), 0, 80)
        assert reading(lab, "theta")[1] < before[1]
        assert notebook.page.locator(".neq-catch-up").count() == 1  # The extension came too.
        assert notebook.value("bool(get_ipython().kernel.parent.curve_secretkey)")
        notebook.close()
    assert "without encryption" not in (tmp_path / "jupyter.log").read_text(encoding="utf-8")

    subprocess.run([python, "-m", "normaleq", "site", "site"], cwd=tmp_path, check=True)
    subprocess.run([python, "-m", "pip", "--version"], check=True)  # for site --python
    assert (tmp_path / "site" / "static" / "mathjax.js").stat().st_size > 2e6
    assert (tmp_path / "site" / "06_geometry.html").exists()
