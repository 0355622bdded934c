"""The wheel, installed in a clean environment outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

from gestures import drag, point, reading
from jupyter_lab import jupyter, open_notebook
from normaleq.course.lessons import lesson_paths

ROOT = Path(__file__).parents[2]


def test_start_opens_the_whole_course_from_a_wheel(browser, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # The pins only choose versions. What gets installed is what the wheel asks for.
    pins = (ROOT / "requirements.txt").read_text().replace("-e .\n", "")
    (tmp_path / "pins.txt").write_text(pins)
    install = ["install", "--no-compile", "-c", tmp_path / "pins.txt", *tmp_path.glob("*.whl")]
    subprocess.run([python, *pip[1:], *install], check=True)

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
        notebook.close()

    subprocess.run([python, "-m", "normaleq", "site", "site"], cwd=tmp_path, check=True)
    assert (tmp_path / "site" / "06_geometry.html").exists()
