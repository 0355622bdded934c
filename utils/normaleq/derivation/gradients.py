"""Check a claimed derivative against the change that a small move in the variable makes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy
from sympy import Expr, MatAdd, MatMul, MatPow, MatrixSymbol, Symbol, Trace, Transpose, ZeroMatrix

from .errors import DerivationError
from .facts import Facts
from .parts import ExampleSum
from .reading import Equation, as_matrix, read_expression, reciprocal, same_sizes
from .slips import MOVE
from .values import Exact, Example, evaluate, identity
from .verdicts import Verdict, decide
from .writing import plain, plain_shape


def derivative_shape(of: Expr, theta: Any) -> Expr:
    """A zero of the derivative's shape. A gradient has the shape of its variable."""
    if isinstance(theta, Symbol):
        return ZeroMatrix(*of.shape)
    if not isinstance(theta, MatrixSymbol):
        raise DerivationError("The first argument of gradient must be a MatrixSymbol or a Symbol.")
    if of.shape == (1, 1):
        return ZeroMatrix(*theta.shape)
    if of.cols != 1 or theta.cols != 1:
        able = "a 1 × 1 line or a column" if theta.cols == 1 else "a 1 × 1 line"
        raise DerivationError(
            f"Only {able} can be differentiated with respect to {plain(theta)}, and {plain(of)} "
            f"is {plain_shape(of)}."
        )
    return ZeroMatrix(of.rows, theta.rows)


def derivative_kind(of: Expr, theta: Expr) -> str:
    return "derivative" if not theta.is_Matrix else "gradient" if of.rows == 1 else "Jacobian"


def is_derivative(
    claimed: Expr, of: Expr, theta: Expr, given: Sequence[Equation], written: Sequence[Expr]
) -> Verdict:
    shape, kind = derivative_shape(of, theta), derivative_kind(of, theta)
    claimed = as_matrix(claimed, shape)
    if not same_sizes(claimed.shape, shape.shape):
        flipped = same_sizes(claimed.shape, shape.shape[::-1])
        raise DerivationError(
            f"The {kind} is {plain_shape(shape)}, but {plain(claimed)} is {plain_shape(claimed)}."
            + " Is a transpose missing?" * flipped
        )
    move = MatrixSymbol(MOVE, *theta.shape) if theta.is_Matrix else sympy.S.One
    facts = Facts(given, [*written, of, claimed, theta, move])
    if any(size.has(theta) for size in facts.sizes):
        raise DerivationError(f"{plain(theta)} is a size, so it cannot move by a small amount.")
    if theta in facts.definitions or any(theta in symbols for symbols in facts.mentions.values()):
        raise DerivationError(
            f"A given pins {plain(theta)} down, but a gradient needs it free to move. "
            "Give the special value a symbol of its own, such as θ̂."
        )
    change = differential(facts.spelt_out(of), theta, move)
    if kind == "derivative":
        return decide(Equation(change, claimed), facts)

    def sides(example: Example) -> tuple[Exact, Exact]:
        units = (unit.reshape(example[theta].shape) for unit in identity(example[theta].size))
        jacobian = np.hstack([evaluate(change, example | {move: unit}) for unit in units])
        true = jacobian.reshape(example[theta].shape) if kind == "gradient" else jacobian
        return true, evaluate(claimed, example)

    promised = MatMul(claimed if kind == "Jacobian" else Transpose(claimed), move)
    if theta.cols != 1:
        promised = as_matrix(Trace(promised), change)
    return decide(Equation(change, promised), facts, sides)


def proved_gradient(of: Expr, theta: Expr, given: Sequence[Equation]) -> Expr | None:
    """SymPy's gradient, for a ∇ inside a line. It is used only if it can be proved."""
    try:
        full, zero = Facts(given, [of]).spelt_out(of), derivative_shape(of, theta)
        if not full.has(theta):
            return zero
        found = as_matrix(read_expression(full.doit().diff(theta)), zero)
        return found if is_derivative(found, of, theta, given, []).status == "proved" else None
    except (ValueError, TypeError, AttributeError, NotImplementedError):  # SymPy's ways to give up
        return None


def differential(expr: Expr, theta: Expr, move: Expr) -> Expr:
    """The part of expr(θ + move) − expr(θ) that is linear in the move."""

    def d(part: Expr) -> Expr:
        return differential(part, theta, move)

    if expr == theta:
        return move
    if not expr.has(theta) or (isinstance(expr, MatPow) and expr.exp == 0):
        return ZeroMatrix(*expr.shape) if expr.is_Matrix else sympy.S.Zero
    if not expr.is_Matrix and not expr.has(sympy.MatrixExpr):
        return expr.diff(theta)
    if isinstance(expr, MatPow):
        if expr.exp == -1:
            return MatMul(-1, expr, d(expr.base), expr)
        base = expr.base if expr.exp > 0 else MatPow(expr.base, -1)
        return d(MatMul(*[base] * abs(int(expr.exp))))
    if isinstance(expr, MatMul | sympy.Mul):
        parts = expr.args
        terms = [(*parts[:i], d(f), *parts[i + 1 :]) for i, f in enumerate(parts) if f.has(theta)]
        return (MatAdd if expr.is_Matrix else sympy.Add)(*(expr.func(*term) for term in terms))
    if isinstance(expr, sympy.Pow):
        return expr.exp * expr.base ** (expr.exp - 1) * d(expr.base)
    if isinstance(expr, sympy.log):
        return d(expr.args[0]) * reciprocal(expr.args[0])
    if isinstance(expr, ExampleSum):
        return ExampleSum(d(expr.args[0]), expr.args[1])
    return expr.func(*map(d, expr.args))  # All that is left is linear: sums, transposes, traces, …
