"""The teaching guide's plans can be carried out as written."""

import re
from functools import cache
from itertools import groupby, pairwise

import pytest

from checkout import ROOT
from lesson_cells import slide_type
from normaleq.course.lessons import lesson_paths, read
from teaching_guide import LECTURES, NAME, TABLES, edits_in, lesson_of, place


def every_row_of(tables):
    rows = [row for rows in tables.values() for row in rows]
    return pytest.mark.parametrize("row", rows, ids=lambda row: place(row)[:40])


@cache
def cells_of(lesson):
    (path,) = [path for path in lesson_paths() if path.name.startswith(lesson)]
    return read(path).cells


def slides_of(lesson):
    """(heading, the code that the slide shows) for each slide, in order."""
    slides = []
    for cell in cells_of(lesson):
        if slide_type(cell) == "slide":
            heading = cell.cell_type == "markdown" and re.match(r"#+ (.+)", cell.source)
            slides.append((heading[1] if heading else None, []))
        if cell.cell_type == "code" and slide_type(cell) != "skip":
            slides[-1][1].append(cell.source)
    return slides


def headings_of(lesson):
    return [heading for heading, _ in slides_of(lesson)]


def test_the_guide_is_read_whole():
    assert len(LECTURES) == 6
    assert len(TABLES) == 8
    edits = [edit for rows in LECTURES.values() for row in rows for edit in edits_in(row)]
    assert len(edits) == str(TABLES).count("→") > 0


@every_row_of(TABLES)
def test_every_slide_and_exercise_that_is_named_is_in_the_lesson(row):
    headings = headings_of(lesson_of(row))
    for name in NAME.findall(" ".join(row.values())):
        assert headings.count(name) == 1, name
    prose = "\n".join(cell.source for cell in cells_of(lesson_of(row)))
    for number in re.findall(r"\d+", place(row).partition(", exercise")[2]):
        assert f"### Exercise {number}." in prose


@pytest.mark.parametrize("rows", LECTURES.values(), ids=LECTURES)
def test_a_lecture_goes_forwards_through_each_lesson(rows):
    assert [lesson_of(row) for row in rows] == sorted(map(lesson_of, rows))
    for lesson, visit in groupby(rows, lesson_of):
        names = [NAME.findall(place(row)) for row in visit]
        assert all(names)
        positions = [headings_of(lesson).index(name) for run in names for name in run]
        assert positions == sorted(set(positions))


@pytest.mark.parametrize("heading", [h for h, rows in TABLES.items() if "Minutes" in rows[0]])
def test_a_plan_fills_its_time(heading):
    spans = [[int(minute) for minute in row["Minutes"].split("–")] for row in TABLES[heading]]
    assert all(before[1] == after[0] for before, after in pairwise(spans))
    assert (spans[0][0], spans[-1][1]) == (0, 55 if heading in LECTURES else 110)


@every_row_of(LECTURES)
def test_an_edit_has_one_place_on_its_slide_and_is_undone(row):
    stored = dict(slides_of(lesson_of(row)))
    code = dict(stored)
    for slide, old, new in edits_in(row):
        assert sum(source.count(old) for source in code[slide]) == 1, (slide, old)
        code[slide] = [source.replace(old, new) for source in code[slide]]
        for source in code[slide]:
            compile(source, slide, "exec")
    assert code == stored


@every_row_of(LECTURES)
def test_a_drag_or_a_press_has_a_lab_with_that_control_and_ends_with_reset(row):
    controls = re.findall(r"\*\*(.+?)\*\*", row["Do, and see"])
    if controls or re.search(r"\bDrag\b", row["Do, and see"]):
        last = NAME.findall(place(row))[-1]
        assert any("labs." in source for source in dict(slides_of(lesson_of(row)))[last])
        assert row["Undo"] == "**Reset**"
    scripts = (ROOT / "utils" / "normaleq" / "labs" / "js").glob("*.js")
    labels = "".join(path.read_text(encoding="utf-8") for path in scripts)
    # PlaneLab ends a label with a feature's name. tests/browser/test_lecture.py presses it.
    spelt = [re.sub(r"^Look along .*", "`Look along ${", control) for control in controls]
    assert [one for one in spelt if f'"{one}' not in labels and f"({one}" not in labels] == []
