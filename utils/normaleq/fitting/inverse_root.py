"""T with TTᵀ = (XᵀWX)⁻¹, from which every standard error and leverage follows.

The variance of θ̂ⱼ is σ² times the squared length of row j of T, and that of a prediction at x is
σ²‖xᵀT‖². Lengths lose no digits to cancellation, as xᵀ(XᵀWX)⁻¹x would.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array
from .columns import design_columns, triangle
from .dependence import Dependence
from .doubled import SlicedMatrix
from .kept_rows import blocks
from .problem import Design


class CholeskyRoot:
    """T = R⁻¹ for the features less their offsets, which would otherwise cancel in xᵀT."""

    resolution = 1e-8  # A leverage this near to 1 cannot be told from 1.

    def __init__(self, design: Design, shift: Array, R: Array) -> None:
        self.design, self.shift, self.T = design, shift, _invert(R)

    def coefficient_spreads(self, sigma: float) -> Array:
        T = self.T.copy()
        if self.design.intercept:  # θ₀ is the prediction where every feature is 0.
            T[0] -= self.shift @ T[1:]
        return sigma * _lengths(T)

    def prediction_spreads(self, features: Array) -> Array:
        return _lengths(self.design.with_ones(features - self.shift) @ self.T)


class RefinedRoot:
    """T = R⁻¹C, for an independent set of the scaled columns.

    √W·X·R⁻¹ should have orthonormal columns, but misses by about κ roundings. Computed with
    doubled precision it shows that error, and C is the small correction that removes it.
    """

    resolution = 1e-12

    def __init__(self, design: Design, weights: Array | None) -> None:
        self.design = design
        columns = design_columns(self.design, weights=weights)
        self.basis = Dependence(self.design, columns).stable_basis()
        self.exponents, self.root_weight = columns.exponents[self.basis], columns.root_weight
        self.inverse = _invert(triangle(columns.R[:, self.basis]))
        gram = np.zeros_like(self.inverse)
        for rows, block in blocks(design.features.values):
            Q = self._times_inverse(block)
            if columns.weights is not None:
                Q *= np.sqrt(columns.weights[rows, None])
            gram += Q.T @ Q
        self.correction = _invert(np.linalg.cholesky(gram).T)

    def coefficient_spreads(self, sigma: float) -> Array:
        lengths = _lengths(self.inverse @ self.correction)
        return np.ldexp(sigma / self.root_weight * lengths, -self.exponents)

    def prediction_spreads(self, features: Array) -> Array:
        return _lengths(self._times_inverse(features) @ self.correction) / self.root_weight

    def _times_inverse(self, features: Array) -> Array:
        X = np.ldexp(self.design.with_ones(features)[:, self.basis], -self.exponents)
        sizes = np.frexp(np.abs(X).max(axis=1, keepdims=True))[1]  # A new row may exceed 1.
        product = SlicedMatrix(np.ldexp(X, -sizes)).times((self.inverse, 0 * self.inverse))
        return np.ldexp(product[0], sizes)


def _invert(R: ArrayLike) -> Array:
    return np.asarray(np.linalg.inv(np.asarray(R)), dtype=np.float64)


def _lengths(rows: Array) -> Array:
    with np.errstate(over="ignore"):
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    extreme = ~((lengths > 1e-100) & (lengths < 1e100))
    lengths[extreme] = np.hypot.reduce(rows[extreme], axis=1, initial=0.0)
    return np.asarray(lengths)
