"""A total that was rounded apart from its parts, and so misses their sum by a last digit or two."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array

MOST_COLUMNS, SAMPLE_ROWS = 200, 2000


class RoundedSum(NamedTuple):
    total: int
    signs: Array  # +1, −1 or 0 for each column
    constant: float  # such as the 100 of percentages


def rounded_sum(values: Array) -> RoundedSum | None:
    """The first column that is others added or subtracted, but for the rounding of each."""
    m, n = values.shape
    if not 3 <= n <= min(MOST_COLUMNS, m - 2) or not np.abs(values).max() < 1e100:
        return None
    sample = values[:: max(1, m // SAMPLE_ROWS)]
    spreads = np.where(sample.std(axis=0) > 0, sample.std(axis=0), np.inf)
    standard = (sample - sample.mean(axis=0)) / spreads
    # Row j of this inverse is in proportion to the fit of column j from the others.
    inverse = np.linalg.inv(standard.T @ standard / len(sample) + 1e-12 * np.eye(n)) / spreads
    found = []
    for j in np.flatnonzero(np.isfinite(spreads)):
        signs = np.where(np.arange(n) == j, 0, np.round(-inverse[j] / inverse[j, j]))
        if np.abs(signs).max() == 1 and len(parts := np.flatnonzero(signs)) > 1:
            misses = values[:, j] - values[:, parts] @ signs[parts]
            slack = sum(_last_digit(sample[:, k]) for k in [j, *parts]) / 2 * (1 + 1e-9)
            constant = min([0.0, 1.0, 100.0], key=lambda c: abs(misses.mean() - c))
            constant *= bool((signs <= 0).all())
            is_small = misses.std() < 0.3 * min(spreads[[j, *parts]].max(), 2 * spreads[j])
            if is_small and np.abs(misses - constant).max() <= slack:
                found.append(RoundedSum(int(j), signs, constant))
    # a = total − b says the same as total = a + b.
    return max(found[::-1], key=lambda one: one.signs.sum(), default=None)


def _last_digit(column: Array) -> float:
    """The unit that the column was rounded to."""
    for places in range(-3, 9):
        if np.allclose(np.round(column, places), column, rtol=1e-13, atol=0):
            return 10.0**-places
    return 1e-9 * float(np.abs(column).max())
