"""Evaluate an expression exactly, on arrays of whole numbers and fractions."""

import operator
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray
from sympy import (
    DiagMatrix,
    Expr,
    Identity,
    MatMul,
    MatPow,
    MatrixSymbol,
    OneMatrix,
    Trace,
    Transpose,
    ZeroMatrix,
)

from .parts import INDEX, Beside, ExampleSum, OfExample

Exact = NDArray[np.object_]
Example = dict[Expr, Any]  # a SymPy number for each size and scalar, and an array for each matrix


class SingularError(ArithmeticError):
    """These values leave an inverse, a quotient or a logarithm undefined."""


def evaluate(expr: Expr, example: Example) -> Exact:
    def value(part: Expr) -> Exact:
        return evaluate(part, example)

    if isinstance(expr, MatrixSymbol):
        return example[expr]
    if isinstance(expr, Identity):
        return identity(shape_in(expr, example)[0])
    if isinstance(expr, ZeroMatrix | OneMatrix):
        return np.full(shape_in(expr, example), int(isinstance(expr, OneMatrix)), dtype=object)
    if isinstance(expr, Transpose):
        return value(expr.arg).T
    if isinstance(expr, MatPow):
        base = inverse(value(expr.base)) if expr.exp < 0 else value(expr.base)
        return reduce(np.matmul, [base] * abs(int(expr.exp)) or [identity(len(base))])
    if isinstance(expr, MatMul):
        scalars = [exact(number(part, example)) for part in expr.args if not part.is_Matrix]
        matrices = [value(part) for part in expr.args if part.is_Matrix]
        return reduce(operator.mul, scalars, reduce(np.matmul, matrices))
    if isinstance(expr, DiagMatrix):
        return np.diag(value(expr.args[0]).ravel())
    if isinstance(expr, Beside):
        return np.hstack([value(block) for block in expr.args])
    if isinstance(expr, OfExample):
        return value(expr.args[0])[[example[INDEX]]].T
    if isinstance(expr, ExampleSum):
        term, count = expr.args
        indices = range(size_in(count, example))
        return reduce(np.add, (evaluate(term, example | {INDEX: i}) for i in indices))
    return reduce(np.add, map(value, expr.args))


def number(scalar: Expr, example: Example) -> Expr:
    if isinstance(scalar, Trace):
        return sympy.sympify(np.trace(evaluate(scalar.arg, example)))
    if not scalar.args:
        return example[scalar] if scalar.is_Symbol else scalar
    found = scalar.func(*(number(part, example) for part in scalar.args))
    if not found.is_Rational and found.has(sympy.zoo, sympy.nan):
        raise SingularError
    return found


def size_in(size: Expr, example: Example) -> int:
    """An example may also give a smaller size in place of a numeric one."""
    if size.is_Atom:
        return int(example.get(size, size))
    return int(size.xreplace({symbol: example[symbol] for symbol in size.free_symbols}))


def shape_in(matrix: Expr, example: Example) -> tuple[int, int]:
    return size_in(matrix.rows, example), size_in(matrix.cols, example)


def exact(value: Expr) -> int | Fraction | Expr:
    """Python's own numbers are much the faster. Only an irrational stays with SymPy."""
    if value.is_Rational:
        return int(value) if value.is_Integer else Fraction(int(value.p), int(value.q))
    return value


def is_zero(entry: Any) -> bool:
    if isinstance(entry, Expr) and not entry.is_Rational:
        return bool(abs(entry.evalf(80)) < 1e-60)
    return bool(entry == 0)


def all_zero(matrix: Exact) -> bool:
    return all(map(is_zero, matrix.flat))


def identity(size: int) -> Exact:
    return np.eye(size, dtype=int).astype(object)


def echelon(matrix: Exact) -> tuple[Exact, list[int]]:
    """The reduced row echelon form, and its pivot columns."""
    work = matrix.copy()
    pivots: list[int] = []
    for column in range(work.shape[1]):
        row = len(pivots)
        nonzero = [i for i, entry in enumerate(work[:, column]) if not is_zero(entry)]
        if (pivot := next((i for i in nonzero if i >= row), None)) is None:
            continue
        work[pivot] = work[pivot] * (Fraction(1) / work[pivot, column])
        for i in set(nonzero) - {pivot}:
            work[i] = work[i] - work[i, column] * work[pivot]
        work[[row, pivot]] = work[[pivot, row]]
        pivots.append(column)
    return work, pivots


def inverse(matrix: Exact) -> Exact:
    size = len(matrix)
    work, pivots = echelon(np.hstack([matrix, identity(size)]))
    if pivots[-1] >= size:
        raise SingularError
    return work[:, size:]
