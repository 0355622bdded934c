"""How each operation changes when the variable makes a small move."""

import sympy
from sympy import Expr, MatAdd, MatMul, MatPow, ZeroMatrix

from ..errors import DerivationError
from .indices import unused_index
from .operations import Entry, IndexSum, operands
from .statements import reciprocal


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
    if isinstance(expr, sympy.exp):
        raise DerivationError("The checker differentiates an exp only once its log is taken.")
    if isinstance(expr, sympy.log):
        return d(expr.args[0]) * reciprocal(expr.args[0])
    if isinstance(expr, IndexSum) and move.has(over := expr.args[1]):
        # In ∂/∂θⱼ of a sum over j, the two are different indices.
        return d(expr.xreplace({over: unused_index(expr, move)}))
    if isinstance(expr, Entry | IndexSum):
        return expr.func(d(expr.args[0]), *expr.args[1:])
    return expr.func(*map(d, operands(expr)))  # The rest are linear: sums, transposes, traces, …
