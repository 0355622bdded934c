"""Whether more columns lower the RSS by more than noise alone would."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from ..inputs import Array
from . import display
from .columns import root_mean_square


@dataclass(frozen=True, repr=False)
class FTest:
    """F is the fall in the RSS for each added column, over the larger fit's estimate of σ²."""

    statistic: float
    degrees_of_freedom: tuple[int, int]  # the added columns, and the larger fit's spare rows

    @property
    def p_value(self) -> float:
        """The chance of an F this large, if the smaller fit's model is the true one."""
        return float(fdtrc(*self.degrees_of_freedom, self.statistic))

    def __repr__(self) -> str:
        added, spare = self.degrees_of_freedom
        p = "p < 1e-300" if self.p_value < 1e-300 else f"p = {display.number(self.p_value, 3)}"
        F = display.number(self.statistic)
        return f"F = {F} on {added:,} and {spare:,} degrees of freedom, {p}"


def f_test(
    residuals: Array, gain: Array, weights: Array | None, freedom: tuple[int, int], rounding: float
) -> FTest:
    """`gain` is the larger fit's ŷ less the smaller's, and `rounding` the error in an entry of it.

    In nested fits the gain is at right angles to the residuals. So its squared length is the fall
    in the RSS, found without subtracting two sums that may be nearly equal.
    """
    noise, size = root_mean_square(residuals, weights), root_mean_square(gain, weights)
    shares = None if weights is None else weights / weights.max()
    if abs(np.average(gain * (residuals / noise), weights=shares)) > 1e-6 * size + rounding:
        raise ValueError(
            "The fits are not nested: the smaller one predicts something that this one cannot. "
            "Give this fit every column of the smaller one, and its intercept."
        )
    added, spare = freedom
    return FTest((size / noise) ** 2 * spare / added, freedom)
