"""Brackets that SymPy leaves alone."""

from collections.abc import Callable
from typing import Any

from sympy import Basic, Expr, MatAdd, MatrixExpr
from sympy.tensor.array.expressions.arrayexpr_derivatives import array_derive
from sympy.tensor.array.expressions.from_matrix_to_array import convert_matrix_to_array

from .errors import DerivationError
from .looks import Look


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


class Typed(Group):
    """An expression, with how it was typed. Once SymPy changes it, it is the plain expression."""

    look: Look | None = None

    @classmethod
    def of(cls, expr: Expr, look: Look) -> "Typed":
        typed = cls(expr)
        typed.look = look
        return typed

    @property
    def func(self) -> Callable[[Expr], Expr]:
        return lambda changed: changed

    def diff(self, *variables: Any, **options: Any) -> Expr:
        return self.doit().diff(*variables, **options)

    def _sympystr(self, printer: Any) -> str:
        return f"({self.look.text()})" if self.look else super()._sympystr(printer)

    def _latex(self, printer: Any) -> str:
        return rf"\left({self.look.latex()}\right)" if self.look else super()._latex(printer)

    def _repr_latex_(self) -> str | None:
        return rf"$\displaystyle {self.look.latex()}$" if self.look else None

    def __repr__(self) -> str:
        return self.look.text() if self.look else str(self.args[0])


@array_derive.register(Group)
def derive_inside(brackets: Group, variable: Expr) -> Expr:
    """SymPy differentiates a matrix as an array, and must be told to look inside the brackets."""
    return array_derive(convert_matrix_to_array(MatAdd(*brackets.args).doit()), variable)


def unwrapped(expr: Expr) -> Expr:
    return unwrapped(expr.args[0]) if isinstance(expr, Group) and len(expr.args) == 1 else expr
