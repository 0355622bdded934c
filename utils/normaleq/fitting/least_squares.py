"""`fit`: check the problem, take the route that suits it, and warn of dependent columns."""

import warnings

from numpy.typing import ArrayLike

from . import accurate, fast
from .problem import read_problem
from .result import Fit


class RankWarning(UserWarning):
    """The columns are dependent, so many θ fit equally well and `fit` chose the shortest."""


def fit(
    features: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    ridge: float = 0.0,
    weights: ArrayLike | None = None,
) -> Fit:
    """Find the θ that minimises Σ wᵢ(yᵢ − θᵀx⁽ⁱ⁾)² + ridge · ‖slopes‖².

    `features` has a row for each example and no ones column: `intercept` adds that, as θ₀.
    `ridge` is λ, scikit-learn's `alpha`, and spares the intercept. A weight of 2 counts a row
    twice, and a weight of 0 leaves it out.

    If the columns are dependent and `ridge` is 0, the result is the shortest of the equally good
    θ, with a `RankWarning`. Input that is not finite numbers raises a ValueError saying where.

    >>> fit([1, 2, 3], [3, 5, 7]).theta
    array([1., 2.])
    """
    problem = read_problem(features, y, intercept, ridge, weights)
    solution = fast.solve(problem) or accurate.solve(problem)
    if solution.warning:
        warnings.warn(solution.warning, RankWarning, stacklevel=2)
    return Fit(problem, solution)
