"""The cost function."""

import numpy as np
from sympy import MatrixSymbol

from ..inputs import Array
from .algebra import Expression
from .examples import systems
from .kinds import Choice, Exercise, Function, Value
from .lesson01 import BROADCAST, STAR
from .symbols import m

r = MatrixSymbol("r", m, 1)

SUM = "That is the sum of the squares. J divides it by 2m."
MSE = "That is the mean squared error. J is half of it."
NO_MEAN = "The 1/m is missing: J is half the mean of the squares, not half their sum."


def squares(X: Array, y: Array, theta: Array) -> float:
    return float(np.sum((X @ theta - y.ravel()) ** 2))


EXERCISES: dict[str, Exercise] = {
    "cost_by_hand": Value(
        11 / 6,
        "The squares are 1, 9 and 1. This line costs more than the best, whose J is 1.",
        [
            (11, SUM),
            (11 / 3, MSE),
            (11 / 2, NO_MEAN),
            (9 / 6, "You added the residuals and then squared. Square each one first."),
            (5 / 6, "You added the sizes of the residuals. Square them."),
        ],
        tolerance=5e-3,
    ),
    "cost_in_dollars": Value(
        1e6,
        "J is in the target's units, squared. Compare costs only when the units are the same.",
        [
            (1000, "Each residual grows by that factor. But J is made of their squares."),
            (1, "The line is as good as before, but its misses are now counted in dollars."),
            (1e-6, "The other way round: a miss of 20 thousand becomes a miss of 20,000."),
        ],
    ),
    "solve_cost_zero": Choice(
        "c",
        "J = 0 needs a line through every point. We minimise J, and its least is seldom 0.",
        {
            "a": "That is the definition: each target minus its prediction.",
            "b": "That is true: no square is negative. Does it follow that J can reach 0?",
            "d": "That is true: a positive factor changes the height of the bowl, not its place.",
        },
    ),
    "cost": Function(
        lambda X, y, theta: squares(X, y, theta) / (2 * len(y)),
        systems(column_y=True),
        "That is J, for any number of examples and features.",
        [
            (squares, SUM),
            (lambda X, y, theta: squares(X, y, theta) / len(y), MSE),
            (lambda X, y, theta: squares(X, y, theta) / 2, NO_MEAN),
            (
                lambda X, y, theta: squares(X, y, theta) / 2 * len(y),
                "`/ 2 * m` divides by 2 and then multiplies by m. Write `/ (2 * m)`.",
            ),
            (
                lambda X, y, theta: squares(X, y, theta) / 6,
                "You divide by 6 every time. Take m from the data: `len(y)`.",
            ),
            (lambda X, y, theta: np.sum((X @ theta - y) ** 2) / (2 * len(y)), BROADCAST),
            (lambda X, y, theta: np.mean((X @ theta - y) ** 2) / 2, BROADCAST),
            (lambda X, y, theta: (X @ theta - y) @ (X @ theta - y) / (2 * len(y)), BROADCAST),
            (lambda X, y, theta: np.sum((X * theta - y.ravel()) ** 2) / (2 * len(y)), STAR),
            (
                lambda X, y, theta: np.sum(X @ theta - y.ravel()) ** 2 / (2 * len(y)),
                "You add the errors and then square, so they cancel. Square each one first.",
            ),
        ],
    ),
    "mean_squared_error": Expression(
        r.T * r / m,
        "A vector's inner product with itself is its sum of squares.",
        [
            (r.T * r / (2 * m), "That is J. The mean squared error has no half."),
            (r.T * r, "That is the sum of the squares. Divide by m for their mean."),
            (r * r.T / m, "A column times a row is m × m. Put the row first."),
        ],
    ),
    "best_single_number": Value(
        (4, 2),
        "Squares choose the mean, and distances choose the median.",
        [
            ((2, 4), "The other way round. Which score fears the far-off 14 more?"),
            ((4, 4), "4 is right for squares. For distances, compare c = 4 with c = 3."),
            ((2, 2), "2 is right for distances. For squares, compare c = 2 with c = 3."),
        ],
        tolerance=0.02,
    ),
}
