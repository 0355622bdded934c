"""Turn what a learner typed into statements whose shapes are known to fit."""

from collections.abc import Iterable
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import sympy
from sympy import Expr, Identity, MatAdd, MatMul, MatPow, MatrixSymbol, Transpose, ZeroMatrix
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom

from .errors import DerivationError
from .grouping import Group
from .notation import plain, plain_name, plain_shape, split_product

SUPPORTED = "sums, products, transposes, inverses and whole powers of MatrixSymbols"


class Equation(NamedTuple):
    """Two sides. Unlike SymPy's Eq it never collapses to True or False."""

    left: Expr
    right: Expr

    def __str__(self) -> str:
        return f"{plain(self.left)} = {plain(self.right)}"


Statement: TypeAlias = Expr | Equation


def read(typed: Any) -> Statement:
    """An expression or an equation. A scalar is left as it is, for `alike` to give a shape."""
    if isinstance(typed, bool | BooleanAtom):
        cause = (
            "its two sides were already the same"
            if typed
            else "its sides differ in shape, one side is a plain number such as 0, "
            "or it was written with =="
        )
        raise DerivationError(
            f"SymPy turned the equation into {bool(typed)} before it could be checked: {cause}. "
            "Write Eq(left, right, evaluate=False)."
        )
    if isinstance(typed, sympy.Eq):
        return alike(read_expression(typed.lhs), read_expression(typed.rhs))
    return read_expression(typed)


def read_expression(typed: Any) -> Expr:
    if isinstance(typed, Real) and not isinstance(typed, bool):
        typed = sympy.sympify(typed)
    if not isinstance(typed, Expr) or isinstance(typed, sympy.MatrixBase):
        kind = "text" if isinstance(typed, str) else f"of type {type(typed).__name__}"
        raise DerivationError(
            "Expected a SymPy expression made of MatrixSymbols, such as X.T * y, "
            f"but this is {kind}."
        )
    exact = {number: sympy.nsimplify(number, rational=True) for number in typed.atoms(sympy.Float)}
    expr = typed.xreplace(exact)
    check_names([expr])
    check_shapes(expr)
    return expr


def read_given(given: Any) -> tuple[Equation, ...]:
    facts = []
    for typed in given if isinstance(given, list | tuple) else [given]:
        if typed is sympy.true:
            continue
        fact = read(typed)
        if not isinstance(fact, Equation) or not any(side.has(MatrixSymbol) for side in fact):
            raise DerivationError(
                "Each given must be an equation about matrices, such as Eq(A.T, A). "
                "To fix a size or a scalar, put its value in the expressions."
            )
        facts.append(fact)
    return tuple(facts)


def as_matrix(expr: Expr, like: Expr) -> Expr:
    """0 stands for a zero matrix of any shape, and any other scalar for a 1 × 1 matrix."""
    if expr.is_Matrix:
        return expr
    if expr == 0:
        return ZeroMatrix(*(like.shape if like.is_Matrix else (1, 1)))
    return Identity(1) if expr == 1 else MatMul(expr, Identity(1))


def alike(a: Expr, b: Expr) -> Equation:
    """The two as matrices of one shape."""
    check_names([a, b])
    left, right = as_matrix(a, b), as_matrix(b, a)
    if not same_sizes(left.shape, right.shape):
        flipped = same_sizes(left.shape, right.shape[::-1])
        raise DerivationError(
            f"The shapes differ: {plain(a)} is {plain_shape(left)}, "
            f"but {plain(b)} is {plain_shape(right)}." + " Is a transpose missing?" * flipped
        )
    return Equation(left, right)


def same_sizes(some: Iterable[Expr], others: Iterable[Expr]) -> bool:
    return all(sympy.expand(a - b) == 0 for a, b in zip(some, others, strict=True))


def check_names(expressions: Iterable[Expr]) -> None:
    symbols = {symbol for expr in expressions for symbol in expr.atoms(sympy.Symbol, MatrixSymbol)}
    for name, following in pairwise(sorted(plain_name(symbol.name) for symbol in symbols)):
        if name == following:
            raise DerivationError(
                f"Two different symbols are both called {name}: their shapes, spellings or "
                f"assumptions differ. Define {name} once, then rebuild everything that uses it."
            )


def check_shapes(expr: Expr) -> None:
    """SymPy checks shapes only when the sizes are numbers."""
    if not expr.is_Matrix:
        if expr.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
            raise DerivationError("A scalar is infinite or undefined. Is there a division by zero?")
        if expr.has(sympy.MatrixExpr, AppliedUndef) or not expr.is_commutative:
            raise DerivationError(
                f"Cannot check the scalar {expr}. Use {SUPPORTED}, with numbers and Symbols as "
                "factors. A 1 × 1 product such as y.T * y needs no [0, 0]."
            )
    elif isinstance(expr, MatAdd | Group | MatMul | Transpose | MatPow):
        for part in expr.args:
            check_shapes(part)
        check_operation(expr)
    elif not isinstance(expr, MatrixSymbol | Identity | ZeroMatrix):
        raise DerivationError(f"Cannot check a {type(expr).__name__}. Use {SUPPORTED}.")


def check_operation(expr: Expr) -> None:
    def described(matrix: Expr) -> str:
        return f"{plain(matrix)}, which is {plain_shape(matrix)}"

    if isinstance(expr, MatAdd | Group):
        for a, b in pairwise(expr.args):
            if not same_sizes(a.shape, b.shape):
                raise DerivationError(
                    f"Cannot add {described(a)}, to {described(b)}. "
                    "The terms of a sum must have the same shape."
                )
    elif isinstance(expr, MatMul):
        for a, b in pairwise(split_product(expr)[1]):
            if not same_sizes([a.cols], [b.rows]):
                raise DerivationError(
                    f"Cannot multiply {described(a)}, by {described(b)}. The first needs as many "
                    "columns as the second has rows. Check the order and the transposes."
                )
    elif isinstance(expr, MatPow):
        if not expr.exp.is_Integer:
            raise DerivationError(f"Cannot check the power {expr.exp}. Use {SUPPORTED}.")
        if not same_sizes([expr.base.rows], [expr.base.cols]):
            raise DerivationError(
                f"Only a square matrix has {'an inverse' if expr.exp < 0 else 'powers'}, "
                f"and {plain(expr.base)} is {plain_shape(expr.base)}."
            )
