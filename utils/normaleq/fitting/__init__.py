"""The dependable least squares: `fit` and `diagnose`."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import solvers
from ..inputs import Array, as_numbers, as_vector

__all__ = ["Diagnosis", "Fit", "RankWarning", "diagnose", "fit"]


class RankWarning(UserWarning):
    """The columns are dependent, so many θ fit equally well."""


@dataclass(frozen=True)
class Diagnosis:
    rank: int
    condition_number: float
    null_space: Array
    dependent_columns: list[int]


@dataclass(frozen=True)
class Fit:
    theta: Array
    rank: int
    fitted: Array
    residuals: Array
    cost: float
    r_squared: float
    intercept: bool

    def predict(self, features: ArrayLike) -> Array:
        return _design(features, self.intercept) @ self.theta


def _design(features: ArrayLike, intercept: bool) -> Array:
    table = as_numbers(features, "features")
    return np.column_stack([np.ones(len(table)), table] if intercept else [table])


def _scaled(X: Array) -> tuple[Array, Array]:
    lengths = np.linalg.norm(X, axis=0)
    lengths[lengths == 0] = 1
    return X / lengths, lengths


def diagnose(features: ArrayLike, *, intercept: bool = True) -> Diagnosis:
    X, lengths = _scaled(_design(features, intercept))
    _, sigma, Vt = np.linalg.svd(np.linalg.qr(X, mode="r"))
    rank = int(np.sum(sigma > 1e-14 * sigma[0]))
    condition = sigma[0] / sigma[-1] if rank == X.shape[1] else np.inf
    dependent = np.flatnonzero(np.linalg.norm(Vt[rank:], axis=0) > 1e-8).tolist()
    return Diagnosis(rank, float(condition), (Vt[rank:] / lengths).T, dependent)


def fit(
    features: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    ridge: float = 0.0,
    weights: ArrayLike | None = None,
) -> Fit:
    X, y = _design(features, intercept), as_vector(y, "y")
    w = np.ones(len(y)) if weights is None else as_vector(weights, "weights")
    A, b = X * np.sqrt(w)[:, None], y * np.sqrt(w)
    found = diagnose(A, intercept=False)
    if ridge:
        penalty = np.sqrt(ridge) * np.eye(X.shape[1])[intercept:]
        A, b = np.vstack([A, penalty]), np.append(b, np.zeros(len(penalty)))
    if found.dependent_columns and not ridge:
        message = f"Columns {found.dependent_columns} are dependent: this is the shortest θ."
        warnings.warn(message, RankWarning, stacklevel=2)
        theta = solvers.svd(A, b)
    else:
        scaled, lengths = _scaled(A)
        theta = solvers.qr(scaled, b) / lengths
    r = y - X @ theta
    total = w @ (y - intercept * np.average(y, weights=w)) ** 2
    r_squared = float(1 - w @ r**2 / total) if total else 1.0
    cost = float(w @ r**2 / (2 * w.sum()))
    return Fit(theta, found.rank, X @ theta, r, cost, r_squared, intercept)
