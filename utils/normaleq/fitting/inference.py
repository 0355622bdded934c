"""How far a fit can be trusted, if y = Xθ + ε with independent noise of variance σ²/w."""

from functools import cached_property
from numbers import Real

import numpy as np
from scipy.special import stdtrit

from ..english import count
from ..inputs import Array
from .inverse_root import CholeskyRoot, RefinedRoot
from .kept_rows import KeptRows, blocks
from .problem import Problem, Solution


class UndefinedError(ValueError):
    """This fit has no such quantity. The message gives the cause and the remedy."""


class Inference:
    """The statistics of a fit without ridge. Only rows of positive weight appear here."""

    def __init__(
        self, problem: Problem, solution: Solution, y: Array, weights: Array | None
    ) -> None:
        """`y` and `weights` are the problem's, in arrays that the user cannot change."""
        self._kept, self._solution = KeptRows(problem, solution), solution
        self._y, self._weights = y, weights
        self.residuals = solution.residuals
        self.degrees_of_freedom = len(y) - solution.rank

    def sigma(self, rms_residual: float) -> float:
        self.require_spare_rows()
        w = self._weights
        root_mean_weight = 1.0 if w is None else np.sqrt(w.max()) * np.sqrt(np.mean(w / w.max()))
        correction = np.sqrt(len(self._y) / self.degrees_of_freedom)
        return float(rms_residual * root_mean_weight * correction)

    def multiplier(self, level: float) -> float:
        """How many standard errors an interval reaches to each side."""
        return float(-stdtrit(self.degrees_of_freedom, (1 - float(level)) / 2))

    @cached_property
    def root(self) -> CholeskyRoot | RefinedRoot:
        if self._solution.shifted:
            return CholeskyRoot(self._kept.design, *self._solution.shifted)
        self._kept.require_unchanged(self._y, self._weights)
        return RefinedRoot(self._kept.design, self._weights)

    def prediction_spreads(self, features: Array) -> Array:
        """The standard deviation of ŷ at each row, over σ."""
        spreads = np.empty(len(features))
        for rows, block in blocks(features):
            spreads[rows] = self.root.prediction_spreads(block)
        return spreads

    @cached_property
    def leverage(self) -> Array:
        if self._solution.rank in (0, len(self._y)):
            return np.full(len(self._y), float(self._solution.rank > 0))
        self._kept.require_unchanged(self._y, self._weights)
        spreads = self.prediction_spreads(self._kept.design.features.values)
        leverage = (spreads * self._root_weights()) ** 2
        return np.where(leverage > 1 - self.root.resolution, 1.0, leverage)

    def standardised_residuals(self, sigma: float) -> Array:
        """Each residual over its own standard deviation. Leverage 1 makes that 0/0, so NaN."""
        freedom = np.where(self.leverage < 1, 1 - self.leverage, np.nan)
        return self.residuals * (self._root_weights() / sigma) / np.sqrt(freedom)

    def cooks_distance(self, sigma: float) -> Array:
        if not self._solution.rank:
            raise UndefinedError(
                "Cook's distance is undefined, because every column of X is 0 and no row can move "
                "the fit. Add an intercept, or a feature that is not 0."
            )
        h = self.leverage
        return self.standardised_residuals(sigma) ** 2 * h / (self._solution.rank * (1 - h))

    def require_spare_rows(self) -> None:
        if not self.degrees_of_freedom:
            raise UndefinedError(
                "The noise and all that depends on it are undefined, because no degrees of freedom "
                f"are left: with {count(len(self._y), 'row')} and rank {self._solution.rank:,}, "
                "the fit would be exact for any y. Collect more rows, or use fewer features."
            )

    def require_error_bars(self) -> None:
        self.require_spare_rows()
        rank, size = self._solution.rank, len(self._solution.theta)
        if rank < size:
            raise UndefinedError(
                "Standard errors and intervals are undefined, because the columns are dependent "
                f"(rank {rank:,} of {size:,}). Drop the redundant ones, which diagnose(features) "
                "names."
            )

    def _root_weights(self) -> Array | float:
        return 1.0 if self._weights is None else np.sqrt(self._weights)


def require_level(level: float) -> None:
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level is {level!r}. Make it a number between 0 and 1, such as 0.95.")
