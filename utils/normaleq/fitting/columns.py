"""Columns brought to a common size, and their QR factor: where the accurate route starts."""

import numpy as np
from numpy.typing import NDArray

from ..inputs import EPSILON, Array
from .problem import Design

Indices = NDArray[np.intp]


class Columns:
    """A matrix with each column divided by a power of two, which changes none of its digits.

    After this, units cannot affect a decision, and nothing overflows.
    """

    def __init__(self, matrix: Array, weights: Array | None) -> None:
        """Takes over `matrix`, and scales it in place."""
        largest = np.maximum(matrix.max(axis=0), -matrix.min(axis=0))
        self.exponents = np.frexp(largest)[1]
        self.values = np.ldexp(matrix, -self.exponents, out=matrix)
        self.weights, self.root_weight = scale_weights(weights)
        self.R = triangle(self.values, self.weights)
        lengths = np.hypot.reduce(self.R, axis=0, initial=0.0)
        self.lengths = np.where(lengths > 0, lengths, 1.0)

    def unscaled(self, coefficients: Array, basis: Indices, targets: Indices) -> Array:
        """The coefficients of targets on a basis, in the user's units."""
        with np.errstate(over="ignore"):
            return np.ldexp(coefficients, self.exponents[targets] - self.exponents[basis, None])


def design_columns(design: Design, y: Array | None = None, weights: Array | None = None) -> Columns:
    """The columns of X, and then y if it is given."""
    design.features.require_finite()
    m, size = design.shape
    matrix = np.ones((m, size + (y is not None)), order="F")
    for start in range(0, m, 4096):  # A transposing copy is much faster in blocks.
        rows = slice(start, start + 4096)
        matrix[rows, int(design.intercept) : size] = design.features.values[rows]
    if y is not None:
        matrix[:, size] = y
    return Columns(matrix, weights)


def column_noise(design: Design) -> Array:
    """How much of each column of X may be rounding, as a fraction of its length.

    That is the data's own rounding or the QR factorisation's, with room to spare. It does not keep
    growing with the number of rows, because `triangle` never adds up many at once.
    """
    precision = np.append([EPSILON] * design.intercept, design.features.precision)
    return np.maximum(2 * precision, max(64, min(design.shape)) * EPSILON)


def scale_weights(weights: Array | None) -> tuple[Array | None, float]:
    """Weights of at most 1, and the square root of the power of four that they were divided by."""
    if weights is None:
        return None, 1.0
    half = (int(np.frexp(weights.max())[1]) + 1) // 2
    return np.ldexp(weights, -2 * half), 2.0**half


def triangle(matrix: Array, weights: Array | None = None) -> Array:
    """The R of √W·matrix = QR. Its columns have the same lengths and angles as the matrix's."""
    m, size = matrix.shape
    if m > max(512, 8 * size):  # Halves fit in the cache, and keep the sums short.
        halves = slice(m // 2), slice(m // 2, m)
        parts = [triangle(matrix[h], None if weights is None else weights[h]) for h in halves]
        matrix = np.vstack(parts)
    elif weights is not None:
        matrix = matrix * np.sqrt(weights)[:, None]
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def root_mean_square(values: Array, weights: Array | None) -> float:
    if weights is not None:
        shares = weights / weights.max()
        values = values * np.sqrt(shares / shares.mean())
    with np.errstate(over="ignore"):
        squares = values @ values
    # hypot is slow, but cannot overflow or underflow.
    length = np.sqrt(squares) if 1e-200 < squares < 1e200 else np.hypot.reduce(values, initial=0.0)
    return float(length / np.sqrt(len(values)))
