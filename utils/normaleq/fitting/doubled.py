"""Sums and products good to about 32 digits, from float64 operations alone.

A doubled number is a pair (high, low): the rounded value, and what the rounding left out.
"""

import numpy as np

from ..inputs import Array

Doubled = tuple[Array, Array]

SLICES = 3


def two_sum(a: Array, b: Array) -> Doubled:
    """a + b, exactly (Knuth)."""
    high = a + b
    b_part = high - a
    return high, (a - (high - b_part)) + (b - b_part)


def two_product(a: Array, b: Array) -> Doubled:
    """a·b, exactly (Dekker). Halves of 26 bits multiply without rounding."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    high = a * b
    return high, ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2


def add(a: Doubled, b: Doubled) -> Doubled:
    high, low = two_sum(a[0], b[0])
    return two_sum(high, low + (a[1] + b[1]))


class SlicedMatrix:
    """A matrix with entries of size at most 1, ready for doubled products (Ozaki's method).

    Both factors are cut into slices of a few bits each. Two slices multiply, and their products
    add up, with no rounding at all, so the ordinary fast `@` can do the work.
    """

    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix
        self.bits = (53 - max(matrix.shape).bit_length()) // 2
        self.slices, self.rests = _cut(matrix, 1.0, self.bits)

    def times(self, B: Doubled, *, transposed: bool = False) -> Doubled:
        """matrix @ B, or matrix.T @ B."""

        def product(left: Array, right: Array) -> Array:
            return (left.T if transposed else left) @ right

        size = np.ldexp(1.0, np.frexp(np.abs(B[0]).max(axis=0))[1])
        slices, rests = _cut(B[0], size, self.bits)
        # The smallest terms are too small for their own rounding to matter.
        low = product(self.matrix, B[1]) + product(self.rests[-1], B[0])
        high = np.zeros_like(low)
        for i, ours in enumerate(self.slices):
            low += product(ours, rests[SLICES - 1 - i])
            for theirs in slices[: SLICES - i]:
                high, error = two_sum(high, product(ours, theirs))
                low += error
        return two_sum(high, low)


def _cut(values: Array, size: Array | float, bits: int) -> tuple[list[Array], list[Array]]:
    """Slices of `bits` bits, counted down from `size`, and what is left after each."""
    slices, rests = [], []
    for k in range(1, SLICES + 1):
        # Adding a large number and taking it away again rounds off the low bits.
        large = size * 1.5 * 2.0 ** (52 - k * bits)
        piece = values + large
        piece -= large
        values = values - piece
        slices.append(piece)
        rests.append(values)
    return slices, rests


def _halves(a: Array) -> Doubled:
    spread = a * (2.0**27 + 1)
    high = spread - (spread - a)
    return high, a - high
