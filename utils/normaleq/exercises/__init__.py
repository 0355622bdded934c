"""Check a learner's answer. Each `lessonNN` module lists its checkers in EXERCISES."""

import pkgutil
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from .feedback import NOT_YET, Feedback
from .kinds import Exercise
from .matching import is_blank

__all__ = ["Feedback", "check", "names"]


def check(exercise_name: str, answer: Any) -> Feedback:
    """Say whether the answer is right and, if it is not, what probably went wrong."""
    for exercises in _by_lesson():
        if exercise_name in exercises:
            return NOT_YET if is_blank(answer) else exercises[exercise_name](answer)
    nearest = get_close_matches(str(exercise_name), names(), n=1)
    remedy = f"Did you mean {nearest[0]!r}?" if nearest else "Keep the name that the lesson gives."
    raise ValueError(f"There is no exercise called {exercise_name!r}. {remedy}")


def names() -> list[str]:
    """Every exercise, in the order of the course."""
    return [name for exercises in _by_lesson() for name in exercises]


def _by_lesson() -> Iterator[Mapping[str, Exercise]]:
    for module in pkgutil.iter_modules(__path__):
        if module.name.startswith("lesson"):
            yield import_module(f".{module.name}", __name__).EXERCISES
