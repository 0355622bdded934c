"""What every lesson keeps to. helpers/same_kernel.py checks its printed solutions."""

import json
import re
import sys

from lesson_cells import every_lesson, slide_type, stubs_in
from normaleq import exercises
from normaleq.course.lessons import has_tag, lesson_paths, read

WORDS_A_MINUTE = 62  # lesson 01's pace, which leaves time to run, drag and think
QUESTION = re.compile(r".*(\?|\b(Predict|Guess)\b).*")


@every_lesson
def test_an_exercise_is_a_prompt_a_stub_a_folded_hint_and_a_folded_solution(path):
    cells, stubs = read(path).cells, list(stubs_in(path))
    boxes = sum("PracticeLab(" in cell.source for cell in cells)  # Each sets its own problems.
    assert len(stubs) + boxes >= (1 if path.name.startswith("00") else 5)
    for stub in stubs:
        prompt, _, hint, solution = cells[stub.position - 1 : stub.position + 3]
        assert has_tag(prompt, "exercise")
        for cell, tag in [(hint, "hint"), (solution, "solution")]:
            assert has_tag(cell, tag)
            assert cell.cell_type == "markdown"
            assert cell.source.startswith("<details>")
    assert sum(has_tag(cell, "solution") for cell in cells) == len(stubs)


def test_every_checker_belongs_to_one_exercise():
    used = [stub.name for path in lesson_paths() for stub in stubs_in(path)]
    assert sorted(used) == sorted(exercises.names())


@every_lesson
def test_a_lesson_is_stored_run_from_top_to_bottom(path):
    code = [cell for cell in read(path).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not re.search(r"NBVAL_|sys\.path", cell.source)
        assert not any(tag.startswith(("nbval", "raises")) for tag in cell.metadata.get("tags", []))
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"


@every_lesson
def test_a_lesson_stores_nothing_of_the_kernel_that_ran_it(path):
    stored = json.dumps(read(path))
    for trace in ["vnd.jupyter.widget", "site-packages", "ipykernel_", " at 0x", sys.prefix + "/"]:
        assert trace not in stored


@every_lesson
def test_every_picture_has_a_description(path):
    for cell in read(path).cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data and data["text/plain"].startswith("<"):
                assert len(cell.metadata.get("alt", "")) > 20, cell.source


def main_path(path):
    """The prose before the exercises, without the parts that are headed Going deeper."""
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    deeper = r"(?ms)^## [\d. ]*Going deeper.*?(?=^## )|^### Going deeper.*?(?=^###? )"
    return re.sub(deeper, "", prose.partition("\n## Exercises")[0])


def test_each_main_path_keeps_to_its_minutes():
    start, *lessons = lesson_paths()
    minutes = dict(re.findall(r"\((\w+\.ipynb)\) \|.*?\| (\d+) \|", main_path(start)))
    pace = {path.name: len(main_path(path).split()) / int(minutes[path.name]) for path in lessons}
    assert {name: words for name, words in pace.items() if words > WORDS_A_MINUTE} == {}


@every_lesson
def test_links_between_lessons_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose))
    assert targets
    assert targets <= {lesson.name for lesson in lesson_paths()}


@every_lesson
def test_a_question_on_a_slide_is_answered_a_step_later(path):
    """A lab may stand beside a question, because it answers only when it is dragged."""
    question, spoiled = None, []
    for cell in read(path).cells:
        kind = slide_type(cell)
        if kind in ("slide", "fragment"):
            question = None
        is_lab = any("normaleq" in out.get("metadata", {}) for out in cell.get("outputs", []))
        if kind == "skip" or is_lab:
            continue
        if question:
            spoiled.append(question)
        if cell.cell_type == "markdown" and (asked := QUESTION.search(cell.source)):
            question = asked.group()
    assert spoiled == []
