"""`Fit`: the answer, how good it is, and its predictions."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import EPSILON, Array, as_features, is_frame, is_pandas
from . import display
from .problem import Problem, Solution

MAX_ROWS_SHOWN = 20


class Fit:
    """What `fit` found. It keeps no reference to the arrays that it was given.

    theta      the parameters, the intercept first if there is one
    names      the name of each parameter
    rank       the number of independent columns in X, whatever the ridge
    fitted     ŷ = Xθ, for every row
    residuals  r = y − ŷ, for every row, unweighted
    cost       Σwr² / 2Σw: half the mean squared error, without the ridge penalty
    r_squared  1 − Σwr² / Σw(y − ȳ)², or 1 − Σwr² / Σwy² if there is no intercept;
               NaN if that denominator is 0
    route      "qr" (the accurate route) or "cholesky" (the fast one)
    """

    def __init__(self, problem: Problem, solution: Solution) -> None:
        design = problem.design
        self.theta = solution.theta + 0.0  # Turns −0.0 into 0.0.
        self.names = design.names
        self.rank = solution.rank
        self.route = solution.route
        self.residuals = solution.residuals
        self._labels, self._intercept = design.features.labels, design.intercept
        self._ridge, self._R = problem.ridge, solution.R

        whole = problem.whole or problem
        self._y = whole.y.copy()
        self._weights = None if whole.weights is None else whole.weights.copy()
        self.fitted = problem.y - self.residuals
        if problem.whole and self._weights is not None:  # Rows of weight 0 still get predictions.
            counted, fitted = self._weights > 0, self.fitted
            self.fitted = self._apply(whole.design.features.values)
            self.residuals = self._y - self.fitted
            self.fitted[counted], self.residuals[counted] = fitted, solution.residuals
        self._rms_residual = _root_mean_square(solution.residuals, problem.weights)
        self.cost = self._rms_residual / 2 * self._rms_residual

    @cached_property
    def r_squared(self) -> float:
        y, weights = self._counted()
        if self._intercept:
            y = y - y[0]  # A constant y is now exactly 0, which y − ȳ need not be.
            y -= np.average(y, weights=None if weights is None else weights / weights.max())
        spread = _root_mean_square(y, weights)
        return 1 - (self._rms_residual / spread) ** 2 if spread else float("nan")

    def predict(self, features: ArrayLike) -> Array:
        """One prediction for each row of `features`, which has no ones column.

        If the fit had named columns, a DataFrame's are matched by name and the others ignored.
        A flat list is one example, unless the fit has a single feature.
        """
        n = len(self.theta) - self._intercept
        given: Any = [features] if np.isscalar(features) else features
        is_series = is_pandas(given) and not is_frame(given)
        if is_series and self._labels and given.index.inferred_type == "string":
            is_row = n > 1 or self._labels[0] in given.index
            given = given.to_frame().T if is_row else given
        if self._labels and is_frame(given) and list(given.columns) != self._labels:
            given = _select(given, self._labels)
        table = as_features(given)
        table.require_finite()
        values = table.values
        if n > 1 and np.ndim(given) == 1:
            values = values.T
        if values.shape[1] != n:
            raise ValueError(
                f"features has {display.count(values.shape[1], 'column')}, but the fit has "
                f"{display.count(n, 'feature')}. Give {display.listing(self.names[-n:])} for each "
                "example, without a ones column."
            )
        return self._apply(values)

    def __repr__(self) -> str:
        title, rows, notes = self._report()
        return "\n".join([title, display.text_table(rows), *notes])

    def _repr_html_(self) -> str:
        title, rows, notes = self._report()
        table = display.html_table(("Column", "θ"), rows)
        return display.html_card(title, table, *map(display.html_text, notes))

    def _apply(self, values: Array) -> Array:
        return values @ self.theta[int(self._intercept) :] + self.theta[0] * self._intercept

    def _counted(self) -> tuple[Array, Array | None]:
        """y and the weights, without the rows of weight 0."""
        if self._weights is None:
            return self._y, None
        return self._y[self._weights > 0], self._weights[self._weights > 0]

    def _report(self) -> tuple[str, list[tuple[str, str]], list[str]]:
        """A title, the coefficients and some notes, with whatever is only rounding shown as 0."""
        y, weights = self._counted()
        size, rms_y = len(self.theta), _root_mean_square(y, weights)
        title = "Least squares fit" if weights is None else "Weighted least squares fit"
        title += f" to {display.count(len(y), 'row')}"
        title += f", with ridge {display.number(self._ridge)}" * (self._ridge > 0)

        root_count = np.sqrt(len(y)) if weights is None else np.hypot.reduce(np.sqrt(weights))
        lengths = np.hypot.reduce(self._R, axis=0, initial=0.0)
        effects = np.abs(self.theta) * (lengths / root_count)
        sigma = np.linalg.svd(self._R / np.where(lengths > 0, lengths, 1), compute_uv=False)
        # Rounding y moves θ by up to 1/σmin times as much. The cap keeps real terms in sight.
        precision = EPSILON * (8 if self.route == "qr" else 400)
        rounding = precision * rms_y / max(sigma[max(self.rank - 1, 0)], 1e-4)
        shown = np.where(effects <= rounding, 0.0, self.theta)
        rows = [(name, display.number(t)) for name, t in zip(self.names, shown, strict=True)]
        if size > MAX_ROWS_SHOWN:
            rows[10:] = [(f"… {size - 10:,} more in .theta", "")]

        exact = self._rms_residual <= precision * max(rms_y, min(effects.max(), 1e4 * rms_y))
        r_squared = f"R² = {display.number(round(self.r_squared, 6))}"
        if np.isnan(self.r_squared):
            r_squared = f"R² is undefined (y is {'constant' if self._intercept else 'all 0'})"
        elif not self._intercept:
            r_squared += " (uncentred, as there is no intercept)"
        notes = [
            f"Cost J = {display.number(0 if exact else self.cost)}, {r_squared}",
            f"Rank {self.rank:,} of {size:,}, by the {self.route} route",
        ]
        if self.rank < size and not self._ridge:
            notes.append("The columns are dependent: this is the shortest of many equally good θ")
        return title, rows, notes


def _select(frame: Any, labels: list[Any]) -> Any:
    available = Counter(frame.columns)
    if missing := [repr(label) for label in labels if label not in available]:
        raise ValueError(
            f"features has no column for {display.listing(missing)}. Use the names that the fit "
            "was given, or pass an array to match columns by position."
        )
    wanted = Counter(labels)
    if repeated := [repr(label) for label in wanted if max(available[label], wanted[label]) > 1]:
        raise ValueError(
            f"More than one column is named {display.listing(repeated)}, so names cannot match "
            "them. Rename them, or pass an array to match columns by position."
        )
    return frame[labels]


def _root_mean_square(values: Array, weights: Array | None) -> float:
    if weights is not None:
        shares = weights / weights.max()
        values = values * np.sqrt(shares / shares.mean())
    with np.errstate(over="ignore"):
        squares = values @ values
    # hypot is slow, but cannot overflow or underflow.
    length = np.sqrt(squares) if 1e-200 < squares < 1e200 else np.hypot.reduce(values, initial=0.0)
    return float(length / np.sqrt(len(values)))
