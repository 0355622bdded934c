"""The stretches of a typed line, and the limits on the work that they may ask for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lark import Token
from sympy import Expr, MatMul

from .errors import SlipError
from .looks import Look, fenced
from .parts import loose_examples
from .sizes import Sizes
from .spelling import Name
from .tokens import DEEPEST, slip
from .writing import plain_sizes

MOST_TERMS, MOST_FACTORS, MOST_DIGITS = 1024, 60, 30  # once a line is multiplied out
TOO_LONG = "This would take too long to multiply out. Use a smaller power, or take smaller steps."


@dataclass(frozen=True)
class Part:
    """A stretch of the line. Its last three numbers bound the work of checking it."""

    expr: Expr
    look: Look
    start: int
    end: int
    terms: int = 1
    factors: int = 1
    depth: int = 0


class Stretches:
    """Makes the parts of one line, and points to them when something is amiss."""

    def __init__(
        self,
        line: str,
        symbols: Mapping[Name, Expr],
        read_size: Callable[[str], Expr],
        gradient: Callable[[Expr], Expr | None] | None,
    ) -> None:
        self.line, self.symbols, self.read_size, self.gradient = line, symbols, read_size, gradient
        self.sizes = Sizes()
        self.unsized: list[tuple[Token, Expr]] = []
        self.denominators = 1  # their terms multiply when fractions are added

    def slip(self, problem: str, first: Part, last: Part | None = None) -> SlipError:
        return SlipError(problem, self.line, first.start, (last or first).end)

    def described(self, part: Part) -> str:
        size = self.describe(self.sizes.shape(part.expr)) if part.expr.is_Matrix else "a number"
        return f"{part.look.text()}, which is {size}"

    def describe(self, shape: tuple[Expr, Expr]) -> str:
        return plain_sizes(map(self.sizes.settled, shape)).replace("_?", "?")

    def made(self, expr: Expr, look: Look, *of: Part, terms: int = 0, factors: int = 0) -> Part:
        """A part made of others. By default it is as much work as their sum."""
        start, end = min(part.start for part in of), max(part.end for part in of)
        terms = terms or sum(part.terms for part in of)
        factors = factors or max(part.factors for part in of)
        part = Part(expr, look, start, end, terms, factors, 1 + max(part.depth for part in of))
        if terms > MOST_TERMS or factors > MOST_FACTORS or part.depth > 3 * DEEPEST:
            raise self.slip(TOO_LONG, part)
        return part

    def size_in(self, token: Token) -> Expr:
        if not token.value:
            self.unsized.append((token, size := self.sizes.unknown()))
            return size
        try:
            return self.read_size(token.value)
        except SlipError as error:
            raise slip(error.problem, self.line, token) from None

    def refuse_examples(self, part: Part, action: str) -> None:
        if loose_examples(part.expr):
            problem = f"The checker cannot {action} something that changes with the example i."
            raise self.slip(f"{problem} Give it a letter of its own, as a weight has.", part)


def span(token: object) -> tuple[int, int]:
    assert isinstance(token, Token)
    return token.start_pos or 0, token.end_pos or 0


def times(scalar: Expr | int, expr: Expr) -> Expr:
    return MatMul(scalar, expr) if expr.is_Matrix else scalar * expr


def enclosed(look: Look) -> Look:
    """LaTeX's braces group a sum, and show nothing."""
    return fenced("(", look, ")") if look.tag == "sum" else look
