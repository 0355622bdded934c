"""Turn what a learner typed into statements whose shapes are known to fit."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import isfinite, ulp
from numbers import Real
from operator import is_
from typing import Any, NamedTuple, TypeAlias

import sympy
from sympy import (
    DiagMatrix,
    Expr,
    Identity,
    Inverse,
    MatAdd,
    MatMul,
    MatPow,
    MatrixExpr,
    MatrixSymbol,
    OneMatrix,
    Trace,
    Transpose,
    ZeroMatrix,
)
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom

from .errors import DerivationError
from .grouping import Group, Typed, unwrapped
from .parts import Beside, ExampleSum, OfExample
from .writing import plain, plain_name, plain_shape, split_product

SUPPORTED = "sums, products, transposes, inverses, whole powers, traces and logs of MatrixSymbols"
OPERATIONS = (MatAdd, Group, MatMul, Transpose, MatPow, DiagMatrix, Beside, OfExample, ExampleSum)


class Equation(NamedTuple):
    """Two sides. Unlike SymPy's Eq it never collapses to True or False."""

    left: Expr
    right: Expr

    def __str__(self) -> str:
        return f"{plain(self.left)} = {plain(self.right)}"


Statement: TypeAlias = Expr | Equation


def read(typed: Any) -> Statement:
    """An expression or an equation. A scalar is left as it is, for `alike` to give a shape."""
    if isinstance(typed, bool):
        raise DerivationError(
            "This is True or False. Write an equation as Eq(left, right), not ==."
        )
    if isinstance(typed, BooleanAtom):
        cause = "its two sides were already the same" if typed else "its sides differ in shape"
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
            f"but this is {kind}." + " Read text with a Notation." * isinstance(typed, str)
        )
    expr = in_our_terms(typed)
    check_names([expr])
    check_shapes(expr)
    return expr


def in_our_terms(expr: Any) -> Any:
    """Floats as fractions, block matrices as rows of blocks, and quotients as inverses."""
    if isinstance(expr, sympy.Float):
        return as_fraction(expr)
    if isinstance(expr, sympy.BlockMatrix):
        rows = [Beside(*map(in_our_terms, row)) for row in expr.blocks.tolist()]
        return rows[0] if len(rows) == 1 else Transpose(Beside(*map(Transpose, rows)))
    parts = tuple(map(in_our_terms, expr.args))
    if expr.is_Pow and expr.exp.is_Integer and expr.exp < 0 and expr.has(MatrixExpr):
        return reciprocal(parts[0]) ** -expr.exp
    return expr if all(map(is_, parts, expr.args)) else expr.func(*parts)


def as_fraction(number: sympy.Float) -> Expr:
    """What a float was meant for: 1/5860, or 3/10 for 0.1 + 0.2, but not 1 for 1 + 1e-15."""
    value = float(number)
    if number._prec > 53 or not isfinite(value) or (number and not value):
        return sympy.Rational(str(number))
    written = Fraction(repr(value))
    if len(Decimal(repr(value)).normalize().as_tuple().digits) <= 12:
        return sympy.Rational(written)
    for limit in (10**digits for digits in range(13)):
        near = Fraction(value).limit_denominator(limit)
        if abs(near.numerator) * near.denominator < 1e13 and abs(near - value) <= 2 * ulp(value):
            return sympy.Rational(near)
    return sympy.Rational(written)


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
    if isinstance(expr, Typed) and expr.look and expr.look.text() == "0" and like.is_Matrix:
        return Typed.of(ZeroMatrix(*like.shape), expr.look)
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
    return Trace(Inverse(as_matrix(scalar, scalar))) if scalar.has(MatrixExpr) else 1 / scalar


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
    return all(a == b or sympy.expand(a - b) == 0 for a, b in zip(some, others, strict=True))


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
        if not expr.has(MatrixExpr, AppliedUndef) and expr.is_commutative:
            return
        is_power = expr.is_Pow and expr.exp.is_Integer
        if not (is_power or isinstance(expr, sympy.Add | sympy.Mul | Trace | sympy.log)):
            raise DerivationError(
                f"Cannot check the scalar {expr}, a {type(expr).__name__}. Use {SUPPORTED}. "
                "A 1 × 1 product such as y.T * y needs no [0, 0]."
            )
    elif isinstance(expr, MatrixSymbol | Identity | ZeroMatrix | OneMatrix):
        return
    elif not isinstance(expr, OPERATIONS):
        raise DerivationError(f"Cannot check a {type(expr).__name__}. Use {SUPPORTED}.")
    for part in expr.args:
        check_shapes(part)
    check_operation(expr)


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
    elif isinstance(expr, Beside) and not all(same_sizes([b.rows], [expr.rows]) for b in expr.args):
        raise DerivationError("Blocks side by side must have the same number of rows.")
    elif isinstance(expr, Trace) and not same_sizes([expr.arg.rows], [expr.arg.cols]):
        raise DerivationError(f"Only a square matrix has a trace, and not {described(expr.arg)}.")
    elif isinstance(expr, DiagMatrix) and 1 not in expr.args[0].shape:
        raise DerivationError(f"diag takes a column, and not {described(expr.args[0])}.")
    elif isinstance(expr, MatPow):
        if not expr.exp.is_Integer:
            raise DerivationError(f"Cannot check the power {expr.exp}. Use {SUPPORTED}.")
        if not same_sizes([expr.base.rows], [expr.base.cols]):
            raise DerivationError(
                f"Only a square matrix has {'an inverse' if expr.exp < 0 else 'powers'}, "
                f"and {plain(expr.base)} is {plain_shape(expr.base)}, which is not square."
            )
