"""The fast route: the normal equation itself, solved by Cholesky, where that is safe.

Forming XᵀX squares the condition number. So this route estimates it first, and declines whatever
is ill-conditioned, close to dependent, nearly exact, out of range or small enough for the accurate
route.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import cho_solve
from scipy.linalg.lapack import dpocon

from ..inputs import EPSILON, Array
from .columns import column_noise
from .problem import Problem, Solution

SMALL = 100_000  # Up to this many entries in X, the accurate route takes no time worth saving.
SAFE_CONDITION = 1e7  # Of the scaled XᵀX. One correction then wins back what squaring loses.
HARMLESS_CONDITION = 100  # Below this, squaring loses too little to need the correction.
SAFE_SQUARES = 1e-200, 1e200  # Sums of squares in this range have not under- or overflowed.
NEARLY_EXACT = 1e-5  # Residuals this small, beside the terms that cancel in them, have lost digits.
BLOCK_ROWS = 8192


def solve(problem: Problem) -> Solution | None:
    """The solution, or None if the accurate route should find it."""
    m, size = problem.design.shape
    if m * size <= SMALL or m < size:
        return None
    with np.errstate(all="ignore"):  # NaN and overflow show up on the diagonal, checked next.
        data = _Shifted(problem)
        gram, Xt_y, y_squared = data.normal_equation()
    squares = np.append(np.diag(gram), y_squared or float(not data.y.any()))
    if not np.all((SAFE_SQUARES[0] < squares) & (squares < SAFE_SQUARES[1])):
        return None

    try:
        R = _cholesky(gram)
    except np.linalg.LinAlgError:
        return None
    lengths = np.sqrt(np.diag(gram))
    condition, inverse_norm = _condition(gram, R, lengths)
    shifted_R, unshifted = R, data.unshifted_factor(R)
    # Shifting magnifies a column's rounding. Rank is in doubt unless the gaps dwarf it.
    noise = column_noise(problem.design) * np.hypot(lengths, data.shift_lengths(R)) / lengths
    if not (condition < SAFE_CONDITION and noise.max() * np.sqrt(inverse_norm) < 0.1):
        return None

    penalty = np.full(size, problem.ridge)
    penalty[: int(problem.design.intercept)] = 0
    if problem.ridge:
        R = _cholesky(gram + np.diag(penalty))
    theta = cho_solve((R, False), Xt_y, check_finite=False)
    if condition > HARMLESS_CONDITION:
        theta += cho_solve((R, False), data.leftover(theta) - penalty * theta, check_finite=False)
    residuals = data.residuals(theta)
    # An exact fit has no noise to measure. A nearly exact one has, and it needs more digits.
    terms = np.sqrt(y_squared) + np.abs(theta) @ lengths
    if 8 * EPSILON * terms < _length(residuals, problem.weights) < NEARLY_EXACT * terms:
        return None
    # Rows of no weight to speak of can suggest a shift that only adds rounding to the others.
    if problem.weights is not None:
        before = np.append(np.hypot.reduce(unshifted), _length(problem.y, problem.weights))
        if np.any(np.append(lengths, np.sqrt(y_squared)) > 10 * before):
            return None
    shifted = data.shift, shifted_R
    return Solution("cholesky", data.unshifted(theta), residuals, size, unshifted, shifted=shifted)


def _length(values: Array, weights: Array | None) -> float:
    return float(np.linalg.norm(values if weights is None else values * np.sqrt(weights)))


def _cholesky(gram: Array) -> Array:
    """R with RᵀR = gram. NumPy's, because SciPy's own threads would compete with NumPy's."""
    return np.asarray(np.linalg.cholesky(gram).T, dtype=np.float64)


def _condition(gram: Array, R: Array, lengths: Array) -> tuple[float, float]:
    """Estimates of the condition number of XᵀX and of its inverse's norm, for unit columns."""
    norm = float(np.max(np.abs(gram) @ (1 / lengths) / lengths))
    inverse_norm = 1 / max(dpocon(R / lengths, 1.0)[0], 1e-300)
    return norm * inverse_norm, inverse_norm


class _Shifted:
    """X and y with large offsets taken off, which the intercept puts back.

    An offset makes a column nearly parallel to the ones column. Rows are shifted a block at a
    time, so X is never copied whole.
    """

    def __init__(self, problem: Problem) -> None:
        self.features, self.weights = problem.design.features.values, problem.weights
        self.first = int(problem.design.intercept)
        self.shift = _offsets(self.features) * self.first
        self.y_shift = float(_offsets(problem.y)) * self.first
        self.y = problem.y - self.y_shift if self.y_shift else problem.y

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        shifting = self.shift.any()
        buffer = np.empty_like(self.features[:BLOCK_ROWS])
        for start in range(0, len(self.y), BLOCK_ROWS):
            rows = slice(start, start + BLOCK_ROWS)
            block = self.features[rows]
            if shifting:
                block = np.subtract(block, self.shift, out=buffer[: len(block)])
            yield rows, block

    def normal_equation(self) -> tuple[Array, Array, float]:
        """XᵀWX, XᵀWy and yᵀWy, each a sum over blocks of rows."""
        size = self.features.shape[1] + 1
        gram, Xt_y, y_squared = np.zeros((size, size)), np.zeros(size), 0.0
        all_ones = np.ones(BLOCK_ROWS)
        for rows, block in self.blocks():
            y, ones = self.y[rows], all_ones[: len(block)]
            if self.weights is not None:
                ones = np.sqrt(self.weights[rows])
                block, y = block * ones[:, None], y * ones
            gram[1:, 1:] += block.T @ block
            gram[0, 1:] += ones @ block
            gram[0, 0] += ones @ ones
            Xt_y[1:] += y @ block
            Xt_y[0] += y @ ones
            y_squared += float(y @ y)
        gram[1:, 0] = gram[0, 1:]
        start = 1 - self.first
        return gram[start:, start:], Xt_y[start:], y_squared

    def leftover(self, theta: Array) -> Array:
        """XᵀWr, which would be 0 for the exact θ."""
        Xt_r = np.zeros(self.features.shape[1] + 1)
        for rows, block in self.blocks():
            r = self.y[rows] - block @ theta[self.first :] - theta[0] * self.first
            if self.weights is not None:
                r *= self.weights[rows]
            Xt_r[0] += r.sum()
            Xt_r[1:] += r @ block
        return Xt_r[1 - self.first :]

    def residuals(self, theta: Array) -> Array:
        r = np.empty(len(self.y))
        # With nothing to shift, one large product is faster: it uses every core.
        for rows, block in self.blocks() if self.shift.any() else [(slice(None), self.features)]:
            np.matmul(block, theta[self.first :], out=r[rows])
        r += theta[0] * self.first
        return np.subtract(self.y, r, out=r)

    def unshifted(self, theta: Array) -> Array:
        theta = theta.copy()
        theta[0] += self.y_shift - self.shift @ theta[self.first :]
        return theta

    def shift_lengths(self, R: Array) -> Array:
        """The length of what was taken off each column of X."""
        return R[0, 0] * np.append([0.0] * self.first, self.shift)

    def unshifted_factor(self, R: Array) -> Array:
        R = R.copy(order="K")
        R[0] += self.shift_lengths(R)
        return R


def _offsets(values: Array) -> Array:
    """Each column's rough mean, where that is large beside its spread, and 0 elsewhere."""
    sample = values[:: max(1, len(values) // 127) | 1]
    mean = sample.mean(axis=0)
    return np.where(np.abs(mean) > sample.std(axis=0), mean, 0.0)
