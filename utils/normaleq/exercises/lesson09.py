"""Gradient descent and scale."""

from typing import Any

import numpy as np

from ..inputs import Array
from .conventions import other_functions, other_values, rows_of_first
from .examples import systems
from .feedback import Exercise, Feedback, not_quite
from .functions import Function
from .kinds import Selection, Value
from .lesson03 import gradient
from .typed import Formula

STEPS = [
    (X, y, theta, rate) for (X, y, theta), rate in zip(systems(), [0.1, 0.05, 0.02], strict=True)
]
SUMS = [(X.T @ X, X.T @ y, y @ y, len(y)) for X, y, _ in systems()]
UPHILL = "That goes uphill. The gradient points up, so subtract it."
IN_TURN = "Each entry of θ moves before the next slope is measured. Measure them all first."
BEST_RATE = Formula(
    "λ_min, λ_max: positive",
    "2 / (λ_min + λ_max)",
    "It is one over the mean of the two eigenvalues, and always under the limit.",
    [
        ("2 / λ_max", "That is the limit, where the steep part never shrinks."),
        ("1 / λ_max", "That is best for the steep part alone. The valley wants more."),
        ("1 / λ_min", "That is best for the valley alone. The steep part may diverge."),
        ("1 / (λ_min + λ_max)", "Nearly. Each of the two factors brings its own 1."),
    ],
)


def best_rate(answer: Any) -> Feedback:
    if isinstance(answer, list):
        return not_quite("`sp.solve` returns a list of solutions. Pick yours out with `[0]`.")
    return BEST_RATE(answer)


def step(times: int, X: Array, y: Array, theta: Array, rate: float) -> Array:
    return theta - times * rate * gradient(X, y, theta)


def entry_by_entry(X: Array, y: Array, theta: Array, rate: float) -> Array:
    for j in range(len(theta)):
        theta[j] -= rate * X[:, j] @ (X @ theta - y)
    return theta


def explained(XtX: Array, Xty: Array) -> float:
    """‖ŷ‖², from the sums."""
    return float(np.linalg.solve(XtX, Xty) @ Xty)


EXERCISES: dict[str, Exercise] = {
    "one_step_by_hand": Value(
        (2.3, 0.7),
        "The line was too low on the whole, so the step raises both parameters.",
        [
            ((1.7, -0.7), UPHILL),
            *other_values(lambda k: (2 + 0.3 * k, 0.7 * k), 3, is_gradient=True),
            ((0.3, 0.7), "That is the step itself. Add it to the θ that you started from."),
            ((-1, -7 / 3), "That is the gradient. Now subtract α times it from θ."),
            ((3, 7 / 3), "That is a step with α = 1. Multiply the gradient by 0.3 first."),
            ((2.3, 0.61), IN_TURN),
        ],
        tolerance=5e-3,
    ),
    "rate_limit": Value(
        0.5,
        "λmax is 20² / 100 = 4, and the limit is 2 / 4.",
        [
            (2 / 20, "That is 2 / σmax. The eigenvalues of XᵀX/m are σ² / m."),
            (2 / 400, "That uses the eigenvalue of XᵀX. The Hessian is XᵀX/m."),
            (10, "The singular value must be squared: the eigenvalues are σ² / m."),
            (8, "That uses the flattest direction. The steepest is the first to diverge."),
            (0.25, "That is the safe rate, 1 / λmax. Descent still converges above it."),
            (4, "That is λmax. The limit is 2 / λmax."),
        ],
    ),
    "descent_claims": Selection(
        "acd",
        "Rows are cheap, a level cost can be a long valley, and only X sets the limit.",
        {
            "a": "XᵀX is only 21 × 21, and it is a sum over the rows. Must they all be in memory?",
            "b": "That is true: below the limit, no step raises the cost.",
            "c": "The six houses in square feet seemed to stop, too. Were they at the bottom?",
            "d": "The limit comes from XᵀX/m, and the targets are not in that.",
            "e": "That is true: a larger column makes the bowl steeper, and lowers the limit.",
        },
    ),
    "mend_the_step": Function(
        lambda X, y, theta, rate: theta - rate * X.T @ (X @ theta - y) / len(y),
        STEPS,
        "The gradient is an average, and all of it is measured before θ moves.",
        [
            (entry_by_entry, "Both mistakes are still there. Start with the factor that is lost."),
            (lambda X, y, theta, rate: entry_by_entry(X, y, theta, rate / len(y)), IN_TURN),
            *other_functions(step, rows_of_first, is_gradient=True),
            (lambda X, y, theta, rate: theta + rate * X.T @ (X @ theta - y) / len(y), UPHILL),
        ],
    ),
    "best_rate": best_rate,
    "cost_from_sums": Function(
        lambda XtX, Xty, yty, m: (yty - explained(XtX, Xty)) / (2 * m),
        SUMS,
        "The sums hold the cost as well as the fit, so one pass gives both.",
        [
            *other_functions(
                lambda k, XtX, Xty, yty, m: k * (yty - explained(XtX, Xty)) / (2 * m),
                lambda *sums: sums[-1],
                is_gradient=False,
            ),
            (
                lambda XtX, Xty, yty, m: yty / (2 * m),
                "That is the cost at θ = 0. If you multiplied out, there are two cross terms.",
            ),
            (
                lambda XtX, Xty, yty, m: (yty - 2 * explained(XtX, Xty)) / (2 * m),
                "The term θᵀXᵀXθ is missing.",
            ),
        ],
    ),
}
