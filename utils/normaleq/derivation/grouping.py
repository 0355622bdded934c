"""Brackets that SymPy leaves alone."""

from typing import Any

from sympy import Basic, Expr, MatAdd, MatrixExpr

from .errors import DerivationError


class Group(MatrixExpr):
    """A sum that is never reordered, multiplied out or cancelled against its neighbours."""

    @property
    def shape(self) -> tuple[Expr, Expr]:
        return self.args[0].shape

    def _entry(self, i: Expr, j: Expr, **options: Any) -> Expr:
        return MatAdd(*self.args)._entry(i, j, **options)

    def _eval_derivative(self, variable: Basic) -> Expr:
        return MatAdd(*self.args)._eval_derivative(variable)

    def _eval_derivative_matrix_lines(self, variable: Basic) -> list[Any]:
        return MatAdd(*self.args)._eval_derivative_matrix_lines(variable)

    def _sympystr(self, printer: Any) -> str:
        return f"({' + '.join(map(printer._print, self.args))})".replace("+ -", "- ")

    def _latex(self, printer: Any) -> str:
        return rf"\left({' + '.join(map(printer._print, self.args))}\right)".replace("+ -", "-")


def group(*terms: MatrixExpr) -> MatrixExpr:
    """The sum of the terms, kept together and in this order: `group(X * d).T` stays (Xd)ᵀ."""
    if not terms or not all(isinstance(term, MatrixExpr) for term in terms):
        raise DerivationError("group takes one or more matrix expressions, as in group(X * d).")
    return Group(*terms)
