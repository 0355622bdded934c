"""Points (x₁, x₂, y) that are hard for a plane, each with the rank of its X."""

import numpy as np

random = np.random.default_rng(3)
k, heights = np.arange(6.0), [3, 6, 5, 9, 8, 11]


def points(first, second, y=heights):
    return np.column_stack(np.broadcast_arrays(first, second, y)).astype(float)


CASES = {
    "ordinary": (points(k, [2, 0, 5, 1, 4, 3]), 3),
    "three points": (points([0, 1, 0], [0, 0, 1], [1, 2, 4]), 3),
    "constant y": (points(k, k**2, 7), 3),
    "nearly in line": (points(k, k + 2**-20 * (k == 2)), 3),
    "timestamps": (points(1.7e9 + 60 * k, 2000 + k**3), 3),
    "far apart units": (random.normal(size=(7, 3)) * [1e-20, 1e20, 1e5], 3),
    "many": (random.normal(size=(2000, 3)), 3),
    "in line": (points(k, 3 * k), 2),
    "in line, with the ones": (points(k, 32 - 1.75 * k), 2),
    "in line and far away": (points(2**20 + k, 2**30 + 64 * k), 2),
    "in line, in far apart units": (points(2.0**-60 * k, 2.0**40 * (k + 1)), 2),
    "first constant": (points(0.1, k), 2),
    "second zero": (points(k, 0), 2),
    "two points": (points([1, 2], [5, 3], [1, 4]), 2),
    "one place": (points(2, -3), 1),
    "one point at the origin": (points([0], [0], [0]), 1),
    "no points": (np.empty((0, 3)), 0),
}
