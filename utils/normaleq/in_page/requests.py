"""Answer the page's requests, as JSON. Whatever the learner's code does, there is a reply."""

import json
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from io import StringIO
from typing import Any

from . import stand_ins
from .lesson import YOURS, Lesson, name_of
from .review import reviewed

MOST_PRINTED = 5000  # characters
OUR_FAULT = "The checker failed on this text, through no fault of yours. Check a part at a time."
ELSEWHERE = "This page has NumPy and SymPy only, and not `%s`. Use those, or work in Jupyter."


class SymPyWanted(BaseException):
    """No `except Exception` may catch this: the worker fetches SymPy, and asks again."""


class AskForSymPy:
    """The last place that Python looks for a module."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in ("sympy", "mpmath", "lark"):
            raise SymPyWanted


class Printed(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


def set_up() -> None:
    stand_ins.install()
    sys.meta_path.append(AskForSymPy())
    sys.path.append("")  # for a lecturer's modules
    sys.stdin = StringIO()


@lru_cache(maxsize=1)
def lesson_of(context_as_json: str) -> Lesson:
    """It runs afresh whenever any work that it may rest on has changed."""
    context = {name: dict(pairs) for name, pairs in json.loads(context_as_json).items()}
    stand_ins.typed_into = context.pop("labs")
    return Lesson(**context)


def in_plain_words(error: BaseException, sources: dict[str, str]) -> str:
    """The error and the learner's line, with none of our frames."""
    frames = traceback.extract_tb(error.__traceback__)
    places: list[tuple[Any, Any]] = [(frame.filename, frame.lineno) for frame in frames]
    text, remedy = str(error), ""
    if isinstance(error, SyntaxError):
        places, text = [(error.filename, error.lineno)], error.msg
        remedy = "Algebra goes in double quotes." * ("string literal" in text)
    elif isinstance(error, ImportError):
        return ELSEWHERE % (error.name or "that library").replace("normaleq.fitting", "fit")
    elif isinstance(error, TypeError) and re.search(r"\^|xor", text):
        remedy = "In Python a power is `**`, and not `^`."
    elif isinstance(error, NameError) and frames[-1].filename == "<the check>":
        return f"Your code should give a value to `{error.name}`. Keep the name that it began with."
    elif isinstance(error, NameError):
        remedy = "Define it here, or in an answer above this one that you have checked."
    elif isinstance(error, EOFError):
        text = "`input` cannot be used here"
    is_the_lessons = any(name.startswith("<cell") for name, _ in places)
    where = "The lesson's code, which yours needs," if is_the_lessons else "Your code"
    for filename, number in places:
        if filename in sources and (line := sources[filename].splitlines()[number - 1 : number]):
            above = " of your code above" * (YOURS in sources and filename != YOURS)
            where = f"Line {number}{above}, `{line[0].strip().replace('`', '')}`,"
    words = " ".join(text.split())[:400].rstrip(".")
    return f"{where} raised {type(error).__name__}{': ' * bool(words)}{words}. {remedy}".strip()


def carry_out(action: str, details: Any, **context: Any) -> dict[str, Any]:
    theirs = context.get("edited", []) + context.get("answers", [])
    sources = {name_of(position): code for position, code in theirs}
    sources |= {YOURS: details["code"]} if "code" in details else {}
    try:
        if action == "review":
            return reviewed(**details)
        return dict(getattr(lesson_of(json.dumps(context)), action)(**details))
    except SymPyWanted:
        return {"wantsSymPy": True}
    except BaseException as error:
        if action == "review":
            return {"status": "not yet", "message": OUR_FAULT, "detail": repr(error)[:400]}
        return {"status": "not quite", "message": in_plain_words(error, sources)}


def reply_to(request: str) -> str:
    with redirect_stdout(printed := Printed()), redirect_stderr(printed):
        reply = carry_out(**json.loads(request))
    return json.dumps(reply | {"printed": printed.getvalue()})
