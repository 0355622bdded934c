"""The fits that a lab reports to Python and draws in its still picture."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial import Polynomial
from scipy import special

from .. import solvers
from ..inputs import Array

SAME_X = 1e-14  # x values this close, relative to their size, differ only by rounding
HUBER_CORNER = 1.345  # in standard deviations
WHY_UNSETTLED = "most points lie almost exactly on one line, or are very few"


@dataclass(frozen=True)
class Curve:
    """A polynomial: θ in the data's units, and a form of it that is safe to evaluate."""

    theta: Array
    predict: Polynomial
    singular: bool = False
    unsettled: bool = False  # an iteration ran out of rounds

    def cost(self, x: Array, y: Array) -> float | None:
        return float(np.mean((y - self.predict(x)) ** 2) / 2) if len(x) else None


@dataclass(frozen=True)
class Scaling:
    """(x − shift) / spread in place of x."""

    shift: float = 0.0
    spread: float = 1.0

    def design(self, x: Array) -> Array:
        return np.vander((x - self.shift) / self.spread, 2, increasing=True)

    def theta(self, line: Array | tuple[float, float]) -> Array:
        """The θ for scaled x of a line in the data's units."""
        return np.array([line[0] + line[1] * self.shift, line[1] * self.spread])

    def line(self, theta: Array) -> Polynomial:
        """The line, in the data's units, of a θ for scaled x."""
        return Polynomial(theta)(Polynomial([-self.shift, 1]) / self.spread)


def rounding_noise(x: Array, y: Array, power: int = 0) -> float:
    """The size of rounding in the coefficient of a power of x, or by default in a height."""
    x_size, y_size = (np.abs(values).max(initial=0) for values in (x, y))
    return 1e-12 * y_size / (x_size or 1) ** power


def curve_of(theta: Array | tuple[float, ...], singular: bool = False) -> Curve:
    return Curve(np.array(theta), Polynomial(theta), singular)


def merged(x: Array) -> Array:
    """x, with values that differ only by rounding made equal."""
    values = np.unique(x)
    distinct = values[np.diff(values, prepend=-np.inf) > SAME_X * np.abs(x).max()]
    return distinct[np.searchsorted(distinct, x, side="right") - 1]


def best_curve(x: Array, y: Array, degree: int, weights: Array | None = None) -> Curve:
    if not len(x):
        return curve_of(np.zeros(degree + 1), singular=True)
    weights = np.ones(len(x)) if weights is None else weights
    nodes, group = np.unique(merged(x), return_inverse=True)
    if len(nodes) <= degree:  # Every best curve passes through the mean y at each x.
        means = np.bincount(group, weights * y) / np.bincount(group, weights)
        theta = solvers.exact(np.vander(nodes, degree + 1, increasing=True), means)
        return curve_of(theta, singular=True)
    # Polynomial.fit maps x to [-1, 1] first, so years and timestamps cost no digits.
    predict = Polynomial.fit(x, y, degree, w=np.sqrt(weights), rcond=0)
    coefficients = predict.convert().coef
    return Curve(np.pad(coefficients, (0, degree + 1 - len(coefficients))), predict)


def equally_good(x: Array, y: Array, frame: Array) -> list[Polynomial]:
    """When XᵀX is singular: some curves that fit as well as the best, spread over a frame."""
    tilts = [-3, -1.4, -0.7, -0.25, 0.25, 0.7, 1.4, 3]
    share = Polynomial([0, 1], domain=frame[0], window=[0, 1])  # of the way across
    low, height = frame[1, 0], np.ptp(frame[1])
    if not len(x):
        levels = (3 * np.arange(8) % 8 + 0.5) / 8
        return [low + height * (a + b * (share - 0.5)) for a, b in zip(levels, tilts, strict=True)]
    nodes = share(np.unique(merged(x)))
    simplest = Polynomial.fit(x, y, len(nodes) - 1, frame[0], window=[0, 1], rcond=0)
    vanishing = math.prod((3 if len(nodes) > 1 else 1) * (share - node) for node in nodes)
    return [simplest + tilt * height * vanishing for tilt in tilts]


def huber_curve(x: Array, y: Array, degree: int) -> Curve:
    """Weighted least squares, repeated: a residual past the corner gets less weight next round."""
    curve, change = best_curve(x, y, degree), 0.0
    for _ in range(200 if len(x) else 0):
        before = curve.predict(x)
        sizes = np.abs(y - before)
        corner = HUBER_CORNER * np.median(sizes) / special.ndtri(0.75)
        if corner <= rounding_noise(x, y):
            return curve
        curve = best_curve(x, y, degree, corner / np.maximum(sizes, corner))
        change = np.abs(curve.predict(x) - before).max() / corner
        if change < 1e-8:
            return curve
    return replace(curve, unsettled=bool(change > 1e-5))


def ridge_fit(X: Array, y: Array, penalty: float) -> Array:
    size = X.shape[1]
    return solvers.svd(np.vstack([X, penalty**0.5 * np.eye(size)]), np.pad(y, (0, size)))


def leverage_at(places: Array, x: Array, degree: int) -> Array:
    """xᵀ(XᵀX)⁻¹x at each place, for as many powers as the data can tell apart."""
    rank = min(degree + 1, len(np.unique(merged(x))))
    rows = np.vander((np.concatenate([x, places]) - x.mean()) / (x.std() or 1), rank)
    R = np.linalg.qr(rows[: len(x)]).R
    return np.sum(np.linalg.solve(R.T, rows[len(x) :].T) ** 2, axis=0)


def band_widths(places: Array, x: Array, y: Array, best: Curve) -> tuple[Array, Array] | None:
    """Half-widths of the 95% confidence and prediction bands; None where they are undefined."""
    freedom = len(x) - len(best.theta)
    if best.singular or freedom < 1:
        return None
    reach = special.stdtrit(freedom, 0.975) * np.linalg.norm(y - best.predict(x)) / freedom**0.5
    leverage = leverage_at(places, x, len(best.theta) - 1)
    return reach * np.sqrt(leverage), reach * np.sqrt(1 + leverage)
