"""The commands, and the strictness of the notebook tests."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_cells import stubs_in
from normaleq.course import lessons, start
from normaleq.course.cli import main

ROOT = Path(__file__).parents[1]
FIRST = "00_start_here.ipynb"


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of one lesson, which a test may change."""
    (tmp_path / "course").mkdir()
    monkeypatch.setattr(lessons, "lesson_folder", lambda: tmp_path / "course")
    return write(tmp_path / "course" / FIRST, "edition = 1")


def test_start_copies_every_lesson(tmp_path):
    start.copy_lessons(tmp_path / "new" / "folder")
    for lesson in lessons.lesson_paths():
        assert (tmp_path / "new" / "folder" / lesson.name).read_bytes() == lesson.read_bytes()


def test_start_never_overwrites_and_says_when_a_lesson_has_changed(course, tmp_path):
    folder = tmp_path / "mine"
    start.copy_lessons(folder)
    (folder / FIRST).write_text("my work, not even a notebook")
    assert len(start.copy_lessons(folder)) == 1

    write(course, "edition = 2")
    assert "has changed" in start.copy_lessons(folder)[1]
    assert (folder / FIRST).read_text() == "my work, not even a notebook"

    (folder / FIRST).rename(folder / "mine.ipynb")  # what the message advises
    assert len(start.copy_lessons(folder)) == 1
    assert "edition = 2" in (folder / FIRST).read_text()


def test_start_opens_the_first_lesson_and_leaves_the_token_and_address_alone(tmp_path):
    arguments = " ".join(start.jupyter_arguments(tmp_path, []))
    assert f"/lab/tree/{FIRST}" in arguments
    assert "token" not in arguments
    assert "--ip" not in arguments


def test_start_explains_a_folder_that_is_a_file(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(tmp_path / "file")]) == 1
    assert "Check the path" in capsys.readouterr().err


def test_a_handout_has_every_exercise_and_no_solution(tmp_path):
    assert main(["handout", str(tmp_path)]) == 0
    for lesson in lessons.lesson_paths():
        handout = lessons.read(tmp_path / lesson.name)
        nbformat.validate(handout)
        text = "\n".join(cell.source for cell in handout.cells)
        assert "<summary>Solution" not in text
        for stub in stubs_in(lesson):
            assert stub.source in text
            assert stub.solution not in text


def test_a_handout_never_overwrites(tmp_path, capsys):
    (tmp_path / FIRST).write_text("my work")
    assert main(["handout", str(tmp_path)]) == 0
    assert (tmp_path / FIRST).read_text() == "my work"
    assert f"untouched, so they may hold solutions: {FIRST}" in capsys.readouterr().out


def test_a_site_replaces_an_earlier_site_and_nothing_else(course, tmp_path, capsys):
    cells = [new_markdown_cell("# A lesson")]
    nbformat.write(new_notebook(cells=cells), course)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "index.html").write_text("my page")
    assert main(["site", str(tmp_path / "mine")]) == 1
    assert "Name an empty folder" in capsys.readouterr().err
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["my page"]
    assert [main(["site", str(tmp_path / "site")]) for _ in range(2)] == [0, 0]


def test_refresh_stores_a_lab_as_a_picture_and_text(tmp_path):
    path = write(tmp_path / "a.ipynb", "from normaleq import labs\nlabs.FitLab([0, 1], [1, 3])")
    assert main(["refresh", str(path)]) == 0
    stored = lessons.read(path)
    assert set(stored.cells[0].outputs[0].data) == {"image/png", "text/plain"}
    assert "widgets" not in stored.metadata


def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "1 / 0")
    before = path.read_bytes()
    assert main(["refresh", str(path)]) == 1
    assert path.read_bytes() == before
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "words"), [("text", "not a notebook"), (None, "Check the path")]
)
def test_refresh_explains_a_bad_file(tmp_path, capsys, content, words):
    if content:
        (tmp_path / "a.ipynb").write_text(content)
    assert main(["refresh", str(tmp_path / "a.ipynb")]) == 1
    assert words in capsys.readouterr().err


def test_nbval_fails_when_a_stored_number_is_changed(tmp_path):
    notebook = json.loads((lessons.lesson_folder() / FIRST).read_text(encoding="utf-8"))
    stored = notebook["cells"][1]["outputs"][0]["data"]
    stored["text/plain"] = "".join(stored["text/plain"]).replace("222.3", "222.4")
    assert "222.4" in stored["text/plain"]
    (tmp_path / FIRST).write_text(json.dumps(notebook))
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", tmp_path / FIRST]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert "1 failed, 2 passed" in run.stdout


def test_the_numerics_load_no_heavy_library():
    code = """
import sys, normaleq
normaleq.fit([1, 2, 4], [1, 2, 3]), normaleq.diagnose([1, 2]), normaleq.solvers
print(*{"sympy", "matplotlib", "pandas", "ipywidgets", "anywidget"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
