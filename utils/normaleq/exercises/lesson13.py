"""Why least squares."""

import numpy as np

from ..inputs import Array
from .examples import least_squares
from .feedback import Exercise
from .functions import Function
from .kinds import Selection, Value
from .typed import Chain

LETTERS = "X: m x (n+1); y, r, z, u: m; θ, a: n+1; γ: scalar; σ: positive"
TABLE = np.array(
    [
        [1.0, 1, 5, 2, 0],
        [1, 2, 1, 7, 1],
        [1, 4, 4, 1, 1],
        [1, 5, 0, 8, 0],
        [1, 7, 3, 2, 1],
        [1, 8, 9, 8, 0],
        [1, 9, 2, 1, 0],
        [1, 3, 6, 5, 1],
        [1, 6, 7, 4, 0],
    ]
)
TARGETS = np.array([8.0, 2, 11, 7, 9, 23, 16, 12, 13])
NESTED = [
    (TABLE[:m, :small], TABLE[:m, :large], TARGETS[:m])
    for m, small, large in [(9, 2, 4), (7, 1, 2), (9, 2, 5), (8, 3, 4)]
]


def rss(X: Array, y: Array) -> float:
    r = y - X @ least_squares(X, y)
    return float(r @ r)


def fall(small: Array, large: Array, y: Array) -> float:
    return (rss(small, y) - rss(large, y)) / (large.shape[1] - small.shape[1])


def noise(X: Array, y: Array) -> float:
    return rss(X, y) / (X.shape[0] - X.shape[1])


EXERCISES: dict[str, Exercise] = {
    "regression_to_the_mean": Value(
        62.8,
        "Going there and back multiplies by the correlation twice: neither line undoes the other.",
        [
            (58, "That is the first prediction. Now use it to predict back."),
            (50, "Predicting back is a fit of its own, and it also leans towards the mean."),
            (70, "That is the mean. The correlation is not 0, so some of the gap remains."),
            (63, "That is close. Keep the decimal place."),
            (7.2, "That is the distance from the mean. Give the mark."),
        ],
        tolerance=0.001,
    ),
    "likeliest_noise": Chain(
        LETTERS,
        "ℓ = Σ (−log(σ) − (y⁽ⁱ⁾ − θ'x⁽ⁱ⁾)² / 2σ²)",
        "∂ℓ/∂σ = −m/σ + ‖r‖² / σ³",
        "It is zero at σ² = RSS / m, which section 4 showed to be too small on average.",
        given=("r = y − Xθ",),
        wrt="σ",
    ),
    "when_ridge_loses": Value(
        (936 / 210) ** 0.5,
        "Ridge pays off only while the true slope is small beside the noise.",
        [
            (936 / 210, "That is the square of the slope. Take its root."),
            (-((936 / 210) ** 0.5), "That works too, by symmetry. Give the positive one."),
            (
                (6 / 7) ** 0.5 * 62 / 20,
                "Ridge has a variance of its own, as well as its bias. Add the two parts.",
            ),
        ],
        tolerance=0.01,
    ),
    "left_out_feature": Chain(
        LETTERS,
        "(X'X)⁻¹X'y",
        "θ + γa",
        "A feature that is left out lends its coefficient to those that can predict it.",
        given=("y = Xθ + γz + r", "X'r = 0", "z = Xa + u", "X'u = 0"),
        fewest=3,
    ),
    "f_statistic": Function(
        lambda small, large, y: fall(small, large, y) / noise(large, y),
        NESTED,
        "F sets the fall for each added column beside the larger fit's estimate of σ².",
        [
            (
                lambda small, large, y: (rss(small, y) - rss(large, y)) / noise(large, y),
                "That is right for one added column. Divide the fall by how many were added.",
            ),
            (
                lambda small, large, y: fall(small, large, y) / noise(small, y),
                "Estimate σ² from the larger fit. The smaller one's residuals may hold signal.",
            ),
            (
                lambda small, large, y: fall(small, large, y) / (rss(large, y) / len(y)),
                "Divide the RSS by its degrees of freedom, and not by m.",
            ),
            (
                lambda small, large, y: fall(small, large, y) / rss(large, y),
                "The denominator is s²: the larger fit's RSS over its degrees of freedom.",
            ),
            (
                lambda small, large, y: -fall(small, large, y) / noise(large, y),
                "F is never negative. The smaller fit has the larger RSS.",
            ),
        ],
    ),
    "reading_a_p_value": Selection(
        "acd",
        "A p-value supposes that the coefficient is 0, and says how rare such data would then be.",
        {
            "a": "A p-value supposes that there is no effect. Can it say how likely that is?",
            "b": "That is just what a p-value means, so it is not a mistake.",
            "c": "A large p-value may only mean too few examples. Is an effect ruled out?",
            "d": "A p-value depends on the standard error as well as on the coefficient.",
            "e": "One in 20 falls below 0.05 by luck, so that is right.",
        },
    ),
}
