"""Check a claimed gradient against the change that a small move in θ makes."""

from collections.abc import Sequence
from typing import Any

import sympy
from sympy import Expr, MatAdd, MatMul, MatPow, Matrix, MatrixSymbol, Transpose, ZeroMatrix

from .errors import DerivationError
from .examples import Example, evaluate
from .facts import Facts
from .notation import plain, plain_shape
from .reading import Equation, as_matrix, same_sizes
from .verdicts import Verdict, decide

MOVE = "a small move"  # a name that no learner's symbol will have


def derivative_shape(of: Expr, theta: Any) -> Expr:
    """A zero of the shape that the gradient of a 1 × 1, or the Jacobian of a column, has."""
    if not isinstance(theta, MatrixSymbol) or theta.cols != 1:
        raise DerivationError("The first argument of gradient must be a column MatrixSymbol.")
    if of.cols != 1:
        raise DerivationError(
            f"Only a 1 × 1 line or a column can be differentiated, and {plain(of)} is "
            f"{plain_shape(of)}."
        )
    return ZeroMatrix(theta.rows, 1) if of.rows == 1 else ZeroMatrix(of.rows, theta.rows)


def is_derivative(
    claimed: Expr, of: Expr, theta: Expr, given: Sequence[Equation], written: Sequence[Expr]
) -> Verdict:
    shape = derivative_shape(of, theta)
    claimed = as_matrix(claimed, shape)
    if not same_sizes(claimed.shape, shape.shape):
        flipped = same_sizes(claimed.shape, shape.shape[::-1])
        raise DerivationError(
            f"The {'gradient' if of.rows == 1 else 'Jacobian'} is {plain_shape(shape)}, but "
            f"{plain(claimed)} is {plain_shape(claimed)}." + " Is a transpose missing?" * flipped
        )
    move = MatrixSymbol(MOVE, *theta.shape)
    facts = Facts(given, [*written, of, claimed, theta, move])
    if theta in facts.definitions or any(s.has(theta) for fact in facts.constraints for s in fact):
        raise DerivationError(
            f"A given pins {plain(theta)} down, but a gradient needs it free to move. "
            "Give the special value a symbol of its own, such as θ̂."
        )
    change = differential(facts.spelt_out(of), theta, move)

    def sides(example: Example) -> tuple[Matrix, Matrix]:
        units = sympy.eye(example[theta].rows)
        columns = [evaluate(change, example | {move: units[:, i]}) for i in range(units.cols)]
        jacobian = Matrix.hstack(*columns)
        return jacobian.T if of.rows == 1 else jacobian, evaluate(claimed, example)

    promised = MatMul(Transpose(claimed) if of.rows == 1 else claimed, move)
    verdict = decide(Equation(change, promised), facts, sides)
    if verdict.counterexample:
        del verdict.counterexample.values[MOVE]
    return verdict


def differential(expr: Expr, theta: Expr, move: Expr) -> Expr:
    """The part of expr(θ + move) − expr(θ) that is linear in the move."""
    if expr == theta:
        return move
    if not expr.has(theta) or (isinstance(expr, MatPow) and expr.exp == 0):
        return ZeroMatrix(*expr.shape)
    if isinstance(expr, Transpose):
        return Transpose(differential(expr.arg, theta, move))
    if isinstance(expr, MatPow):
        if expr.exp == -1:
            return MatMul(-1, expr, differential(expr.base, theta, move), expr)
        base = expr.base if expr.exp > 0 else MatPow(expr.base, -1)
        return differential(MatMul(*[base] * abs(int(expr.exp))), theta, move)
    if isinstance(expr, MatMul):
        return MatAdd(
            *(
                MatMul(*expr.args[:i], differential(factor, theta, move), *expr.args[i + 1 :])
                for i, factor in enumerate(expr.args)
                if factor.has(theta)
            )
        )
    return MatAdd(*(differential(term, theta, move) for term in expr.args))
