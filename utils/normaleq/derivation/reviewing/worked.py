"""Judge lines whose matrices are written out: a worked example, or the 2 × 2 route to a slope."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import TypeVar

from sympy import Expr, Matrix, Rational, Transpose

from ..errors import DerivationError
from ..judge.verdicts import decide
from ..parse.lines import Reader
from ..terms.facts import Facts
from ..terms.names import Name
from ..terms.operations import is_about_chance, unwrapped
from ..terms.statements import Equation, alike
from ..words.layout import refutation
from .assumptions import letters_in
from .conventions import among
from .grids import GRID, reader_for, with_grids
from .passages import Passage
from .prose import SPECIAL_DATA, condition_on, says
from .report import Finding, ReviewedLine, set_out, weakest

K = TypeVar("K")
V = TypeVar("V")
MOST_KEPT = 16  # values, so that time stays linear
TAKEN = "Its entries are taken as given."


def with_worked_examples(lines: list[ReviewedLine], text: str) -> list[ReviewedLine]:
    """A verdict that a line already has is kept, unless it says nothing."""
    passages = [line.passage for line in lines]
    if not any(GRID.search(one.text) for one in passages):
        return lines
    example = Example(reader_for([one.text for one in passages]), text)
    found = zip(lines, map(example.judge, passages), strict=True)
    return [new if new and is_better(new, old) else old for old, new in found]


def is_better(new: ReviewedLine, old: ReviewedLine) -> bool:
    if old.status in ("proved", "refuted") and not old.finding.clash:
        return False
    if new.status == "unread":
        return "\\begin" in old.message and "\\begin" not in new.message
    if new.finding.is_no_claim:
        return bool(new.message) and (not old.tree or bool(old.finding.clash))
    return True


@dataclass
class Example:
    base: Reader
    text: str
    values: dict[Name, Expr] = field(default_factory=dict)  # of the letters that are set out
    formulas: dict[Name, str] = field(default_factory=dict)  # as of a θ̂ whose data come later
    stated: dict[str, str] = field(default_factory=dict)  # what XᵀX was last said to come to
    olds: list[Expr] = field(default_factory=list)  # the last side, in each way that it is read
    first: str = ""  # the side that began the chain
    subject: Name | None = None  # that side, if it is a letter
    is_written: bool = False  # The last side has a matrix written out in it.
    is_borne_out: bool = False  # A line was proved from the data as they are now set out.
    is_rounded: bool = False

    def __post_init__(self) -> None:
        self.reader = self.base

    def judge(self, passage: Passage) -> ReviewedLine | None:
        """None for a line that is no part of an example."""
        try:
            line = self.reader.line(with_grids(passage.text))
        except DerivationError:
            self.olds, self.first, self.subject = [], "", None
            return None
        spans = [line.head.span, *line.sides] if line.head else line.sides
        sides = [line.text[slice(*span)].strip() for span in spans]
        is_written = bool(GRID.search(passage.text)) or (line.continues and self.is_written)
        tree, is_restated = None, False
        with suppress(DerivationError):
            tree = self.reader.tree(line) if is_written else None
        if sides and not line.continues:
            self.first, self.subject = sides.pop(0), line.subject
            is_restated = bool(self.subject) or self.first in self.stated
            self.olds = self.meanings(self.subject) if self.subject else self.readings(self.first)
            self.is_written = is_a_grid(self.first)
            if self.subject and sides and not is_written:
                self.formulas[self.subject] = sides[-1]
        findings = [self.link(passage, side, is_restated and not k) for k, side in enumerate(sides)]
        return ReviewedLine(passage, weakest(findings), tree) if findings and is_written else None

    def read(self, typed: str) -> Expr:
        return self.reader.sides(self.reader.line(typed))[0]

    def readings(self, typed: str) -> list[Expr]:
        """With what was said of XᵀX and the like put in, and then from the data themselves."""
        found = []
        longest_first = sorted(self.stated.items(), key=lambda pair: -len(pair[0]))
        for way in dict.fromkeys([reduce(put_in, longest_first, typed), typed]):
            with suppress(DerivationError):
                found.append(self.read(way))
        return found

    def meanings(self, name: Name) -> list[Expr]:
        """To set data out anew is to begin another example."""
        if is_data(name):
            return []
        if formula := self.formulas.pop(name, None):
            return self.readings(formula)
        return [self.values[name]] if name in self.values else []

    def link(self, passage: Passage, typed: str, is_restated: bool) -> Finding:
        olds, self.olds = self.olds, self.readings(typed)
        was_written, self.is_written = self.is_written, is_a_grid(typed)
        try:
            new = self.olds[-1] if self.olds else self.read(typed)
            is_ours = was_written or self.is_written or not letters_in(new)  # not general algebra
            pairs = [(old, side) for old in olds * is_ours for side in self.olds]
            finding = self.best(passage, typed, pairs, is_restated)
        except DerivationError as error:
            self.keep(None, typed)
            return Finding("unread", error.problem)
        self.keep(new, typed)
        self.is_rounded |= bool(re.search(r"\.\d\d", typed))
        return finding or set_out(TAKEN * (self.is_written and not is_about_chance(new)))

    def best(
        self, passage: Passage, typed: str, pairs: list[tuple[Expr, Expr]], is_restated: bool
    ) -> Finding | None:
        """A line may carry on from a wrong value, or mend it."""
        claims = [(a, b) for a, b in pairs if is_a_claim(a, b)]
        claims = [(a, b) for a, b in claims if a.shape == b.shape or not is_restated]
        findings = [self.equality(passage, typed, alike(*one), is_restated) for one in claims]
        proved = [finding for finding in findings if finding.status == "proved"]
        return next(iter(proved or findings), None)

    def equality(self, passage: Passage, typed: str, claim: Equation, is_restated: bool) -> Finding:
        verdict = decide(claim, Facts([], claim))
        data = (unwrapped(value) for name, value in self.values.items() if is_data(name))
        leans_on_data = claim.left.has(*data)
        if not (found := verdict.counterexample):
            self.is_borne_out |= leans_on_data
            return Finding(verdict.status)
        gap, had = found.left - found.right, letters_in(claim.left)
        places = max(map(len, re.findall(r"\.(\d+)", typed)), default=0)
        if places and not had and max(map(abs, gap)) < Rational(1, 10**places):
            return Finding("assumed", "It is right to the decimal places that are shown.")
        if self.is_rounded or (had and places > 1):
            return Finding("assumed", f"{amiss(gap)} The numbers may be rounded.")
        is_far_off = leans_on_data and not self.is_borne_out and all(gap)
        is_special = condition_on(passage) or (had and says(SPECIAL_DATA, self.text))
        if is_far_off or is_special or (is_restated and not had) or had != letters_in(claim.right):
            return Finding("assumed", f"{amiss(gap)} The text may mean other data.")
        return Finding("refuted", amiss(gap), refutation(found, "the side before", "this side"))

    def keep(self, value: Expr | None, typed: str) -> None:
        """The chain's first side now has this value. None is one that could not be read."""
        if not (name := self.subject):
            if value is not None and self.is_written and self.first:
                self.stated = latest(self.stated | {self.first: typed})
            return
        if is_data(name) and not (typed.startswith(("[", "("))):
            return  # y = Xθ is a wish.
        if is_data(name):
            self.stated, self.is_borne_out, self.is_rounded = {}, False, False
        self.values.pop(name, None)
        letter = self.base.letters.get(name)
        if value is not None and letter not in letters_in(value) and not among(name, "nNm"):
            is_a_row = is_data(name) and value.rows == 1 and name.base in "yYb"
            self.values = latest(self.values | {name: Transpose(value) if is_a_row else value})
        self.reader = reduce(lambda to, pair: to.naming(*pair), self.values.items(), self.base)


def is_data(name: Name) -> bool:
    return name in map(Name, "XAHyYb")


def latest(kept: dict[K, V]) -> dict[K, V]:
    return dict(list(kept.items())[-MOST_KEPT:])


def is_a_grid(typed: str) -> bool:
    return bool(re.search(r"\[.*[,;].*\]", typed))


def is_a_claim(old: Expr, new: Expr) -> bool:
    """Where one side has letters and the other numbers, the line only says what those are."""
    had, has = letters_in(old), letters_in(new)
    return has <= had and bool(has or not had)


def put_in(typed: str, stated: tuple[str, str]) -> str:
    left, value = stated
    spelt = r"\s*".join(map(re.escape, "".join(left.split())))
    return re.sub(rf"(?<![_^]){spelt}(?!\s*[_^'ᵀ])", lambda _: f"({value})", typed)


def amiss(gap: Matrix) -> str:
    places = sorted(gap.todok())
    if len(places) == len(gap) or len(places) > 3:
        return "This is not equal to the side before."
    named = (f"row {i + 1}" + f", column {j + 1}" * (gap.cols > 1) for i, j in places)
    return f"This differs from the side before in {' and in '.join(named)}."
