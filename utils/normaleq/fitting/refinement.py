"""Least squares to the last digit: solve by QR, then correct the answer.

The normal equation says that Xᵀr = 0. If θ is slightly wrong, Xᵀr is what is left over, and the
error d in θ solves XᵀXd = Xᵀr. QR supplies XᵀX as RᵀR. Xᵀr is a tiny difference of large terms, so
it is computed with doubled precision. Each correction then gains about 16 − log₁₀ κ digits.
"""

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from ..inputs import EPSILON, Array
from .columns import Columns, Indices, triangle
from .doubled import Doubled, SlicedMatrix, add, two_product

MAX_CORRECTIONS = 30
BLOCK_ENTRIES = 2**16  # Rows are taken in blocks that stay in the processor's cache.
UNRESOLVED = 1e-27  # Beside numbers of size 1, this is doubled precision's own rounding.


def regress(columns: Columns, basis: Indices, targets: Indices) -> tuple[Array, Array]:
    """Fit each target column by the basis columns, which must be independent.

    Returns the coefficients and the residuals, a column of each for each target, still scaled.
    """
    k = len(basis)
    if k == 0 or len(targets) == 0:
        return np.zeros((k, len(targets))), columns.values[:, targets]
    factor = triangle(columns.R[:, np.append(basis, targets)])
    R, Qt_y = factor[:k, :k], factor[:k, k:]
    start = solve_triangular(R, Qt_y)

    theta, previous = (start, np.zeros_like(start)), np.inf
    for _ in range(MAX_CORRECTIONS):
        residuals, Xt_r = _leftover(columns, basis, targets, theta)
        correction = cho_solve((R, False), Xt_r)
        theta = add(theta, (correction, np.zeros_like(correction)))
        settled = np.abs(correction) <= 4 * EPSILON * np.abs(theta[0]) + UNRESOLVED
        change = np.linalg.norm(R @ correction)
        if settled.all() or change > previous / 2:
            break
        previous = float(change)

    for rows in _blocks(columns, basis, targets):
        residuals[rows] -= columns.values[rows, basis] @ correction
    # Where the answer is 0, corrections only ever approach it.
    residuals[np.abs(residuals) < UNRESOLVED] = 0
    vanishing = np.abs(theta[0]) <= np.minimum(8 * np.abs(correction), UNRESOLVED)
    return np.where(vanishing, 0.0, theta[0]), residuals


def _leftover(
    columns: Columns, basis: Indices, targets: Indices, theta: Doubled
) -> tuple[Array, Array]:
    """r = y − Xθ and XᵀWr, each computed with doubled precision and rounded at the end."""
    residuals = np.empty((len(columns.values), len(targets)))
    Xt_r = np.zeros_like(theta[0]), np.zeros_like(theta[0])
    for rows in _blocks(columns, basis, targets):
        X, y = SlicedMatrix(columns.values[rows, basis]), columns.values[rows, targets]
        high, low = add((y, np.zeros_like(y)), X.times((-theta[0], -theta[1])))
        residuals[rows] = high
        if columns.weights is not None:
            w = columns.weights[rows, None]
            high, error = two_product(w, high)
            low = w * low + error
        Xt_r = add(Xt_r, X.times((high, low), transposed=True))
    return residuals, Xt_r[0]


def _blocks(columns: Columns, basis: Indices, targets: Indices) -> list[slice]:
    step = max(128, BLOCK_ENTRIES // (len(basis) + len(targets)))
    return [slice(start, start + step) for start in range(0, len(columns.values), step)]
