"""What each route is given, a checked `Problem`, and what it returns, a `Solution`."""

from collections import Counter
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, Features, as_features, as_vector, require_same_rows


@dataclass(frozen=True)
class Design:
    """The design matrix X: the features, after a ones column if there is an intercept."""

    features: Features
    intercept: bool

    @property
    def shape(self) -> tuple[int, int]:
        m, n = self.features.values.shape
        return m, n + self.intercept

    @property
    def names(self) -> list[str]:
        """A different name for each column of X."""
        labels = self.features.labels
        if labels is None:
            names = [f"x{j + 1}" for j in range(self.features.values.shape[1])]
        else:
            names = [_name(label, j) for j, label in enumerate(labels)]
            count = Counter(names + ["intercept"] * self.intercept)
            names = [f"{a} (column {j})" if count[a] > 1 else a for j, a in enumerate(names)]
        return ["intercept"] * self.intercept + names

    def with_ones(self, rows: Array) -> Array:
        """Rows of features as rows of X."""
        return np.column_stack([np.ones(len(rows)), rows]) if self.intercept else rows


@dataclass(frozen=True)
class Problem:
    """Only rows of positive weight take part. The arrays may be the user's: never write to them."""

    design: Design
    y: Array
    weights: Array | None
    ridge: float
    whole: "Problem | None" = None  # With the rows of weight 0 too, if there are any.


@dataclass(frozen=True)
class Solution:
    route: Literal["cholesky", "qr"]
    theta: Array
    residuals: Array
    rank: int
    R: Array  # Upper triangular, with RᵀR = XᵀWX in the user's units and without ridge.
    warning: str = ""
    shifted: tuple[Array, Array] | None = None  # The fast route's offsets, and R without them.


def read_design(features: ArrayLike, intercept: bool) -> Design:
    if not isinstance(intercept, bool | np.bool_):
        raise ValueError(f"intercept is {intercept!r}. Make it True or False.")
    table = as_features(features)
    if table.values.size == 0:
        m, n = table.values.shape
        raise ValueError(
            f"features is empty: it has no {'rows' if m == 0 else 'columns'} (its shape is "
            f"{m} × {n}). Give at least one example of at least one feature."
        )
    return Design(table, bool(intercept))


def read_problem(
    features: ArrayLike, y: ArrayLike, intercept: bool, ridge: float, weights: ArrayLike | None
) -> Problem:
    if isinstance(ridge, bool) or not isinstance(ridge, Real) or not 0 <= ridge < np.inf:
        raise ValueError(f"ridge is {ridge!r}. Make it one finite number, 0 or more.")
    design, targets = read_design(features, intercept), as_vector(y, "y")
    w = None if weights is None else _read_weights(weights)
    require_same_rows(features=features, y=y, weights=weights)
    whole = Problem(design, targets, w, float(ridge))
    if w is None or w.all():
        return whole
    design.features.require_finite()  # Now, while rows still have the user's numbers.
    kept = w > 0
    table = replace(design.features, values=design.features.values[kept])
    return Problem(replace(design, features=table), targets[kept], w[kept], whole.ridge, whole)


def _read_weights(weights: ArrayLike) -> Array:
    w = as_vector(weights, "weights")
    if (w < 0).any():
        row = int(np.argmax(w < 0))
        raise ValueError(f"weights has {w[row]:g} at row {row}. Make every weight 0 or more.")
    if not w.any():
        raise ValueError("weights leaves no row to fit. Make at least one weight positive.")
    return w


def _name(label: Any, position: int) -> str:
    """A name that reads well in an equation, which a bare number or a blank would not."""
    text = " ".join(str(label).split())
    return text if text and not isinstance(label, Real) else f"column {text or position}"
