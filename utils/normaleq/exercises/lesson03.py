"""The derivation."""

from typing import Any

import numpy as np
from sympy import Eq, MatrixSymbol

from .algebra import Expression
from .examples import systems
from .feedback import Feedback, correct, not_quite
from .kinds import Choice, Exercise, Function, Value
from .lesson01 import STAR
from .matching import as_floats, brief
from .symbols import X, m, theta, y

W = MatrixSymbol("W", m, m)

LOST_M = "The factor 1/m is lost. It is part of J, so it stays in ∇J."
DOWNHILL = "That is −∇J, which points downhill. The errors are Xθ − y, in that order."
EXTRA_HALF = "The ½ should be gone: differentiating a square brings down a 2 that cancels it."


def break_the_rule(answer: Any) -> Feedback:
    A = as_floats(answer)
    if A is None or A.shape != (2, 2) or not np.isfinite(A).all():
        return not_quite("Give two rows of two numbers, such as `[[1, 0], [0, 1]]`.")
    if A[0, 1] == A[1, 0]:
        return not_quite("That matrix is symmetric, so A + Aᵀ = 2A and the rule happens to hold.")
    true, false = (A + A.T)[:, 0], 2 * A[:, 0]
    return correct(f"At θ = (1, 0) the gradient is `{brief(true)}`, but 2Aθ is `{brief(false)}`.")


EXERCISES: dict[str, Exercise] = {
    "gradient_by_hand": Value(
        (-1, -5 / 3),
        "Both slopes are negative, so the minimum lies at a higher line than this one.",
        [((-3, -5), LOST_M), ((1, 5 / 3), DOWNHILL), ((-1 / 2, -5 / 6), EXTRA_HALF)],
        tolerance=5e-3,
    ),
    "mend_the_equation": Expression(
        Eq(X.T * X * theta, X.T * y),
        "Both sides are columns of n + 1 numbers, and the targets have their say.",
        [
            (
                Eq(X.T * X * theta, X.T * theta, evaluate=False),
                "That is the write-up's version. What should Xᵀ multiply on the right?",
            ),
            (
                Eq(theta, (X.T * X).inv() * X.T * y),
                "That is the closed form. Give the equation as it is before the inverse is taken.",
            ),
            (Eq(X * theta, y), "That asks for a line through every point, which seldom exists."),
        ],
    ),
    "gradient": Function(
        lambda X, y, theta: X.T @ (X @ theta - y) / len(y),
        systems(),
        "With the 1/m, it agrees with finite differences.",
        [
            (lambda X, y, theta: X.T @ (X @ theta - y), LOST_M),
            (lambda X, y, theta: X.T @ (y - X @ theta) / len(y), DOWNHILL),
            (lambda X, y, theta: X.T @ (X @ theta - y) / (2 * len(y)), EXTRA_HALF),
            (
                lambda X, y, theta: 2 * X.T @ (X @ theta - y) / len(y),
                "That is the gradient of the mean squared error. J is half of that.",
            ),
            (
                lambda X, y, theta: X.T @ (X @ theta - y) / len(theta),
                "You divide by the number of parameters. m is the number of examples, `len(y)`.",
            ),
            (
                lambda X, y, theta: X.T @ (X @ theta - y) / 3,
                "You divide by 3 every time. Take m from the data: `len(y)`.",
            ),
            (lambda X, y, theta: X.T * (X @ theta - y) / len(y), STAR),
            (lambda X, y, theta: X.T * (X * theta - y) / len(y), STAR),
        ],
    ),
    "break_the_rule": break_the_rule,
    "cancel_the_inverse": Choice(
        "c",
        "X is 100 × 3. Only a square matrix can have an inverse.",
        {
            "a": "That is the normal equation, and it holds at every minimum.",
            "b": "That is fine: XᵀX is 3 × 3, and we are told that it has an inverse.",
            "d": "That is wrong, but it is not the first wrong line. Where does X⁻¹ come in?",
        },
    ),
    "weighted_gradient": Expression(
        X.T * W * (X * theta - y) / m,
        "Each error is weighted before it meets the columns of X. With W = I it is our ∇J.",
        [
            (X.T * W * (X * theta - y), LOST_M),
            (X.T * W * (X * theta - y) / (2 * m), EXTRA_HALF),
            (X.T * W * (y - X * theta) / m, DOWNHILL),
            (X.T * (X * theta - y) / m, "That is the gradient without weights. Where is W?"),
            (
                (X.T * W * X * theta - X.T * y) / m,
                "W is in the cross terms too: they are −2yᵀWXθ.",
            ),
        ],
        given=[Eq(W.T, W)],
    ),
}
