"""The kinds of exercise. Each is called with an answer and returns Feedback.

A kind holds the right answer, a `lesson` to say when it is found, and the usual `mistakes`, each
with words of its own.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from .feedback import NOT_YET, Feedback, correct, not_quite
from .matching import as_floats, brief, close, holds_symbols, is_blank

Exercise = Callable[[Any], Feedback]
Case = tuple[Any, ...]

CHANGES_ARGUMENTS = not_quite(
    "The result is right, but the function changes an array that it was given. "
    "Write `a = a - b`, which makes a new array, and not `a -= b`."
)


@dataclass(frozen=True)
class Choice:
    """Pick one lettered option."""

    right: str
    lesson: str
    mistakes: Mapping[str, str]

    def __call__(self, answer: Any) -> Feedback:
        letter = str(answer).strip(" ().'\"").lower()
        if letter == self.right:
            return correct(self.lesson)
        if letter in self.mistakes:
            return not_quite(self.mistakes[letter])
        options = ", ".join(f'`"{option}"`' for option in sorted([self.right, *self.mistakes]))
        return not_quite(f"Answer with one letter, in quotes: {options}.")


@dataclass(frozen=True)
class Selection:
    """Pick every lettered option that applies. `mistakes` has words for each letter misjudged."""

    right: str
    lesson: str
    mistakes: Mapping[str, str]

    def __call__(self, answer: Any) -> Feedback:
        picked = set(re.findall(r"\w", re.sub(r"\band\b", "", str(answer).lower())))
        if not picked or not picked <= set(self.mistakes):
            letters = ", ".join(sorted(self.mistakes))
            return not_quite(f'Answer with letters from {letters}, in quotes, such as `"ab"`.')
        if misjudged := sorted(picked ^ set(self.right)):
            return not_quite(f"Look again at ({misjudged[0]}). {self.mistakes[misjudged[0]]}")
        return correct(self.lesson)


@dataclass(frozen=True)
class Value:
    """Give a number, a vector or a matrix. A vector may come as a row or a column."""

    right: Any
    lesson: str
    mistakes: Sequence[tuple[Any, str]] = ()
    nudge: str = "The hint below shows a way in."
    tolerance: float = 1e-6

    def __call__(self, answer: Any) -> Feedback:
        given, wanted = as_floats(answer), np.squeeze(np.asarray(self.right, dtype=float))
        form = "one number" if wanted.ndim == 0 else f"numbers in the shape {wanted.shape}"
        if given is None:
            return not_quite(f"The answer should be {form}, but it is `{brief(answer)}`.")
        given = np.squeeze(given)
        if close(given, wanted, self.tolerance):
            return correct(self.lesson)
        for wrong, why in self.mistakes:
            if close(given, np.squeeze(np.asarray(wrong, dtype=float)), self.tolerance):
                return not_quite(why)
        if given.shape != wanted.shape:
            return not_quite(f"The answer should be {form}, but its shape is {given.shape}.")
        if close(given, wanted, 0.03) and (given != given.round()).any():
            return not_quite("That is close. If you rounded, keep more digits.")
        if given.ndim == 1 and (hits := np.isclose(given, wanted, self.tolerance)).any():
            return not_quite(
                f"Partly right. Look again at entry {hits.argmin() + 1} of {len(hits)}."
            )
        return not_quite(f"It is not `{brief(given)}`. {self.nudge}")


@dataclass(frozen=True)
class Function:
    """Write a function. It is tried on every case; a mistake is known by behaving the same way."""

    right: Callable[..., Any]
    cases: Sequence[Case]
    lesson: str
    mistakes: Sequence[tuple[Callable[..., Any], str]] = ()
    tolerance: float = 1e-6

    def __call__(self, answer: Any) -> Feedback:
        if (early := unfinished(answer, self.cases)) is not None:
            return early
        outcomes, wanted = self.outcomes(answer), self.outcomes(self.right)
        if self.agree(outcomes, wanted):
            return CHANGES_ARGUMENTS if self.changes_arguments(answer) else correct(self.lesson)
        for wrong, why in self.mistakes:
            if self.agree(outcomes, self.outcomes(wrong)):
                return not_quite(why)
        trials = zip(self.cases, outcomes, wanted, strict=True)
        return next(self.explain(*trial) for trial in trials if not self.same(*trial[1:]))

    def outcomes(self, function: Callable[..., Any]) -> list[Any]:
        return [attempt(function, deepcopy(case)) for case in self.cases]

    def same(self, one: Any, other: Any) -> bool:
        if isinstance(one, Exception) or isinstance(other, Exception):
            # Many slips raise a ValueError, so the wording must match as well.
            return type(one) is type(other) and str(one)[:24] == str(other)[:24]
        if isinstance(other, tuple):
            paired = isinstance(one, tuple | list | np.ndarray) and np.iterable(one)
            return paired and len(one) == len(other) and self.agree(one, other)
        return close(as_floats(one), as_floats(other), self.tolerance)

    def agree(self, outcomes: Any, others: Any) -> bool:
        return all(map(self.same, outcomes, others))

    def changes_arguments(self, answer: Callable[..., Any]) -> bool:
        case, copy = self.cases[0], deepcopy(self.cases[0])
        attempt(answer, copy)
        pairs = zip(case, copy, strict=True)
        return any(isinstance(a, np.ndarray) and not np.array_equal(a, b) for a, b in pairs)

    def explain(self, case: Case, outcome: Any, wanted: Any) -> Feedback:
        if isinstance(outcome, Exception):
            return raised(case, outcome)
        trial = with_arguments(case)
        if holds_symbols(outcome):
            return not_quite(
                f"Your result, `{brief(outcome)}`, holds a SymPy symbol from the notebook. "
                "Take every number from the arguments: m is `len(y)`."
            )
        given, right = as_floats(outcome), as_floats(wanted)
        if given is not None and right is not None and given.shape != right.shape:
            shapes = f"has shape {given.shape} and should have shape {right.shape}"
            return not_quite(f"{trial}, your result {shapes}.{advice_on_shape(given, right)}")
        return not_quite(f"{trial}, you return `{brief(outcome)}` and not `{brief(wanted)}`.")


@dataclass(frozen=True)
class Property:
    """Write a function with many right results. `fault(*case, result)` says what is amiss."""

    fault: Callable[..., str | None]
    cases: Sequence[Case]
    lesson: str

    def __call__(self, answer: Any) -> Feedback:
        if (early := unfinished(answer, self.cases)) is not None:
            return early
        for case in self.cases:
            outcome = attempt(answer, deepcopy(case))
            if isinstance(outcome, Exception):
                return raised(case, outcome)
            if fault := self.fault(*case, outcome):
                return not_quite(f"{fault} ({with_arguments(case)}.)")
        return correct(self.lesson)


def unfinished(answer: Any, cases: Sequence[Case]) -> Feedback | None:
    if not callable(answer):
        return not_quite("Pass the function itself, by its name, without brackets after it.")
    outcome = attempt(answer, deepcopy(cases[0]))
    if outcome is None:
        return Feedback("not yet", "Your function returns nothing. End it with `return`.")
    return NOT_YET if is_blank(outcome) or isinstance(outcome, NotImplementedError) else None


def with_arguments(case: Case) -> str:
    return f"With the arguments `{', '.join(map(brief, case))}`"


def raised(case: Case, error: Exception) -> Feedback:
    problem = f"`{type(error).__name__}: {str(error).strip()}`"
    return not_quite(f"{with_arguments(case)}, your function raised {problem}.{advice_on(error)}")


def attempt(function: Callable[..., Any], case: Case) -> Any:
    """What the function returns, or else what it raises."""
    try:
        with np.errstate(all="ignore"):
            return function(*case)
    except Exception as error:
        return error


def advice_on(error: Exception) -> str:
    if "ellipsis" in str(error):
        return " There is still a `...` to fill in."
    if "broadcast" in str(error):
        return " `*` multiplies entry by entry; the matrix product is `@`."
    if "matmul" in str(error) or "not aligned" in str(error):
        return " The inner sizes of a product differ. Is a `.T` or the ones column missing?"
    return ""


def advice_on_shape(given: np.ndarray, right: np.ndarray) -> str:
    if right.ndim == 1 and given.shape == (len(right), len(right)):
        return " An (m, 1) column and an (m,) vector broadcast to (m, m). Use `.ravel()` first."
    if given.size == right.size:
        return " Use `.item()`." if right.ndim == 0 else " Use `.ravel()` or `.reshape`."
    if given.ndim > right.ndim:
        return " Did you write `*`, which works entry by entry, for the matrix product `@`?"
    return ""
