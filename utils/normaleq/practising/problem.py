"""A problem, the dice that draw it, and how its numbers are written.

In a text, mathematics stands between dollar signs. A box typesets it, and elsewhere the signs go.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..elimination import Exact
from ..english import count, listing
from ..exercises.feedback import Exercise, Feedback
from ..exercises.kinds import Value
from ..exercises.matching import is_blank, squeezed
from ..exercises.typed import Chain
from . import record
from .reading import numbers_in, stands_for

T = TypeVar("T")
Mistakes = Sequence[tuple[Any, str]]
LONGEST = 500  # characters in an answer, unless it is a chain, which has its own limits
APART = 0.03  # Two answers that are nearer than this might be rounded to the same.


class Dice:
    """Of Python's and NumPy's generators, only `random()` is promised never to change."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def between(self, low: int, high: int) -> int:
        return self.pick(range(low, high + 1))

    def some(self, how_many: int, low: int, high: int) -> Exact:
        return np.array([self.between(low, high) for _ in range(how_many)], dtype=object)

    def different(self, how_many: int, low: int, high: int) -> Exact:
        shuffled = sorted(range(low, high + 1), key=lambda _: self._random())
        return np.array(shuffled[:how_many], dtype=object)


class Posed(NamedTuple):
    question: str
    how: str  # to type the answer
    answer: str
    working: list[str]
    judge: Exercise
    mistakes: Mistakes  # as they would be typed, each with its words
    chain: Chain | None = None  # if it is worked in a derivation lab


Form = Callable[[Dice], Posed | None]  # None asks for another throw


@dataclass(frozen=True, repr=False)
class Problem:
    """`practice(topic, seed)` gives it again. Its question, answer and working are text."""

    topic: str
    seed: int
    posed: Posed

    @property
    def question(self) -> str:
        return plain(f"{self.posed.question}\n{self.posed.how}")

    @property
    def answer(self) -> str:
        return self.posed.answer

    @property
    def working(self) -> str:
        return plain("\n".join(self.posed.working))

    def check(self, answer: Any) -> Feedback:
        """Judge an answer, typed in quotes or given as Python's numbers."""
        if is_blank(answer):
            return not_yet(plain(self.posed.how))
        if not self.posed.chain and len(str(answer)) > LONGEST:
            return not_yet(f"An answer may have {LONGEST} characters at most. Shorten it.")
        verdict = self.posed.judge(answer)
        if verdict.status != "not yet":
            record.note(self.topic, self.seed, verdict.passed)
        return Feedback(verdict.status, plain(verdict.message))

    def __repr__(self) -> str:
        return self.question


def plain(text: str) -> str:
    return text.replace("$", "")


def not_yet(message: str) -> Feedback:
    """For an answer that is unread or half done. It is not counted as a miss."""
    return Feedback("not yet", message)


def written(value: Any) -> str:
    """A number, a vector as (1, 2), or a matrix as its rows."""
    if np.ndim(value) == 2:
        return f"[{', '.join(f'[{written(row)[1:-1]}]' for row in value)}]"
    return f"({', '.join(map(written, value))})" if np.ndim(value) else str(value).replace("-", "−")


def points(x: Exact, y: Exact) -> str:
    return listing([f"${written(point)}$" for point in zip(x, y, strict=True)])


def products(a: Any, b: Any) -> str:
    """An inner product, written out and added up."""
    factors = [[f"({written(t)})" if t < 0 else written(t) for t in v] for v in (a, b)]
    return " + ".join(map("·".join, zip(*factors, strict=True))) + f" = {written(np.dot(a, b))}"


def with_ones(*columns: Exact) -> Exact:
    return np.column_stack([np.ones(len(columns[0]), dtype=object), *columns])


def in_numbers(
    question: str,
    right: Any,
    lesson: str,
    mistakes: Mistakes,
    working: list[str],
    read: Callable[[Any, int], Any] = numbers_in,
) -> Posed | None:
    """A question with one right answer, unless a mistake gives that answer, or another's."""
    known = [squeezed(value).ravel() for value in (right, *(wrong for wrong, _ in mistakes))]
    if any(a.size == b.size and abs(a - b).max() < APART for a, b in combinations(known, 2)):
        return None
    size, flat = known[0].size, zip(known[1:], (why for _, why in mistakes), strict=True)
    value = Value(known[0], lesson, list(flat), "Go over the arithmetic once more.", 1e-9)
    order = ", row by row" * (np.ndim(right) == 2) + ", with commas between" * (size > 1)
    wanted = f"{size} numbers" if size > 1 else "one number"
    how = f"Give {wanted}{order}. A fraction will do, or two decimal places."

    def judge(answer: Any) -> Feedback:
        if (given := read(answer, size)) is None:
            return not_yet(f"That could not be read. {how}")
        exact = next((numbers for numbers in known if stands_for(given, numbers)), None)
        if exact is None and given.size != size:
            return not_yet(f"That is {count(given.size, 'number')}. {how}")
        return value(given if exact is None else exact)

    typed = [(written(wrong), why) for wrong, why in mistakes]
    return Posed(question, how, written(right), working, judge, typed)
