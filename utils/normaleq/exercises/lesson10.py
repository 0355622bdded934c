"""Outliers and curves."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from ..inputs import Array
from .examples import least_squares, systems, with_ones
from .feedback import Exercise
from .functions import Function
from .kinds import Choice, Selection, Value
from .typed import Formula

POSITIVE_PAIRS = [
    (np.array([1.0, 2.0, 4.0]), np.array([3.0, 12.0, 48.0])),
    (np.array([0.5, 1.0, 3.0, 7.0, 20.0]), np.array([9.0, 5.0, 3.5, 1.8, 1.3])),
]
# The counts are odd, so that the median square and the median distance pick the same line.
PAIRS_WITH_OUTLIERS = [
    (np.array([0.0, 1.0, 2.0, 3.0, 20.0]), np.array([1.0, 3.3, 5.0, 7.8, 0.0])),
    (np.array([1.0, 1, 2, 4, 7, 30, 31]), np.array([9.3, 8.1, 7.7, 5.2, 2.9, 40, 43])),
    (np.array([9.0, 9, 6, 4, 3, 1, 0]), np.array([30.0, 2.2, 4.1, 6.3, 6.6, 9.4, -20])),
]


def weighted(X: Array, y: Array, weights: Array) -> Array:
    roots = np.sqrt(weights)
    return least_squares(roots[:, None] * X, roots * y)


def power_law(x: Array, y: Array, log: Callable[[Array], Array] = np.log) -> Array:
    bias, slope = least_squares(with_ones(log(x)), log(y))
    return np.array([np.exp(bias), slope])


def best_of_pairs(x: Array, y: Array, score: Callable[[Array], Any] = np.median) -> Array:
    X = with_ones(x)
    pairs = ([i, j] for i, j in combinations(range(len(x)), 2) if x[i] != x[j])
    lines = (least_squares(X[pair], y[pair]) for pair in pairs)
    return min(lines, key=lambda theta: score(abs(y - X @ theta)))


EXERCISES: dict[str, Exercise] = {
    "hidden_slip": Value(
        0.3,
        "The line follows the point for 9.7 of the 10, so the residual hides the slip.",
        [
            (10, "That would be so if the line stood still. It follows the point."),
            (9.7, "That is how far the prediction rises. The residual gets the rest of the 10."),
            (0.97, "That is the leverage. What share of the 10 does it leave to the residual?"),
            (0.03, "That is the share that the residual gets. The slip was 10."),
            (2.8, "The leverage has two terms. You have left out 1/m."),
        ],
    ),
    "outlier_advice": Choice(
        "c",
        "A point with high leverage pulls the line to itself, and so keeps its residual small.",
        {
            "a": "That is sound: H is made from X alone.",
            "b": "That is sound: with a residual of zero, leaving the point out changes nothing.",
            "d": "That is sound: the giants' Cook's distances were all below 0.5.",
        },
    ),
    "linear_in_theta": Selection(
        "abe",
        "Each θ multiplies a column that can be computed before the fit.",
        {
            "a": "The columns 1, √x and 1/x can all be computed from the data.",
            "b": "The product x₁x₂ is one more column, and θ₃ only multiplies it.",
            "c": "θ₂ is inside the exponential, so you can't fill in that column without it.",
            "d": "θ₂ is inside the sine, so you can't fill in that column without it.",
            "e": "There is no θ inside the sine or the cosine. They are two known columns.",
        },
    ),
    "mend_the_weights": Function(
        weighted,
        [(X, y, 1 / np.arange(1, len(y) + 1)) for X, y, _ in systems()],
        "A row multiplied by √w has its squared residual multiplied by w.",
        [
            (
                lambda X, y, weights: weighted(X, y, weights**2),
                "Multiplying a row by w multiplies its squared residual by w², not by w.",
            ),
            (lambda X, y, weights: least_squares(X, y), "The weights have had no effect."),
            (
                lambda X, y, weights: least_squares(np.sqrt(weights)[:, None] * X, y),
                "You have scaled the rows of X. Scale y in the same way.",
            ),
            (
                lambda X, y, weights: weighted(X, y, np.sqrt(weights)),
                "The square root is for the rows that go to `lstsq`. XᵀWX takes w itself.",
            ),
        ],
    ),
    "weighted_hat_matrix": Formula(
        "X: m x (n+1); W: m x m",
        "X(X'WX)⁻¹X'W",
        "Its diagonal holds the leverages of the weighted fit.",
        [
            ("X(X'X)⁻¹X'", "That is the hat matrix with no weights."),
            ("X(X'WX)⁻¹X'", "The right side, XᵀWy, has a W in it too."),
            ("X(X'X)⁻¹X'W", "The left side, XᵀWXθ, has a W in it too."),
            ("(X'WX)⁻¹X'W", "That turns y into θ. One more factor turns θ into ŷ."),
        ],
        given=["W' = W"],
    ),
    "power_law": Function(
        power_law,
        POSITIVE_PAIRS,
        "A power law is a straight line between log x and log y.",
        [
            (
                lambda x, y: least_squares(with_ones(np.log(x)), np.log(y)),
                "The bias is log a. Undo the logarithm to get a.",
            ),
            (lambda x, y: power_law(x, y)[::-1], "Return a first, and then b."),
            (lambda x, y: power_law(np.exp(x), y), "That fits a·exp(bx). Take the log of x too."),
            (lambda x, y: power_law(x, np.exp(y)), "Take the log of y as well as of x."),
            (
                lambda x, y: power_law(x, y, np.log10),
                "`np.exp` undoes `np.log`. To undo `np.log10`, raise 10 to the power.",
            ),
        ],
    ),
    "least_median_line": Function(
        best_of_pairs,
        PAIRS_WITH_OUTLIERS,
        "The median ignores the worse half of the points, however much leverage they have.",
        [
            (
                lambda x, y: best_of_pairs(x, y, np.mean),
                "A mean still listens to every point. Score each line by the median.",
            ),
            (lambda x, y: best_of_pairs(x, y)[::-1], "Return the bias first, and then the slope."),
            (
                lambda x, y: least_squares(with_ones(x), y),
                "That is the least squares line. Try the line through each pair of points.",
            ),
        ],
    ),
}
