"""X, kept for the quantities that are computed only if someone asks for them.

A small X is copied. A large one is still the user's array, so each use first makes sure that it
has not changed. A checksum would slow the fast route down, but that route already has a witness:
Xθ must still give the fitted values, and XᵀWX must still be RᵀR.
"""

import zlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..inputs import EPSILON, Array
from .fast import SMALL
from .problem import Problem, Solution
from .refinement import BLOCK_ENTRIES

FAINT = 1e-9  # A column with less than this share in ŷ could change without ŷ showing it.


class KeptRows:
    """The rows of positive weight."""

    def __init__(self, problem: Problem, solution: Solution) -> None:
        features = problem.design.features
        small = features.values.size <= SMALL
        self._private = small or problem.whole is not None  # Dropping rows has made a copy.
        self._values = features.values.copy() if small else features.values.view()
        self.design = replace(problem.design, features=replace(features, values=self._values))
        self._solution = solution
        self._checksum = None
        if not self._private and (solution.route == "qr" or self._has_faint_column()):
            self._checksum = self._take_checksum()

    def require_unchanged(self, y: Array, weights: Array | None) -> None:
        if self._private:
            return
        with np.errstate(all="ignore"):  # The array may hold anything by now.
            if self._checksum is None:
                unchanged = self._gives_same_fit(y, weights)
            else:
                unchanged = self._checksum == self._take_checksum()
        if not unchanged:
            raise ValueError(
                "features has changed since the fit, and was too large for fit to copy. Fit "
                "again, and pass features.copy() if you mean to change it afterwards."
            )

    def _take_checksum(self) -> int:
        checksum = 0
        for _, block in blocks(self._values):
            checksum = zlib.crc32(np.ascontiguousarray(block).data, checksum)
        return checksum

    def _has_faint_column(self) -> bool:
        R, theta = self._solution.R, np.abs(self._solution.theta)
        whole = theta @ np.sqrt(np.einsum("ij,ij->j", R, R))
        whole += np.abs(self._solution.residuals[:128]).max() * self._root_count()
        shares = (theta * np.diag(R))[int(self.design.intercept) :]
        return bool(shares.min() <= FAINT * whole)

    def _root_count(self) -> float:
        return float(self._solution.R[0, 0] if self.design.intercept else len(self._values) ** 0.5)

    def _gives_same_fit(self, y: Array, weights: Array | None) -> bool:
        R, theta, residuals = self._solution.R, self._solution.theta, self._solution.residuals
        lengths, inverse = np.linalg.norm(R, axis=0), np.linalg.inv(R)
        rounding = 4 * (len(theta) + 8) * EPSILON
        # The fast route took an offset off each column and y. It is at most their largest entry.
        largest = np.maximum(self._values.max(axis=0), -self._values.min(axis=0))
        size = np.append([1.0] * self.design.intercept, largest) @ np.abs(theta) + np.abs(y).max()
        gram = np.zeros_like(R)
        for rows, block in blocks(self._values):
            X = self.design.with_ones(block)
            if not np.abs(y[rows] - residuals[rows] - X @ theta).max() <= rounding * size:
                return False
            Q = X @ inverse if weights is None else X @ inverse * np.sqrt(weights[rows, None])
            gram += Q.T @ Q
        allowed = 1e-7 + rounding * np.max(lengths @ np.abs(inverse))
        return bool(np.abs(gram - np.eye(len(R))).max() <= allowed)


def blocks(values: Array) -> Iterator[tuple[slice, Array]]:
    step = max(128, BLOCK_ENTRIES // values.shape[1])
    for start in range(0, len(values), step):
        rows = slice(start, start + step)
        yield rows, values[rows]
