"""Products, quotients and powers of nodes, and which stretches of a product are plain numbers."""

from dataclasses import replace
from itertools import pairwise
from math import prod

import sympy
from lark import Token
from sympy import Expr, Inverse, MatMul, MatPow, Trace, Transpose

from ..terms.printer import text
from ..terms.statements import as_scalar, reciprocal
from ..terms.tree import Node, bracketed, enclosed, fenced, node, number, sign, word
from .builder import LEFT_OUT, MOST_FACTORS, MOST_TERMS, TOO_LONG, Builder, indices_of, times


class Products(Builder):
    def with_next(self, factors: list[Node], right: Node, is_dot: bool) -> list[Node]:
        """Between two columns, · and NumPy's @ are the inner product."""
        if is_dot and right.expr.is_Matrix and right.expr.rows != 1 == right.expr.cols:
            left = self.multiplied(factors)
            if self.shape(left.expr) == self.shape(right.expr):
                factors = [self.transposed(left)]
        return [*factors, right]

    def transposed(self, part: Node) -> Node:
        if LEFT_OUT.get(self.liberty) in indices_of(part.expr) and self.is_number(part):
            raise self.slip("Nobody transposes one entry, so this is a column.", part)
        expr = Transpose(part.expr) if part.expr.is_Matrix else part.expr
        return replace(part, kind="power", parts=(tight(part), word("⊤")), content="", expr=expr)

    def raised(self, part: Node, power: int) -> Expr:
        count = abs(power)
        if count * part.factors > MOST_FACTORS or part.terms**count > MOST_TERMS:
            raise self.slip(TOO_LONG, part)
        if not self.fit(*self.shape(part.expr)):
            what = "an inverse" if power < 0 else "powers"
            problem = f"Only a square matrix has {what}, and {self.described(part)}, is not square."
            if part.expr.cols == 1 < power:  # Many write (Xθ − y)² for the sum of its squares.
                raise self.slip(f"{problem} For a sum of squares, write v'v or ||v||^2.", part)
            raise self.misfit(problem, part)
        base = self.inverse(part) if power < 0 else self.settled(part.expr)
        return base if count == 1 else MatPow(base, count) if base.is_Matrix else base**count

    def inverted(self, part: Node) -> Node:
        return self.made(self.raised(part, -1), node("power", bracketed(part), number("−1")), part)

    def divided(self, top: Node, bottom: Node) -> Node:
        if self.shape(bottom.expr) != (1, 1):
            remedy = "To undo a square matrix, multiply by its inverse, as in A^-1."
            raise self.slip(f"Cannot divide by {self.described(bottom)}. {remedy}", bottom)
        expr = times(as_scalar(self.inverse(bottom)), top.expr)
        look = node("fraction", top, bottom)
        return self.made(expr, look, top, bottom, terms=top.terms, factors=top.factors + 1)

    def inverse(self, part: Node) -> Expr:
        if self.shape(part.expr) != (1, 1) or len(indices_of(part.expr)) > 1:
            self.refuse_entries(part, "divide by")
        self.denominators *= part.terms
        if self.denominators > MOST_TERMS:
            raise self.slip(TOO_LONG, part)
        if part.expr.is_Matrix:
            return Inverse(self.settled(part.expr))
        if part.expr == 0:
            raise self.slip("This is zero, so nothing can be divided by it.", part)
        return reciprocal(part.expr)

    def multiplied(self, factors: list[Node]) -> Node:
        if len(factors) == 1:
            return factors[0]
        if factors[-1].expr == 0 and (rows := self.shape(factors[-2].expr)[1]) != 1:
            zero = sympy.ZeroMatrix(rows, self.size_in(Token("ZERO", "")))  # as in Xᵀ·0
            factors = [*factors[:-1], replace(factors[-1], expr=zero)]
        scalars = [part.expr for part in factors if not part.expr.is_Matrix]
        matrices = self.chained([part for part in factors if part.expr.is_Matrix], scalars)
        expr = MatMul(*scalars, *matrices) if matrices else sympy.Mul(*scalars)
        parts: list[Node] = []
        for k, part in enumerate(map(enclosed, factors), 1):
            part = fenced(part) if k < len(factors) and reaches_on(part) else part
            parts += [sign("·")] * bool(parts and text(part)[0] in ".0123456789") + [part]
        terms, count = prod(part.terms for part in factors), sum(part.factors for part in factors)
        return self.made(expr, node("product", *parts), *factors, terms=terms, factors=count)

    def chained(self, parts: list[Node], scalars: list[Expr]) -> list[Expr]:
        """The matrices of a product. A 1 × 1 stretch that does not fit moves to the scalars."""
        for k in range(1, len(parts)):
            left, right = parts[k - 1], parts[k]
            inside = self.shape(left.expr)[1], self.shape(right.expr)[0]
            # In (yᵀy)I the I is not 1 × 1, so no unknown size becomes 1 here.
            if inside.count(1) != 1 and self.fit(*inside):
                continue
            rows, cols = zip(*(self.shape(part.expr) for part in parts), strict=True)
            before = [(j, k) for j in reversed(range(k))]
            for start, stop in before + [(k, j + 1) for j in range(k, len(parts))]:
                if rows[start] == cols[stop - 1] == 1:
                    moved: list[Expr] = []
                    inner = MatMul(*self.chained(parts[start:stop], moved))
                    if self.shape(inner) == (1, 1):  # A row times a number is still a row.
                        scalars += [*moved, Trace(self.settled(inner))]
                        return self.chained(parts[:start] + parts[stop:], scalars)
            remedy = remedy_for(parts, list(zip(rows, cols, strict=True)), k)
            both = f"{self.described(left)}, by {self.described(right)}"
            raise self.misfit(f"Cannot multiply {both}. {remedy}", left, right)
        return [part.expr for part in parts]


def tight(part: Node) -> Node:
    """In brackets, unless a mark after it would belong to all of it."""
    is_raised = part.kind == "power" and part.parts[1].content[-1:].isdigit()  # ² ² is not ²²
    is_loose = is_raised or part.kind in ("sum", "product", "operator", "fraction")
    return fenced(part) if is_loose else part


def reaches_on(part: Node) -> bool:
    """Whether what is written after it would be taken in, as by Σ or ∇."""
    return part.kind == "operator" or (part.kind == "product" and reaches_on(part.parts[-1]))


def remedy_for(parts: list[Node], shapes: list[tuple[Expr, Expr]], k: int) -> str:
    """Factors k − 1 and k do not fit. Suggest only what would mend the whole product."""

    def fits(*pair: tuple[Expr, Expr]) -> bool:
        return all(a[1] == b[0] for a, b in pairwise([*shapes[: k - 1], *pair, *shapes[k + 1 :]]))

    left, right = shapes[k - 1 : k + 1]
    turned = [(parts[k - 1], fits(left[::-1], right)), (parts[k], fits(left, right[::-1]))]
    bare = [part for part, helps in turned if helps and not isinstance(part.expr, Transpose)]
    questions = [f"Is a transpose missing on {text(part)}?" for part in bare[:1]]
    questions += ["Are the factors out of order?"] * fits(right, left)
    general = "The first needs as many columns as the second has rows. Check order and transposes."
    return " ".join(questions) or general
