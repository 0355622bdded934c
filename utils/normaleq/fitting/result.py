"""`Fit`: the answer, how good it is, and its predictions."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from ..inputs import EPSILON, Array, as_vector, is_pandas, require_same_rows
from . import report, significance
from .columns import root_mean_square
from .inference import Inference, UndefinedError, require_level
from .new_examples import read_examples
from .problem import Problem, Solution


class Fit:
    """What `fit` found.

    theta      the parameters, the intercept first if there is one
    names      the name of each parameter
    rank       the number of independent columns in X, whatever the ridge
    fitted     ŷ = Xθ, for every row
    residuals  r = y − ŷ, for every row, unweighted
    cost       Σwr² / 2Σw: half the mean squared error, without the ridge penalty
    rss        Σwr², the residual sum of squares
    r_squared  1 − Σwr² / Σw(y − ȳ)², or 1 − Σwr² / Σwy² if X has no constant column;
               NaN if that denominator is 0
    route      "qr" (the accurate route) or "cholesky" (the fast one)

    The statistics, from `degrees_of_freedom` to `summary`, are computed on first use. Those that
    this fit does not have raise `UndefinedError`.
    """

    def __init__(self, problem: Problem, solution: Solution) -> None:
        design = problem.design
        self.theta = solution.theta + 0.0  # Turns −0.0 into 0.0.
        self.names = design.names
        self.rank = solution.rank
        self.route = solution.route
        self.residuals = solution.residuals.copy()  # The statistics keep the original.
        self._labels, self._intercept = design.features.labels, design.intercept
        self._has_level = design.intercept or _has_constant_column(design.features.values)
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
        self._rms_residual = root_mean_square(solution.residuals, problem.weights)
        self.cost = self._rms_residual / 2 * self._rms_residual
        counted_rows = self._counted() if problem.whole else (self._y, self._weights)
        self._statistics = None if problem.ridge else Inference(problem, solution, *counted_rows)

    @property
    def rss(self) -> float:
        return 2 * self.cost * float(len(self._y) if self._weights is None else self._weights.sum())

    @cached_property
    def r_squared(self) -> float:
        return 1 - (self._rms_residual / self._spread) ** 2 if self._spread else float("nan")

    @cached_property
    def _spread(self) -> float:
        return root_mean_square(self._residuals_without_features(), self._counted()[1])

    def predict(self, features: ArrayLike) -> Array:
        """One prediction for each row of `features`, which has no ones column.

        If the fit had named columns, a DataFrame's are matched by name and the others ignored.
        A flat list is one example, unless the fit has a single feature.
        """
        return self._apply(self._read_examples(features))

    @property
    def degrees_of_freedom(self) -> int:
        """The number of rows of positive weight, less the rank."""
        return self._inference().degrees_of_freedom

    @property
    def sigma(self) -> float:
        """√(Σwr² / degrees of freedom): the estimated size of the noise in a row of weight 1."""
        return self._inference().sigma(self._rms_residual)

    @property
    def standard_errors(self) -> Array:
        """The estimated standard deviation of each entry of θ."""
        self._inference().require_error_bars()
        return self._inference().root.coefficient_spreads(self.sigma)

    @property
    def t_values(self) -> Array:
        """Each entry of θ, in standard errors from 0."""
        errors = self.standard_errors
        self._nonzero_sigma("t and p-values")
        return self.theta / errors

    @property
    def p_values(self) -> Array:
        """For each entry of θ, the chance of a t so far from 0 if its true value were 0."""
        return 2 * stdtr(self.degrees_of_freedom, -np.abs(self.t_values))

    def f_test(self, smaller: "Fit | None" = None) -> significance.FTest:
        """Compare with a fit of the same y to only some of these columns. By default that is the
        fit to no features: the mean, or 0 if X has no constant column."""
        spare = self.degrees_of_freedom
        if smaller is None:
            added, before = self.rank - self._has_level, self._residuals_without_features()
        else:
            self._require_same_examples(smaller)
            added, before = smaller.degrees_of_freedom - spare, smaller._inference().residuals
        if added < 1:
            raise ValueError(
                f"This fit has rank {self.rank:,} and the other {self.rank - added:,}, so nothing "
                "has been added to test. Write larger.f_test(smaller), where the larger fit has a "
                "column that is not made from the smaller's."
            )
        self._nonzero_sigma("F and its p-value")
        (y, weights), after = self._counted(), self._inference().residuals
        rounding = 1000 * EPSILON * root_mean_square(y, weights)
        return significance.f_test(after, before - after, weights, (added, spare), rounding)

    def confidence_intervals(self, level: float = 0.95) -> Array:
        """A row (low, high) for each entry of θ, from Student's t."""
        require_level(level)
        return self._intervals(self.theta, self.standard_errors, level)

    def predict_intervals(
        self,
        features: ArrayLike,
        level: float = 0.95,
        kind: Literal["prediction", "confidence"] = "prediction",
        *,
        weights: ArrayLike = 1.0,
    ) -> Array:
        """A row (low, high) for each row of `features`, which is read as `predict` reads it.

        A "prediction" interval is for one new y, whose noise has variance σ²/weight. A
        "confidence" interval is for the mean of all y with those features.
        """
        require_level(level)
        if kind not in ("prediction", "confidence"):
            raise ValueError(f'kind is {kind!r}. Make it "prediction" or "confidence".')
        values, w = self._read_examples(features), as_vector(np.atleast_1d(weights), "weights")
        if len(w) not in (1, len(values)) or (w <= 0).any():
            raise ValueError("weights must be above 0. Give one number, or one for each new row.")
        if (
            is_pandas(weights)
            and is_pandas(features)
            and len(w) == len(values) == np.shape(features)[0]
        ):
            require_same_rows(features=features, weights=weights)
        self._inference().require_error_bars()
        spreads = self._inference().prediction_spreads(values)
        if kind == "prediction":
            spreads = np.hypot(spreads, 1 / np.sqrt(w))
        return self._intervals(self._apply(values), self.sigma * spreads, level)

    @cached_property
    def leverage(self) -> Array:
        """The hat matrix's diagonal: the share that each row's y has in its own ŷ."""
        return self._for_every_row(self._inference().leverage)

    @cached_property
    def cooks_distance(self) -> Array:
        """How far ŷ moves when each row is left out. It is NaN for a row of leverage 1."""
        return self._for_every_row(self._inference().cooks_distance(self._nonzero_sigma()))

    def summary(self, level: float = 0.95) -> report.Report:
        """A table of θ with standard errors and intervals, or the reason why there are none."""
        require_level(level)
        return report.summary(self, level)

    def __repr__(self) -> str:
        return repr(report.overview(self))

    def _repr_html_(self) -> str:
        return report.overview(self)._repr_html_()

    def _inference(self) -> Inference:
        if self._statistics is None:
            raise UndefinedError(
                "Standard errors, intervals, leverage and Cook's distance are undefined, because "
                "ridge biases θ and the formulas of least squares no longer hold. Fit with "
                "ridge=0, or judge this fit on held-out rows."
            )
        return self._statistics

    def _nonzero_sigma(self, needing: str = "Cook's distance and standardised residuals") -> float:
        sigma = self.sigma
        if report.without_rounding(self)[1]:
            raise UndefinedError(
                f"{needing} are undefined, because the fit is exact and they divide by the noise. "
                "Check whether y was computed from the features."
            )
        return sigma

    def _residuals_without_features(self) -> Array:
        y, weights = self._counted()
        if not self._has_level:
            return y
        shares = None if weights is None else weights / weights.max()
        # A constant y is now exactly 0, which y − ȳ need not be. The heaviest row is nearest to ȳ.
        y = y - y[0 if shares is None else shares.argmax()]
        return y - np.average(y, weights=shares)

    def _require_same_examples(self, other: "Fit") -> None:
        if not isinstance(other, Fit):
            raise ValueError(f"smaller is a {type(other).__name__}. Pass what fit(...) returns.")
        if not np.array_equal(self._y, other._y):
            raise ValueError("The fits are to different y. Fit both to the same rows, in order.")
        if np.any(_or_one(self._weights) != _or_one(other._weights)):
            raise ValueError("The fits have different weights. Give both the same.")

    def _intervals(self, centres: Array, errors: Array, level: float) -> Array:
        reach = self._inference().multiplier(level) * errors
        return np.column_stack([centres - reach, centres + reach])

    def _for_every_row(self, values: Array) -> Array:
        """With 0 for the rows of weight 0."""
        spread_out = np.zeros(len(self._y))
        spread_out[slice(None) if self._weights is None else self._weights > 0] = values
        return spread_out

    def _read_examples(self, features: ArrayLike) -> Array:
        return read_examples(features, self._labels, self.names[int(self._intercept) :])

    def _apply(self, values: Array) -> Array:
        return values @ self.theta[int(self._intercept) :] + self.theta[0] * self._intercept

    def _counted(self) -> tuple[Array, Array | None]:
        """y and the weights, without the rows of weight 0."""
        if self._weights is None:
            return self._y, None
        return self._y[self._weights > 0], self._weights[self._weights > 0]


def _or_one(weights: Array | None) -> Array | float:
    return 1.0 if weights is None else weights


def _has_constant_column(values: Array) -> bool:
    suspects = np.flatnonzero((values[:50] == values[0]).all(axis=0) & (values[0] != 0))
    return any((values[:, j] == values[0, j]).all() for j in suspects)
