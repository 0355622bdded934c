"""A line means a matrix, or an equation between two of one shape. A number is 1 × 1."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import sympy
from sympy import (
    Expr,
    Identity,
    Inverse,
    MatAdd,
    MatMul,
    MatrixExpr,
    MatrixSymbol,
    Trace,
    ZeroMatrix,
)

from ..errors import DerivationError, ShapeError
from .arranging import plain, plain_shape
from .exponentials import logarithm
from .names import plain_name
from .operations import Index, Typed, split_product, unwrapped


class Equation(NamedTuple):
    """Two sides. Unlike SymPy's Eq it never collapses to True or False."""

    left: Expr
    right: Expr

    def __str__(self) -> str:
        return f"{plain(self.left)} = {plain(self.right)}"


Statement: TypeAlias = Expr | Equation


def sides_of(statement: Statement) -> list[Expr]:
    return list(statement) if isinstance(statement, Equation) else [statement]


def difference(equation: Equation) -> Expr:
    # Unevaluated, so that no proof leans on SymPy's own simplification.
    return MatAdd(equation.left, MatMul(-1, equation.right))


def as_matrix(expr: Expr, like: Expr = sympy.S.One) -> Expr:
    """0 stands for a zero matrix of any shape, and any other scalar for a 1 × 1 matrix."""
    is_typed_zero = isinstance(expr, Typed) and expr.args[0].is_ZeroMatrix and expr.text == "0"
    if is_typed_zero and like.is_Matrix:
        return Typed(ZeroMatrix(*like.shape), *expr.args[1:])
    if expr.is_Matrix:
        return expr
    if expr == 0:
        return ZeroMatrix(*(like.shape if like.is_Matrix else (1, 1)))
    return Identity(1) if expr == 1 else MatMul(expr, Identity(1))


def as_scalar(expr: Expr) -> Expr:
    """A 1 × 1 matrix as a number, which can multiply a matrix of any shape."""
    if not (expr := unwrapped(expr)).is_Matrix:
        return expr
    if isinstance(expr, ZeroMatrix):
        return sympy.S.Zero
    scalar, matrices = split_product(expr)
    return scalar if matrices == [Identity(1)] else Trace(expr)


def reciprocal(scalar: Expr) -> Expr:
    """With matrices in it, this is an inverse, and is assumed and checked as one."""
    return Trace(Inverse(as_matrix(scalar))) if scalar.has(MatrixExpr) else 1 / scalar


def alike(a: Expr, b: Expr) -> Equation:
    """The two as matrices of one shape."""
    check_names([a, b])
    left, right = as_matrix(a, b), as_matrix(b, a)
    if not same_sizes(left.shape, right.shape):
        flipped = same_sizes(left.shape, right.shape[::-1])
        raise ShapeError(
            f"The shapes differ: {plain(a)} is {plain_shape(left)}, "
            f"but {plain(b)} is {plain_shape(right)}." + " Is a transpose missing?" * flipped
        )
    if left.shape == (1, 1) and (left.has(sympy.exp) or right.has(sympy.exp)):
        with suppress(DerivationError):
            return Equation(*(as_matrix(logarithm(side, is_sure=False)) for side in (left, right)))
    return Equation(left, right)


def same_sizes(some: Iterable[Expr], others: Iterable[Expr]) -> bool:
    return all(a == b or sympy.expand(a - b) == 0 for a, b in zip(some, others, strict=True))


def is_square(matrix: Expr) -> bool:
    return same_sizes([matrix.rows], [matrix.cols])


def check_names(expressions: Iterable[Expr]) -> None:
    symbols = {symbol for expr in expressions for symbol in expr.atoms(sympy.Symbol, MatrixSymbol)}
    names = (plain_name(symbol.name) for symbol in symbols if not isinstance(symbol, Index))
    for name, following in pairwise(sorted(names)):
        if name == following:
            raise DerivationError(
                f"Two different symbols are both called {name}: their shapes, spellings or "
                f"assumptions differ. Define {name} once, then rebuild everything that uses it."
            )
