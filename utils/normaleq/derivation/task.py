"""A derivation for the reader to do: where it starts, and when it has reached its goal."""

import re
from collections import Counter
from typing import Any

import sympy
from sympy import Expr, MatPow, MatrixSymbol, OneMatrix

from .chain import Derivation, sides_of
from .errors import DerivationError
from .facts import Facts
from .notation import Notation
from .parts import OfExample
from .proof import is_equal
from .reading import Equation, Statement, alike
from .writing import plain


class Task:
    def __init__(
        self, paper: Notation, start: str, goal: str | None, given: Any = (), wrt: Any = None
    ) -> None:
        self.paper = paper
        first, *rest = paper.lines(start)
        last = paper.lines(goal)[0] if goal else None
        ends_in_equation = not last or (len(last.sides) == 2 and not last.head)
        is_claim = rest[0].continues if rest else not ends_in_equation
        self.beginning = paper.working(start, wrt=wrt, given=given, is_claim=is_claim)
        self.goal: Statement | None = None
        self.differentiates = bool(last and last.head and last.head.order > self.beginning.order)
        if last:
            sides = self.beginning.reader.expressions(last, last.sides, self.beginning.like(last))
            if not isinstance(self.beginning.chain.last, Equation):
                self.goal = sides[-1]
            elif len(sides) == 2:
                self.goal = alike(*sides)
            else:
                raise DerivationError(f"{first.text.strip()} is an equation, so the goal is too.")

    def is_reached_by(self, chain: Derivation) -> bool:
        begun = self.beginning.chain
        has_moved = len(chain.lines) > len(begun.lines) and chain.last != begun.last
        return self.goal is not None and has_moved and has_form(chain.last, self.goal)

    def steps_in(self, chain: Derivation) -> int:
        """The reader's lines up to the goal. One that only shuffles an earlier line is no step."""
        begun = len(self.beginning.chain.lines)
        seen = set(map(signs_in, chain.lines[:begun]))
        known = len(seen)
        for line in chain.lines[begun:]:
            seen.add(signs_in(line))
            if self.goal is not None and has_form(line, self.goal):
                break
        return len(seen) - known

    def borrowed_inverse(self, chain: Derivation) -> str:
        """A matrix that the chain inverts, though the start, the goal and the givens do not."""
        begun = self.beginning.chain
        ours = [
            *begun.inverted,
            *Facts((), sides_of(begun.last if self.goal is None else self.goal)).inverted,
        ]
        for matrix in chain.inverted:
            if not any(
                is_equal(way, own, begun.given) for own in ours for way in (matrix, matrix.T)
            ):
                return plain(matrix)
        return ""

    def news_of(self, chain: Derivation) -> str:
        if self.goal is not None and (matrix := self.borrowed_inverse(chain)):
            return f"That needs an inverse of {matrix}, and there may be none. Do without it."
        if self.is_reached_by(chain):
            doubt = " One line was only tested, so try smaller steps." * (chain.status == "tested")
            leap = ", in one step" * (self.steps_in(chain) < 2)
            return f"You have reached the goal{leap}.{doubt}"
        if self.differentiates and is_equal(chain.last, self.goal, chain.given):
            return "That equals the goal. Now tidy it into the goal's form."
        return ""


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


def signs_in(line: Statement) -> str:
    text = re.sub(r"[\s+()]", "", "".join(map(plain, sides_of(line))))
    return "".join(sorted(re.findall("−?.", text)))


def letters_in(expr: Expr) -> Counter[Any]:
    if isinstance(expr, MatrixSymbol | OneMatrix):
        return Counter([expr])
    if isinstance(expr, MatPow) and expr.exp != -1:
        return sum([letters_in(expr.base)] * abs(int(expr.exp)), Counter())
    is_trace = isinstance(expr, sympy.Trace) and expr.arg.shape != (1, 1)
    marks = Counter([type(expr)] * (is_trace or isinstance(expr, OfExample)))
    return sum(map(letters_in, expr.args), marks)
