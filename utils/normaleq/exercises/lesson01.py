"""Notation."""

import numpy as np

from .examples import samples, systems, with_ones
from .feedback import Exercise
from .functions import Function
from .kinds import Choice, Value
from .typed import Formula

NO_ONES = "`features` has no ones column, so it is one column short for `theta`. Add the ones."
STAR = "`*` multiplies entry by entry and adds nothing up. The matrix product is `@`."
BROADCAST = (
    "This works for a flat `y`. A `y` of shape (m, 1) broadcasts against the (m,) predictions and "
    "gives m × m differences. Use `y.ravel()` before you subtract."
)

EXERCISES: dict[str, Exercise] = {
    "shape_of_X": Value(
        (200, 6),
        "A row for each example; a column of ones, and one for each feature.",
        [
            ((200, 5), "That is the shape of `features`. X also has the ones column."),
            ((200, 7), "The target goes in y, not in X."),
            ((6, 200), "That is Xᵀ. In X, each example is a row."),
            ((5, 200), "Each example is a row of X, and there is a ones column too."),
            ((201, 5), "The ones are an extra column, not an extra row."),
        ],
    ),
    "read_an_entry": Value(
        1232,
        "Feature 1, the area, of the fourth house.",
        [
            (2225, "That is house 5. Python counts from 0, so house 4 is in row 3."),
            (2, "That is feature 2, the bedrooms. Feature 1 is the area."),
            (1, "That is x₀, the ones column. Feature 1 is in column 1."),
            (1232**4, "The raised (4) says which example. It is not a power."),
        ],
    ),
    "last_row": Choice(
        "b",
        "There are m examples, so the last row is example m. The n counts features.",
        {
            "a": "That is true: each example lies down to make a row, starting with example 1.",
            "c": "That is true: a slope for each of the n features, and the bias.",
            "d": "That is true: there is one prediction for each of the m examples.",
        },
    ),
    "predict": Function(
        lambda features, theta: with_ones(features) @ theta,
        [(features, theta) for features, _, theta in samples()],
        "One product makes every prediction, for any number of features.",
        [
            (lambda features, theta: features @ theta, NO_ONES),
            (lambda features, theta: np.dot(features, theta), NO_ONES),
            (
                lambda features, theta: features @ theta[1:],
                "The bias `theta[0]` is never used. It is what the ones column adds.",
            ),
            (
                lambda features, theta: features @ theta[:-1] + theta[-1],
                "The bias comes first in `theta`, so the ones column must come first too.",
            ),
            (lambda features, theta: with_ones(features) * theta, STAR),
            (lambda features, theta: theta[0] + features * theta[1:], STAR),
        ],
    ),
    "misses": Function(
        lambda X, y, theta: y.ravel() - X @ theta,
        systems(column_y=True),
        "These misses are called residuals, and the next lesson is about them.",
        [
            (lambda X, y, theta: y - X @ theta, BROADCAST),
            (
                lambda X, y, theta: (y - X @ theta).ravel(),
                "You flatten too late: broadcasting has already made m × m differences.",
            ),
            (
                lambda X, y, theta: X @ theta - y.ravel(),
                "The sign is reversed. Take the prediction from the target.",
            ),
            (lambda X, y, theta: y.ravel() - X * theta, STAR),
        ],
    ),
    "examples_in_columns": Formula(
        "A: (n+1) x m; X: m x (n+1); θ: n+1",
        "A'θ",
        "A is Xᵀ, so Aᵀθ is our Xθ.",
        [
            ("θ'A", "Those are the right numbers, but in a row. Transpose them."),
            ("Aθ", "A has m columns and θ has n + 1 entries, so Aθ does not exist."),
            ("Xθ", "That is how we write them. Now use A in place of X: how do the two differ?"),
        ],
    ),
}
