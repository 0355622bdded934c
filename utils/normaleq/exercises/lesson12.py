"""Your own data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .. import datasets
from ..inputs import Array
from .examples import least_squares, with_ones
from .feedback import Exercise
from .functions import Either, Function
from .kinds import Choice, FromData, Value
from .typed import Formula

LABELS = [
    (["Gentoo", "Chinstrap"], ["Adelie", "Chinstrap", "Gentoo"]),
    (["Gentoo"], ["Adelie", "Chinstrap", "Gentoo"]),
    (["low", "top", "high", "low", "mid"], ["low", "mid", "high", "top"]),
]
SPLITS = [
    (np.arange(6.0), np.array([1.0, 3, 4, 8, 9, 14]), np.arange(6) > 3),
    (np.arange(9.0) ** 2, np.array([9.0, 7, 8, 4, 5, 1, 2, -6, -5]), np.arange(9) % 3 == 1),
]


def indicators(labels: Sequence[str], categories: Sequence[str]) -> Array:
    return np.array([[label == name for name in categories] for label in labels], dtype=float)


def two_errors(x: Array, y: Array, fitted: Any, averaged: Any, scored: Any) -> Array:
    """The last three arguments pick the rows that each step uses."""
    X = with_ones(x)
    misses = [y - X @ least_squares(X[fitted], y[fitted]), y - y[averaged].mean()]
    return np.sqrt([np.mean(miss[scored] ** 2) for miss in misses])


def fertility_slope(*others: str) -> float:
    import pandas as pd

    chosen = ["fertility_rate", *others]
    rows = datasets.load("countries")[["life_expectancy", *chosen]].dropna()
    X = with_ones(pd.get_dummies(rows[chosen], drop_first=True).to_numpy(float))
    return float(least_squares(X, rows["life_expectancy"].to_numpy())[1])


def explore_countries() -> Value:
    return Value(
        fertility_slope("continent"),
        "That compares countries on one continent. It does not say what causes what.",
        [
            (fertility_slope(), "That is with no other feature. Choose `continent` as well."),
            (fertility_slope("continent", "gdp_per_head"), "`gdp_per_head` is still chosen."),
            (fertility_slope("gdp_per_head"), "Choose `continent` in place of `gdp_per_head`."),
            (-fertility_slope("continent"), "Keep the sign."),
        ],
        tolerance=2e-3,
    )


# The labels may be taken for an array, as in lesson 05, or for a list.
FROM_ARRAYS = Function(
    lambda labels, categories: indicators(labels, categories[1:]),
    [(np.array(labels), categories) for labels, categories in LABELS],
    "The columns are fixed by the rows that were fitted, whatever the new rows hold.",
    [
        (indicators, "Leave out the first category. It is the baseline."),
        (
            lambda labels, categories: indicators(labels, sorted(set(labels))[1:]),
            "Your columns come from the new labels. Take them from `categories`.",
        ),
        (
            lambda labels, categories: indicators(labels, categories[:-1]),
            "The baseline is the first category, not the last.",
        ),
        (
            lambda labels, categories: indicators(labels, sorted(categories)[1:]),
            "Keep the categories in the order given. Don't sort them.",
        ),
        (
            lambda labels, categories: indicators(labels, categories[1:]).T,
            "Give a row for each label, and a column for each indicator. Yours is transposed.",
        ),
    ],
)
EXERCISES: dict[str, Exercise] = {
    "complete_rows": Value(
        79,
        "A row goes if any chosen column has a gap, and it goes only once.",
        [
            (75, "The 4 rows that lack both are among the 10 and the 15. They go only once."),
            (96, "One gap is enough to lose a row. It need not lack both."),
            (21, "That is how many are dropped. How many are left?"),
            (71, "The 4 rows that lack both are among the 10 and the 15, not extra to them."),
            (85, "A row with no target can't be used either."),
            (90, "A row with no area can't be used either."),
            (40, "The fit does not use `garden`, so its gaps cost nothing."),
        ],
    ),
    "new_baseline": Value(
        [-840, -925],
        "The predictions are the same. Only the species that we measure from has changed.",
        [
            ([840, 925], "Each is lighter than a Gentoo, so check the signs."),
            ([-840, -85], "The −85 was measured from Adelie. Measure Chinstrap from Gentoo."),
            ([-840, -755], "A Chinstrap is lighter than an Adelie, so it is further from Gentoo."),
            ([-925, -840], "Give Adelie first."),
            ([0, -85], "Those are measured from Adelie. Now it is Gentoo that must be 0."),
        ],
    ),
    "report_claim": Choice(
        "b",
        "The interval is for the average difference. Single birds scatter far more widely.",
        {
            "a": "That is sound: it says which birds are compared, and gives the interval.",
            "c": "That is sound: an interval that contains 0 leaves the sign open.",
            "d": "That is sound: the fit has seen no chicks, so it would be extrapolating.",
        },
    ),
    "indicators_for_new_rows": Either(FROM_ARRAYS, replace(FROM_ARRAYS, cases=LABELS)),
    "honest_errors": Function(
        lambda x, y, test: two_errors(x, y, ~test, ~test, test),
        SPLITS,
        "Neither the fit nor its rival has seen a held-out target.",
        [
            (
                lambda x, y, test: two_errors(x, y, ..., test, test),
                "Both predictions still use held-out targets. Look at the fit, and at the mean.",
            ),
            (
                lambda x, y, test: two_errors(x, y, ~test, test, test),
                "The fit is honest now. But the mean still comes from the held-out rows.",
            ),
            (
                lambda x, y, test: two_errors(x, y, ~test, ..., test),
                "The mean of all of y includes held-out targets. Average the training rows.",
            ),
            (
                lambda x, y, test: two_errors(x, y, ..., ~test, test),
                "The mean is honest now. But the fit still sees every row.",
            ),
            (
                lambda x, y, test: two_errors(x, y, test, test, ~test),
                "`test` is true for the held-out rows. Train on `~test`.",
            ),
        ],
    ),
    "recoded_theta": Formula(
        "A: (n+1) x (n+1); X: m x (n+1); y: m; θ: n+1",
        "A⁻¹θ",
        "XA·A⁻¹θ = Xθ, so a change of units or of baseline changes no prediction.",
        [
            ("Aθ", "That gives the predictions XAAθ. The new θ has to undo A."),
            ("A'θ", "A transpose does not undo A, unless A happens to be orthogonal."),
            ("θ", "With the same θ and new columns, the predictions would change."),
        ],
        given=["θ = (X'X)⁻¹X'y"],
    ),
    "explore_countries": FromData(explore_countries),
}
