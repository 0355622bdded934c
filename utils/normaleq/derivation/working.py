"""A derivation that grows by typed lines: what each line claims, and whether it is the goal."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import sympy
from sympy import Expr

from .chain import Derivation, sides_of
from .errors import AsideError, DerivationError, SlipError
from .facts import Facts
from .gradients import proved_gradient
from .labels import Label
from .lines import Head, Line, Reader
from .proof import is_equal
from .reading import Equation, read_given, same_sizes
from .writing import plain

TO_DIFFERENTIATE = "To differentiate, begin the line with ∇J = or grad J =."
TO_SOLVE = "To set something to zero and solve, start a new derivation from that equation."
ASIDE = "This is true, but it is a side remark. The chain carries on from the line before it."


@dataclass(frozen=True)
class Working:
    """The chain so far, and how many times it has been differentiated."""

    reader: Reader
    chain: Derivation
    variable: Expr | None
    order: int = 0
    arguments: str = ""  # where the first line says that its function is evaluated

    @classmethod
    def begin(
        cls, reader: Reader, line: Line, variable: Expr | None, given: Any, is_claim: bool
    ) -> "Working":
        """`is_claim` says that a first line a = b is to be checked, and not assumed."""
        variable = line.head.variable if line.head and line.head.variable is not None else variable
        if variable is not None:
            reader = copy(reader)
            reader.gradient = partial(proved_gradient, theta=variable, given=read_given(given))
        if line.head and line.head.operand:
            start = Derivation(reader.expressions(line, [line.head.operand])[0], given)
            return cls(reader, start, variable).with_line(line)
        if line.continues:
            raise SlipError("The first line has nothing before it to equal.", line.text, 0, 0)
        first, *rest = reader.expressions(line, line.sides)
        if len(rest) == 1 and not (line.head or is_claim):
            equation = sympy.Eq(first, rest[0], evaluate=False)
            return cls(reader, Derivation(equation, given), variable)
        chain = Derivation(first, given, label_of(line))
        for side in rest:
            chain.step(side, line.reason)
        if line.head:
            return cls(reader, chain, variable, line.head.order, line.head.arguments)
        return cls(reader, chain, variable)

    def copy(self) -> "Working":
        return replace(self, chain=copy(self.chain))

    def like(self, line: Line) -> Expr | None:
        """What gives its size to a lone I or 0 in this line, if anything does."""
        last = self.chain.last
        if isinstance(last, Equation):
            return last.left if line.continues else None
        return last if not line.head or line.head.order == self.order else None

    def then(self, line: Line) -> "Working":
        """The working with one more line. A wrong line raises, and changes nothing."""
        try:
            return self.with_line(line)
        except (SlipError, AsideError):
            raise
        except DerivationError as error:
            # A line often fails because it leans on a meaning that the checker was never given.
            known = Facts(self.chain.given, sides_of(self.chain.lines[0])).matrices
            used = Facts((), self.reader.expressions(line, line.sides, self.like(line))).matrices
            new = " or ".join(plain(letter) for letter in used if letter not in known)
            advice = f"Nothing here says what {new} is, so write it out in full." * bool(new)
            raise error.with_advice(advice) from None

    def with_line(self, line: Line) -> "Working":
        after = self.copy()
        if isinstance(last := self.chain.last, Equation):
            after.add_equations(line, last)
            return after
        if self.is_aside(line):
            given = [sympy.Eq(*fact, evaluate=False) for fact in self.chain.given]
            aside = self.begin(self.reader, line, self.variable, given, is_claim=True)
            if aside.chain.status == "proved":
                raise AsideError(ASIDE)
            raise DerivationError("This does not carry on from the line before. Begin it with =.")
        sides = self.reader.expressions(line, line.sides, self.like(line))
        if line.head:
            self.check_head(line, line.head)
            if line.head.order != self.order:
                variable = after.differentiate(line, sides.pop(0))
                after = replace(after, order=line.head.order, variable=variable)
        for side in sides:
            after.add_expression(line, side)
        return after

    def is_aside(self, line: Line) -> bool:
        """Whether a line opens with an expression of its own, as HH = H and ∇(θᵀθ) = 2θ do."""
        if line.head:
            opening, is_next = line.head.operand, line.head.order == self.order + 1
        else:
            opening, is_next = None if line.continues or not line.sides[1:] else line.sides[0], True
        if opening is None:
            return False
        (side,) = self.reader.expressions(line, [opening], self.chain.last)
        return not (is_next and is_equal(side, self.chain.last, self.chain.given))

    def check_head(self, line: Line, head: Head) -> None:
        """J(0) and ∂J/∂y are other things than J(θ) and ∇J, whatever stands after them."""
        if self.order and head.variable not in (None, self.variable):
            problem = f"This chain differentiates by {plain(self.variable)}. Keep to that."
            raise SlipError(problem, line.text, *head.span)
        facts = Facts(self.chain.given, [self.chain.lines[0]])
        letters = {plain(letter) for letter in (*facts.matrices, *facts.scalars)}
        is_general = not self.arguments and set(re.split("[,;] ", head.arguments)) <= letters
        if head.arguments not in ("", self.arguments) and not is_general:
            problem = f"The checker cannot put {head.arguments} into a function. Leave it out."
            raise SlipError(problem, line.text, *head.span)

    def add_equations(self, line: Line, last: Equation) -> None:
        if line.head:
            self.reader.expressions(line, [line.head.span])  # raises, naming the unknown letter
        sides = self.reader.expressions(line, line.sides, self.like(line))
        left, *rights = [last.left] * line.continues + sides
        if not rights:
            raise DerivationError("This is a chain of equations, so a line needs both its sides.")
        for right in rights:
            self.chain.deduce(sympy.Eq(left, right, evaluate=False), line.reason)

    def add_expression(self, line: Line, side: Expr) -> None:
        last: Expr = self.chain.last
        if len(line.sides) > 1 and repr(side) == repr(last):
            return  # The line before, written out again on the left.
        try:
            self.chain.step(side, line.reason)
        except DerivationError as error:
            if last.shape == (1, 1) and is_shaped_like(side, self.variable):
                raise error.with_advice(TO_DIFFERENTIATE * (side.shape != (1, 1))) from None
            if repr(side) == "0":
                raise DerivationError(f"{plain(last)} is not always 0. {TO_SOLVE}") from None
            raise

    def differentiate(self, line: Line, side: Expr) -> Expr:
        """Add the derivative. Returns the variable that it was taken by."""
        assert line.head
        if line.head.order != self.order + 1:
            problem = "A line may differentiate the one before it once, and cannot undo that."
            raise SlipError(problem, line.text, *line.head.span)
        if line.head.operand:
            (operand,) = self.reader.expressions(line, [line.head.operand], self.chain.last)
            if repr(operand) != repr(self.chain.last):
                self.chain.step(operand)
        if (variable := line.head.variable or self.variable) is None:
            problem = "With respect to what? Write it as ∇_θ or ∂J/∂θ, or pass wrt=."
            raise SlipError(problem, line.text, *line.head.span)
        self.chain.gradient(variable, side, line.reason, name=label_of(line))
        return variable


def is_shaped_like(side: Expr, variable: Expr | None) -> bool:
    if variable is None or not (variable.is_Matrix and side.is_Matrix):
        return False
    return same_sizes(side.shape, variable.shape)


def label_of(line: Line) -> Label | None:
    return Label(line.head.look.latex(), line.head.look.text()) if line.head else None
