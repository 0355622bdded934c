"""An exercise as a form, with all that the page needs to judge it or to ask Python."""

import ast
import re
from hashlib import sha256
from html import escape
from itertools import combinations
from typing import Any

from nbformat import NotebookNode

from ...exercises import checker
from ...exercises.feedback import Exercise, Feedback
from ...exercises.kinds import NEAR, WORDS, Choice, FromData, Selection, Value
from ...exercises.matching import squeezed
from ..lessons import CourseError
from .markup import python_code
from .outputs import needs_jupyter
from .uses import NOTHING, Uses

AS_TYPED = 'autocapitalize="off" autocomplete="off" autocorrect="off" spellcheck="false"'
Spec = dict[str, Any]
Checkers = dict[str, Exercise]


def held_back(_answer: Any) -> Feedback:
    """Stands in for a checker that is not published."""
    return Feedback("not yet", "Your answer is kept. Download the notebook, and hand it in.")


def split_stub(source: str) -> tuple[str, str, str]:
    """The exercise's name, the code that the learner fills in, and the call of `check`."""
    try:
        body = ast.parse(source).body
    except SyntaxError:
        body = []
    match body[-1:]:
        case [ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), _])) as call]:
            lines = source.splitlines()
            own, last = lines[: call.lineno - 1], lines[call.lineno - 1 :]
            return name, "\n".join(own).rstrip(), "\n".join(last)
    raise CourseError('an exercise\'s cell must be Python, and end with check("name", answer).')


def verdicts_on_letters(judge: Choice | Selection) -> Spec:
    """Every possible answer, put to the checker itself."""
    is_one = isinstance(judge, Choice)
    letters = sorted({*judge.right, *judge.mistakes})
    counts = [1] if is_one else range(1, len(letters) + 1)
    answers = ["".join(some) for count in counts for some in combinations(letters, count)]
    verdicts = {answer: vars(judge(answer)) for answer in answers}
    return {"kind": "radio" if is_one else "checkbox", "letters": letters, "verdicts": verdicts}


def rules_for_numbers(judge: Value) -> Spec:
    known = [(judge.right, judge.lesson), *judge.known_mistakes]
    flat = [(squeezed(value), words) for value, words in known]
    return {
        "kind": "numbers",
        "known": [(value.ravel().tolist(), words) for value, words in flat if value.ndim < 2],
        "tolerance": judge.tolerance,
        "near": NEAR,
        "words": WORDS | {"form": judge.form, "nudge": judge.nudge},
    }


def has_set_up(code: str) -> bool:
    return any("..." not in ast.unparse(node) for node in ast.parse(code).body)


def rules(judge: Exercise, code: str, has_python: bool) -> Spec:
    judge = judge.value if isinstance(judge, FromData) else judge
    if judge is held_back:
        return {"kind": "held", "verdicts": {"any": vars(judge(None))}}
    if isinstance(judge, Choice | Selection):
        return verdicts_on_letters(judge)
    is_for_code = has_python and has_set_up(code)  # It loads a table, to be worked on.
    if isinstance(judge, Value) and squeezed(judge.right).ndim < 2 and not is_for_code:
        return rules_for_numbers(judge)
    return {"kind": "code" if has_python else "elsewhere"}


def specify(
    cell: NotebookNode, position: int, own: Checkers, has_python: bool, uses: Uses = NOTHING
) -> Spec:
    name, code, call = split_stub(cell.source)
    try:
        judge = checker(name, own)
    except ValueError as error:
        raise CourseError(str(error)) from None
    needs = cell.metadata.get("needs", "")
    spec = {"name": name, "code": code, "call": call} | rules(judge, code, has_python and not needs)
    if uses.is_a_lab:
        spec["kind"] = "held" if judge is held_back else "code"
        spec["kind"] = spec["kind"] if has_python and not needs else "elsewhere"
    if spec["kind"] == "code" and uses.missing:
        spec["kind"], needs = "elsewhere", uses.missing
    # A stored verdict stands only while the exercise is the same.
    digest = sha256(repr((spec, getattr(judge, "lesson", ""))).encode()).hexdigest()[:12]
    if spec["kind"] == "numbers" and has_set_up(code):
        needs = needs or "Python"
    spec |= {"cell": position, "needs": needs, "digest": digest, "labs": uses.labs}
    return spec | {"lab": uses.labs[-1] if uses.is_a_lab else ""}


def editor(code: str, label: str) -> str:
    rows = max(len(code.splitlines()) + 1, 2)
    return f'<label>{label}<textarea rows="{rows}" {AS_TYPED}>\n{escape(code)}</textarea></label>'


def frame(attribute: str, fields: str, verb: str) -> str:
    back = '<button type="button" class="put-back" hidden></button>' * ("<textarea" in fields)
    return (
        f'<form {attribute} class="mathjax_ignore"><div class="answer">{fields}'
        f'<button type="submit">{verb}</button> {back}</div><div role="status"></div></form>'
    )


def controls(spec: Spec) -> str:
    if spec["kind"] in ("code", "held"):
        return editor(spec["code"], "Your answer, in Python")
    if spec["kind"] == "numbers":
        count = len(spec["known"][0][0])
        names = re.findall(r"\w+(?=[\w, ]* = \(?\.\.\.)", spec["code"])
        order = f" ({', '.join(names).replace('_', ' ')})" * (len(names) > 1)
        wanted = "a number" if count == 1 else f"{count} numbers{order}, with commas between"
        box = f'<input type="text" maxlength="200" {AS_TYPED}>'
        return f"<label>Your answer: {escape(wanted)}{box}</label>"
    boxes = "".join(
        f'<label><input type="{spec["kind"]}" name="letter" value="{letter}">({letter})</label>'
        for letter in map(escape, spec["letters"])
    )
    legend = "Choose one" if spec["kind"] == "radio" else "Tick all that apply"
    return f"<fieldset><legend>{legend}</legend>{boxes}</fieldset>"


def form(spec: Spec) -> str:
    note = needs_jupyter(f"This exercise needs {spec['needs']}.") * bool(spec["needs"])
    if spec["kind"] == "elsewhere" and spec["lab"]:
        return note  # The lab says that it needs Python.
    if spec["kind"] == "elsewhere":
        why = "Checking this answer needs Python, which this site does not have."
        return python_code(spec["code"]) + (note or needs_jupyter(why))
    if spec["kind"] == "numbers" and has_set_up(spec["code"]):
        note = python_code(spec["code"]) + note
    return note + frame(f'data-exercise="{escape(spec["name"])}"', controls(spec), "Check")
