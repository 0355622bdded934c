"""How big each step of a chain is: no step at all, a step, or a leap."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sympy import Expr, S

from ...english import listing
from ..prove.prover import is_equal
from ..terms.arranging import plain
from ..terms.statements import Equation, Statement, sides_of
from ..tutor import sayings as say
from ..tutor.equations import cancels_a_matrix
from ..tutor.forms import Form, is_negative, power, times, walk
from ..tutor.rules import Givens
from ..tutor.ways import Line, Way, Ways, effort
from ..tutor.writing import form_of, shown
from .derivation import Derivation, Link

STRIDE = 5  # the most effort that one line of an exercise may take
NO_STEP = "no new step"


class Stone(NamedTuple):
    """A line on which the reader has stood."""

    line: Line
    link: int = 0
    steps: int = 0  # real ones, so far
    leap: str = ""  # why the step to it was too big


Trail = tuple[Stone, ...]  # from the start, without any loop that came back to an earlier line


class Judged(NamedTuple):
    trail: Trail
    rule: str = ""


class Steps:
    """Judges chains that carry on from `begun`."""

    def __init__(self, begun: Derivation, variable: Expr | None, goal: Statement | None) -> None:
        self.begun = begun
        self.givens = Givens(begun.given, form_of(begun.lines[0]))
        self.ways = Ways(self.givens, None if variable is None else form_of(variable))
        self.wanted = sums_in(*self.givens.facts, *[] if goal is None else [form_of(goal)])
        self.known: dict[int, tuple[Link, Judged]] = {}  # A longer chain shares its links.

    def of(self, chain: Derivation) -> list[Judged]:
        """One for each link."""
        found = [Judged(())]
        for k, link in enumerate(chain.links):
            if id(link) not in self.known:
                self.known[id(link)] = link, self.judged(found[-1].trail, chain, k)
            found.append(self.known[id(link)][1])
        return found[1:]

    def judged(self, trail: Trail, chain: Derivation, k: int) -> Judged:
        link, line = chain.links[k], line_at(chain, k)
        if not trail:
            return Judged((Stone(line),))
        last, is_zeroed = trail[-1], link.call[0] == "set_to_zero"
        if is_zeroed and is_shown(chain.links[:k][link.call[1]]):
            return Judged((*trail, Stone(line, k, last.steps)), say.TO_ZERO.name)
        if not link.is_own:
            return Judged(trail, say.TO_ZERO.name * is_zeroed)
        if not is_shown(link):  # It says how the gradient splits, which is worth one step.
            is_first = all(is_shown(old) for old in chain.links[:k] if old.is_own)
            return Judged((*trail[:-1], last._replace(steps=last.steps + is_first)))
        if k < len(self.begun.links):
            return Judged((*trail, Stone(line, k)))
        after = self.extended(trail, line, k)
        if after[-1].steps <= last.steps:
            return Judged(after, NO_STEP)
        way = self.ways.between(last.line, line, enough=STRIDE)
        if way is None and self.is_given(link):
            return Judged(trail, "from the givens")
        if leap := self.leap(trail, line, way, chain, k):
            return Judged((*after[:-1], after[-1]._replace(leap=leap)))
        return Judged(after, listing(names(way)) if way and len(names(way)) <= 2 else "")

    def extended(self, trail: Trail, line: Line, k: int = 0) -> Trail:
        """To repeat a line is no step, and nor is adding what merely cancels."""
        # But it is one to turn a − b into the b − a of a given, or of the goal.
        if trail[-1].line.key == line.key and self.wanted & sums_in(line.form) - sums_in(
            *(s.line.form for s in trail)
        ):
            return (*trail, Stone(line, k, trail[-1].steps + 1))
        for at, stone in reversed(list(enumerate(trail))):
            if stone.line.key == line.key:
                return (*trail[:at], stone._replace(line=line, link=k))
        gist, last = self.gist(line), trail[-1]
        for at, stone in reversed(list(enumerate(trail))):
            if self.gist(stone.line) == gist and stone.line.form.size <= line.form.size:
                return (*trail[: at + 1], Stone(line, k, stone.steps))
        # But what was added and taken away again was a step, if this line makes use of it.
        was_idle = trail[1:] and last.steps == trail[-2].steps
        added = last.line.form.within - trail[-2].line.form.within if was_idle else set()
        is_used = any(
            not isinstance(one, str) for one in added & self.givens.tidied(line.form).within
        )
        return (*trail, Stone(line, k, last.steps + 1 + is_used))

    def gist(self, line: Line) -> str:
        return re.sub(r"\d+/\d+ ", "", line._replace(form=self.givens.tidied(line.form)).key)

    def is_given(self, link: Link) -> bool:
        """A true equation that owes nothing to the start."""
        holds = [
            isinstance(e, Equation) and is_equal(*e, self.begun.given)
            for e in (link.line, self.begun.last)
        ]
        return holds == [True, False]

    def leap(self, trail: Trail, line: Line, way: Way | None, chain: Derivation, k: int) -> str:
        """A step that the rules do not know has the benefit of the doubt."""
        if way is not None and effort(way) <= STRIDE:
            return ""
        inverted = {letter for matrix in chain.facts.inverted for letter in matrix.free_symbols}
        matrix = cancels_a_matrix(trail[-1].line.form, line.form)
        is_cancelled = matrix and not matrix.within & inverted
        if (way is None and not is_cancelled) or any(self.near(trail[-2::-1], line)):
            return ""
        said = f"{typed(chain.links[k])} is true, but show how you got there."
        if matrix and is_cancelled:
            return f"{said} It looks like cancelling {shown(matrix)}, which is no rule."
        return f"{said} That is several steps in one."

    def near(self, stones: Trail, line: Line) -> Iterator[bool]:
        for stone in stones[:3]:
            way = self.ways.between(stone.line, line, enough=STRIDE)
            yield way is not None and effort(way) <= STRIDE


def sums_in(*forms: Form) -> set[frozenset[Any]]:
    """Each as the sign of its letters, which y − Xθ and yᵢ − θᵀxᵢ share."""
    sums = (part.parts for form in forms for part in walk(form) if part.kind == "+")
    return {
        frozenset(
            (one.key, is_negative(t)) for t in terms for one in walk(t) if one.kind == "letter"
        )
        for terms in sums
    }


def names(way: Way) -> list[str]:
    return list(dict.fromkeys(move.words.name for move in way))


def typed(link: Link) -> str:
    """`mark` pads a line with no-break spaces."""
    return " = ".join(map(plain, sides_of(link.line))).replace("\N{NO-BREAK SPACE}", "")


def is_shown(link: Link) -> bool:
    """Whether the reader has written it out, with no ∇ left for the checker."""
    return link.is_own and not re.search("[∇∂]", typed(link))


def line_at(chain: Derivation, k: int) -> Line:
    """The line 2mJ = … is taken for J = … / 2m."""
    link, multiple = chain.links[k], S.One
    line = Line(form_of(link.line), tuple(map(form_of, link.stage)))
    while not link.is_whole and link.call[0] == "restate":
        k, multiple = link.call[1] % k, multiple * link.call[2]
        link = chain.links[k]
    return (
        line
        if multiple == 1
        else line._replace(form=times(line.form, power(form_of(multiple), -1)))
    )
