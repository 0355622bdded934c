"""The one judge of a whole chain. The lab, the site and `check` all ask a `Task`."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, Literal, NamedTuple, Protocol

import sympy
from sympy import Expr, MatPow, MatrixSymbol, OneMatrix

from ..errors import DerivationError
from ..prove.prover import is_equal
from ..terms.arranging import plain
from ..terms.facts import Facts
from ..terms.operations import Entry
from ..terms.statements import Equation, Statement, alike, sides_of
from ..tutor.forms import Form, walk
from ..tutor.ways import Line
from ..tutor.writing import form_of
from .derivation import Derivation, Link
from .hints import route
from .naming import Naming, is_renaming
from .steps import Steps, Trail, is_shown, line_at
from .working import Working


class Paper(Protocol):
    """What a task needs of a `Notation`, which itself sets one to give a hint."""

    @property
    def unknowns(self) -> list[Expr]: ...
    def lines(self, text: str) -> list[str]: ...
    def naming(self, wrt: Any) -> Naming: ...
    def working(self, text: str, wrt: Any, given: Any, *, is_claim: bool) -> Working: ...


class Standing(NamedTuple):
    stage: Literal["untouched", "under way", "faulted", "reached"]
    news: str = ""
    leap: int | None = None  # the link that is true, and has to be shown


class Task:
    """Get from the start to the goal. With `fewest` it is an exercise, and wants proved steps."""

    def __init__(
        self,
        paper: Paper,
        start: str,
        goal: str | None,
        given: Any = (),
        wrt: Any = None,
        fewest: int | None = None,
    ) -> None:
        self.paper, self.fewest = paper, fewest
        self.opening, self.ending = paper.lines(start), goal and paper.lines(goal)[0]
        self.start = self.opening[0].partition("#")[0].strip()
        last = self.ending and paper.naming(wrt).reader.line(self.ending)
        is_solution = (
            last and last.subject and any(is_renaming(last.subject, u) for u in paper.unknowns)
        )
        ends_in_equation = not last or (len(last.sides) == 2 and not last.head) or is_solution
        self.beginning = paper.working(start, wrt, given, is_claim=not ends_in_equation)
        self.begun = self.beginning.chain
        self.goal = self.statement(self.ending) if self.ending else None
        self.steps = Steps(self.begun, self.beginning.naming.variable, self.goal)
        if self.goal is not None:
            facts = Facts((), sides_of(self.goal))
            self.beginning.reserved = {*facts.matrices, *facts.scalars}

    @cached_property
    def end(self) -> Line:
        """Where hints lead. With no goal that is the gradient of the start, if it has one."""
        start, by = line_at(self.begun, 0), self.steps.ways.variable
        if self.goal is None or not self.ending:
            is_a_cost = start.form.is_number and self.beginning.names and not start.stage
            slopes = self.steps.ways.differentiated(start, by) if by and is_a_cost else ()
            slope = next((line for _, line in slopes if line.form.kind != "0"), start)
            return slope._replace(form=self.steps.givens.tidied(slope.form))
        form, line = form_of(self.goal), self.beginning.read(self.ending)[1]
        if form.kind == "=":
            return Line(form)
        if line.head and line.head.order:
            return Line(form, tuple(map(form_of, self.beginning.stage_of(line.head, line))))
        last = next(link for link in self.begun.links[::-1] if not isinstance(link.line, Equation))
        if line.head:
            return Line(form)
        is_a_slope = not (last.stage or is_equal(last.line, self.goal, self.begun.given))
        return Line(form, (by,) if by and is_a_slope else tuple(map(form_of, last.stage)))

    @property
    def has_an_end(self) -> bool:
        return self.goal is not None or len(self.end.stage) > len(self.begun.links[0].stage)

    def statement(self, typed: str) -> Statement:
        """A goal is an equation if the start is one, or if a gradient is to be set to zero."""
        reader, line = self.beginning.read(typed)
        sides = reader.sides(line, self.beginning.like(line))
        if line.head and not line.head.order and line.head.name not in self.beginning.names:
            sides[:0] = (
                [reader.piece(line, line.head.span)] if line.head.name in reader.named else []
            )
        last = self.begun.last
        if isinstance(self.begun.lines[0], Equation) and len(sides) != 2:
            raise DerivationError(f"{self.start} is an equation, so the goal is too.")
        is_equation = len(sides) == 2 and (
            isinstance(last, Equation) or not is_equal(sides[0], last, self.begun.given)
        )
        return alike(*sides) if is_equation else sides[-1]

    @property
    def problem(self) -> tuple[Any, ...]:
        """Two tasks share this if they set one problem: alike as drawn, in letters of one shape."""
        statements = [*self.begun.lines, self.goal]
        return statements, list(map(str, statements)), set(self.begun.given)

    def follow(self, text: str) -> Derivation:
        """The chain of some typed lines, which may repeat the start or carry on from it."""
        opening = [line.partition("#")[0].split() for line in self.opening]
        own = (
            one for one in self.paper.lines(text) if one.partition("#")[0].split() not in opening
        )
        return reduce(Working.past, own, self.beginning).chain

    def standing(self, chain: Derivation) -> Standing:
        first, own = chain.lines[0], self.begun.lines[0]
        if first is not own and not has_form(first, own):
            return Standing("faulted", f"Start from `{self.start}`.")
        for fact in chain.given:
            if fact not in self.begun.given and not is_equal(*fact, self.begun.given):
                news = f"Your chain assumes `{fact}`, which this exercise does not give."
                return Standing("faulted", news)
        if self.goal is None or len(chain.lines) <= len(self.begun.lines):
            return Standing("untouched")
        link = next(link for link in chain.links[::-1] if self.is_like_the_goal(link, chain))
        is_past = isinstance(chain.last, Equation) and not isinstance(self.goal, Equation)
        if matrix := self.borrowed_inverse(
            Facts(chain.given, [link.line]) if is_past else chain.facts
        ):
            news = f"That needs an inverse of {matrix}, and there may be none. Do without it."
            return Standing("faulted", news)
        if self.fewest is not None and chain.status == "tested":
            news = "One line was only tested, and not proved. Take a smaller step there."
            return Standing("faulted", news)
        trail, more = self.trail(chain), f"Get there in {self.fewest} steps or more."
        if leap := next((stone for stone in trail if stone.leap and self.fewest is not None), None):
            is_short = trail[-1].line.key == self.end.key and trail[-1].steps < (self.fewest or 0)
            return Standing("faulted", f"{leap.leap} {more * is_short}".strip(), leap.link)
        if link.line == self.begun.last or not has_form(link.line, self.goal):
            is_worked = len(link.stage) == len(self.end.stage) > len(self.begun.links[-1].stage)
            is_untidy = is_worked and is_equal(link.line, self.goal, chain.given)
            return Standing("under way", self.what_to_tidy(chain, link) if is_untidy else "")
        if (steps := trail[-1].steps) < (self.fewest or 0):
            if route(self.steps, chain, trail, self.end, self.fewest or 0):
                return Standing("under way", self.what_to_tidy(chain, link))
            return Standing("faulted", f"True, but show how. {more}", trail[-1].link)
        doubt = " One line was only tested, so try smaller steps." * (chain.status == "tested")
        return Standing(
            "reached", f"You have reached the goal{', in one step' * (steps < 2)}.{doubt}"
        )

    def what_to_tidy(self, chain: Derivation, link: Link) -> str:
        way = is_shown(link) and route(self.steps, chain, self.trail(chain), self.end)
        what = "Write it as the goal is written." if is_shown(link) else "Work out each ∇ in it."
        return f"That equals the goal. Now tidy it. {way[0].words.nudge if way else what}"

    def trail(self, chain: Derivation) -> Trail:
        """As far as the last line that is on the way to the goal."""
        trail, by = self.steps.of(chain)[-1].trail, self.steps.ways.variable
        is_solving = self.end.form.kind == "="
        wanted = letters_of([by] if is_solving and by else self.end.stage)

        def is_on_the_way(line: Line) -> bool:
            own = letters_of(line.stage)
            return is_solving if line.form.kind == "=" else own == wanted[: len(own)]

        last = max((k for k, stone in enumerate(trail) if is_on_the_way(stone.line)), default=0)
        return trail[: last + 1]

    def is_like_the_goal(self, link: Link, chain: Derivation) -> bool:
        """Someone who goes on from the gradient to the solution has still found the gradient."""
        is_of_its_kind = isinstance(link.line, Equation) == isinstance(self.goal, Equation)
        return link is chain.links[0] or (is_of_its_kind and link.is_own)

    def borrowed_inverse(self, facts: Facts) -> str:
        """A matrix that the chain inverts, though the start, the goal and the givens do not."""
        for matrix in map(facts.spelt_out, facts.inverted):
            begun = self.begun.facts
            ours = [*map(begun.spelt_out, begun.inverted), *Facts((), sides_of(self.goal)).inverted]
            if not any(is_equal(m, own, begun.given) for own in ours for m in (matrix, matrix.T)):
                return plain(matrix)
        return ""


def letters_of(stage: Sequence[Form]) -> list[str]:
    """θ, for θ and for θⱼ."""
    return [next(part.key for part in walk(by) if part.kind == "letter") for by in stage]


def has_form(line: Statement, goal: Statement) -> bool:
    """Whether a line is the goal as the goal is written, but for spelling, order and scalars.

    Being equal is not enough: every line of a chain equals the last.
    """
    if isinstance(line, Equation) and isinstance(goal, Equation):
        return any(all(map(has_form, sides, goal)) for sides in (line, line[::-1]))
    if isinstance(line, Equation) or isinstance(goal, Equation):
        return False
    is_worked_out = plain(line).count("∇") <= plain(goal).count("∇")
    return is_worked_out and letters_in(line) == letters_in(goal) and is_equal(line, goal)


def letters_in(expr: Expr) -> Counter[Any]:
    if isinstance(expr, MatrixSymbol | OneMatrix):
        return Counter([expr])
    if isinstance(expr, MatPow) and expr.exp != -1:
        return sum([letters_in(expr.base)] * abs(int(expr.exp)), Counter())
    is_trace = isinstance(expr, sympy.Trace) and expr.arg.shape != (1, 1)
    marks = Counter([type(expr)] * (is_trace or isinstance(expr, Entry)))
    return sum(map(letters_in, expr.args), marks)
