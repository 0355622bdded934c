"""The lab, the site, `check` and `mark` agree about the goal, and find what was stored."""

from functools import cache, partial

import pytest
from sympy.core.symbol import Str

from lesson_cells import stubs_in
from normaleq import check, exercises, labs
from normaleq.course.lessons import lesson_paths, read
from normaleq.course.marking.sandbox.plain import as_data, from_data
from normaleq.course.site.forms import specify
from normaleq.derivation import Notation
from normaleq.derivation.terms.operations import Typed
from normaleq.exercises import Chain
from normaleq.in_page import stand_ins
from normaleq.in_page.lesson import Lesson
from normaleq.labs import keeping

# The key of each lab's typed lines, and the digest of its exercise on the site, at release 7903395.
STORED = {
    "cost_from_residuals": ("805a91371e23", "13024c015504"),
    "whole_derivation": ("3a1a68e2768b", "f4202f827242"),
    "weighted_gradient": ("48738638fa50", "311eacf91de3"),
    "solutions_predict_alike": ("5fdba249ea4d", "4774138bb664"),
    "residuals_twice": ("8472992ca301", "55d3e81c5383"),
    "gradient_with_a_guess": ("6577449d5718", "d2a83a2bc823"),
    "residual_covariance": ("0d092c2fbf3e", "2d347eef00b6"),
    "likeliest_noise": ("41e98f969bbf", "4abd5b3e35fc"),
    "left_out_feature": ("381c1b21c60a", "525da3827a72"),
}
# This one's goal is θ̂, and was the gradient. The release's key is that of the older copies.
CHANGED = {"whole_derivation": ("d723830c275a", "ab45ffe6a5d1")}
CHAINS = [name for name in STORED if isinstance(exercises.checker(name), Chain)]


@cache
def labs_in_lessons():
    """By the exercise below each: the lesson's cells, and the exercise's stub."""
    return {
        stub.name: (cells, stub)
        for path in lesson_paths()
        if "DerivationLab(" in path.read_text(encoding="utf-8") and (cells := read(path).cells)
        for stub in stubs_in(path)
        if "DerivationLab(" in cells[stub.position - 1].source
    }


def lesson_with(name):
    cells, stub = labs_in_lessons()[name]
    code = {k: c.source for k, c in enumerate(cells[: stub.position]) if c.cell_type == "code"}
    return Lesson({k: text for k, text in code.items() if "check(" not in text}, {}), stub


def as_marked(answer):
    return from_data(as_data(answer, pytest.fail), pytest.fail)


def test_every_lab_is_listed():
    assert labs_in_lessons().keys() == STORED.keys()


@pytest.mark.parametrize("name", STORED)
def test_what_a_release_stored_is_still_found(name):
    (lesson, stub), (cells, _) = lesson_with(name), labs_in_lessons()[name]
    digest = specify(cells[stub.position], stub.position, {}, has_python=True)["digest"]
    assert (lesson.lab(stub.position - 1)._problem["key"], digest) == (STORED | CHANGED)[name]


def test_lines_typed_when_the_goal_was_the_gradient_open_whole_and_lead_on(monkeypatch):
    typed = ["= (Xθ - y)'(Xθ - y) / 2m", "= y'y", "grad J = (2X'Xθ - 2X'y) / 2m", "= X'(Xθ - y)/m"]
    saved = {"version": 1, "lines": {STORED["whole_derivation"][0]: typed}}
    monkeypatch.setattr(keeping, "running_cell", lambda: {"normaleq": saved})
    paper = Notation("X: m x (n+1); y, e: m; θ, θ̂, d: n+1; W: m x m")
    lab = labs.DerivationLab(paper, "J = ‖Xθ - y‖² / 2m", goal="∇J = X'(Xθ - y) / m")
    assert (lab.lines, lab.reached) == (typed, True)
    assert "Carry on until you reach `θ̂ = " in check("whole_derivation", lab.derivation).message
    lab.lines = [*typed, "∇J = 0", "X'Xθ = X'y", "θ̂ = (X'X)⁻¹X'y"]
    assert lab.reached
    assert check("whole_derivation", lab.derivation).passed


@pytest.mark.parametrize("name", CHAINS)
def test_a_lesson_says_one_thing_about_the_goal(name, monkeypatch):
    (in_jupyter, stub), (on_site, _) = lesson_with(name), lesson_with(name)
    lab = in_jupyter.lab(cell := stub.position - 1)
    monkeypatch.setitem(vars(labs), "DerivationLab", partial(stand_ins.mind_of, "DerivationLab"))
    worked = stub.lines
    goal = exercises.checker(name).goal
    goal = goal if "=" in goal else f"= {goal}"
    routes = [worked, worked[:-1], [goal], [goal, goal], [worked[0], goal], [*worked, "= (("]]
    passed, key = [], lab._problem["key"]
    for lines in routes:
        lab.lines = lines
        feedback, shown = check(name, lab.derivation), lab._verdicts
        assert lab.reached == shown["reached"] == feedback.passed, lines
        assert shown["news"] in ("You have reached the goal." if feedback else feedback.message)
        assert on_site.respond(cell, key, {"lines": lines})["traits"]["_verdicts"] == shown
        answered = on_site.answer(stub.position, stub.source, stub.check_call)
        assert answered["status"] == feedback.status
        assert check(name, as_marked(lab.derivation)) == feedback
        passed.append(feedback.passed)
    assert passed[:3] == [True, False, False]


def test_mark_sees_how_a_line_was_typed_but_can_never_run_it():
    exercise = exercises.checker("whole_derivation")
    lines = f"∇J = (2X'Xθ - 2X'y) / 2m\nX'Xθ = X'y\n{exercise.goal}"
    assert exercise(as_marked(exercise.task.follow(lines)))
    meaning = exercise.task.begun.last.args[0]
    forged = as_marked(Typed(meaning, Str("print(chr(65))"), Str("")))
    with pytest.raises(SyntaxError):
        compile(str(forged), "drawing", "eval")


SQUARE = "A: p x p; v: p"


@pytest.mark.parametrize(
    ("start", "goal", "lines", "words"),
    [
        ("A'Av = 0", "Av = 0", ["v'A'Av = 0", "Av = 0"], "3 steps or more"),
        ("A'Av = 0", "Av = 0", ["A^-1 A'Av = 0", "2Av = 0", "Av = 0"], "needs an inverse"),
        ("A'A = I", "AA' = I", ["2A'A = 2I", "3A'A = 3I", "AA' = I"], "only tested"),
    ],
)
def test_a_lab_says_what_a_lecturers_exercise_will(monkeypatch, start, goal, lines, words):
    own = {"faulty": Chain("A", "A", goal, ""), "own": Chain(SQUARE, start, goal, "", fewest=3)}
    monkeypatch.setattr(exercises, "loaded", {"own.py": own})
    lab = labs.DerivationLab(Notation(SQUARE), start.replace("'", "^T "), goal=goal)
    lab.lines = lines
    assert (lab.reached, lab._verdicts["news"]) == (False, check("own", lab.derivation).message)
    assert words in lab._verdicts["news"]


def test_a_lab_that_is_no_exercise_takes_any_number_of_steps():
    exercise = exercises.checker("fill_the_gap")
    lab = labs.DerivationLab(Notation("X: m x p; y: m; θ: p"), exercise.start, goal=exercise.goal)
    lab.lines = [exercise.goal]
    assert (lab.reached, lab._verdicts["news"]) == (True, "You have reached the goal, in one step.")
