"""Inputs on which learners' functions are tried."""

import numpy as np

from ..inputs import Array

Sample = tuple[Array, Array, Array]


def with_ones(features: Array) -> Array:
    return np.column_stack([np.ones(len(features)), features])


def samples() -> list[Sample]:
    """(features, y, θ). The first is small enough to work through when feedback quotes it."""
    random = np.random.default_rng(0)
    small = np.array([[1.0], [2.0], [4.0]]), np.array([3.0, 4.0, 9.0]), np.array([1.0, 3.0])
    sizes = [(5, 2), (9, 4)]
    return [small] + [
        (random.normal(2, 1, (m, n)), random.normal(5, 2, m), random.normal(size=n + 1))
        for m, n in sizes
    ]


def systems(*, column_y: bool = False) -> list[Sample]:
    """(X, y, θ). With `column_y`, one more whose y has shape (m, 1)."""
    cases = [(with_ones(features), y, theta) for features, y, theta in samples()]
    X, y, theta = cases[0]
    return cases + [(X, y[:, None], theta)] * column_y


def least_squares(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.lstsq(X, y)[0], dtype=float)
