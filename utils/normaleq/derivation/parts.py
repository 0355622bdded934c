"""Matrix expressions that SymPy lacks: columns side by side, one example, and a sum over them."""

from typing import Any

import sympy
from sympy import BlockMatrix, Expr, MatrixExpr
from sympy.tensor.array.expressions.arrayexpr_derivatives import array_derive

from .errors import DerivationError

INDEX = sympy.Dummy("i", integer=True)  # counts the examples, from 0


class Beside(MatrixExpr):
    """[X, Z]. SymPy's BlockMatrix holds a grid, and rearranges it."""

    @property
    def shape(self) -> tuple[Expr, Expr]:
        return self.args[0].rows, sympy.Add(*(block.cols for block in self.args))

    def doit(self, **hints: Any) -> Expr:
        return BlockMatrix([[block.doit(**hints) for block in self.args]])

    def _entry(self, i: Expr, j: Expr, **options: Any) -> Expr:
        return self.doit()[i, j]


class OfExample(MatrixExpr):
    """Row i of a matrix, stood up as a column: x⁽ⁱ⁾ for X, and the number y⁽ⁱ⁾ for y."""

    @property
    def shape(self) -> tuple[Expr, Expr]:
        return self.args[0].cols, sympy.S.One

    def _entry(self, i: Expr, j: Expr, **options: Any) -> Expr:
        return self.args[0][INDEX, i]


class ExampleSum(MatrixExpr):
    """ExampleSum(term, m) adds the term up over the m examples."""

    @property
    def shape(self) -> tuple[Expr, Expr]:
        return self.args[0].shape

    def _entry(self, i: Expr, j: Expr, **options: Any) -> Expr:
        term, count = self.args
        return sympy.Add(*(term[i, j].subs(INDEX, k) for k in range(count)))


@array_derive.register(ExampleSum)
def refuse_to_derive(_sum: ExampleSum, _variable: Expr) -> Expr:
    raise DerivationError("SymPy cannot differentiate a Σ. Write it with matrices, or use derive.")


def loose_examples(expr: Expr) -> list[Expr]:
    """Each x⁽ⁱ⁾ that is under no Σ."""
    if isinstance(expr, OfExample | ExampleSum):
        return [expr] * isinstance(expr, OfExample)
    return [found for part in expr.args for found in loose_examples(part)]
