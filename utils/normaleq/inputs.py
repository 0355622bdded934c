"""Turn what a user passes into finite float64 arrays, or say which entry is in the way."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    entries = np.asarray(values, dtype=object)
    for place, entry in np.ndenumerate(entries):
        if not _is_finite_number(entry):
            where = ", ".join(f"{w} {i}" for w, i in zip(("row", "column"), place, strict=False))
            raise ValueError(f"{name} has {entry!r} at {where}. Put a finite number there.")
    return entries.astype(np.float64)


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,), from (m,) or (m, 1). It may be empty."""
    vector = as_numbers(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        return vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} has shape {vector.shape}. Give one number for each example.")
    return vector


def as_system(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A design matrix and its targets."""
    matrix, vector = as_numbers(X, "X"), as_vector(y, "y")
    if matrix.ndim != 2 or matrix.size == 0:
        raise ValueError(f"X has shape {matrix.shape}. Give a matrix with a row for each example.")
    if len(matrix) != len(vector):
        raise ValueError(f"X has {len(matrix)} rows but y has {len(vector)}. Make them equal.")
    return matrix, vector


def _is_finite_number(entry: Any) -> bool:
    return isinstance(entry, int | float | np.number) and bool(np.isfinite(float(entry)))
