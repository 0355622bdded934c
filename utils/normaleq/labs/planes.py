"""The planes that PlaneLab reports to Python and draws in its still picture.

Each passes through the mean point, so two slopes describe it, and a large offset in a feature
costs no digits. js/planes.js is this module's twin.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array

IN_LINE = 1e-13  # places this near a line, relative to their size, differ from it by rounding


@dataclass(frozen=True)
class Plane:
    centre: Array
    theta: Array
    residuals: Array

    @property
    def slopes(self) -> Array:
        return self.theta[1:]

    @property
    def cost(self) -> float | None:
        return float(np.mean(self.residuals**2) / 2) if len(self.residuals) else None

    def height(self, places: ArrayLike) -> Array:
        return self.centre[2] + (np.asarray(places)[..., :2] - self.centre[:2]) @ self.slopes


def slope_of(v: Array, u: Array) -> float:
    return float(u @ v / (u @ u)) if u.any() else 0.0


class Planes:
    """All the planes that go with some points (x₁, x₂, y)."""

    def __init__(self, points: ArrayLike) -> None:
        self.points = np.reshape(points, (-1, 3)).astype(float)
        m = len(self.points)
        self.sizes = np.abs(self.points).max(axis=0, initial=0)
        self.centre = self.points.sum(axis=0) / max(m, 1)
        centred, rounding = (self.points - self.centre).T, IN_LINE * m**0.5 * self.sizes[:2]
        lengths = np.linalg.norm(centred[:2], axis=1)
        self.varies = lengths > rounding
        self._features, self._y = centred[:2] * self.varies[:, None], centred[2]

        # Fit the leading feature alone, and then what it leaves unexplained of the other.
        lead = int(np.argmax(self.varies * lengths / np.where(self.varies, rounding, 1)))
        self._lead, other = self._features[lead], self._features[1 - lead]
        trend = slope_of(other, self._lead)
        self._along = np.eye(2)[lead]
        self._across = np.eye(2)[1 - lead] - trend * self._along
        rest = other - trend * self._lead
        in_line = np.linalg.norm(rest) <= np.abs(self._across) @ rounding
        self._rest = (rest - slope_of(rest, self._lead) * self._lead) * (not in_line)
        self.rank = int(m > 0) + int(self.varies[lead]) + int(not in_line)
        self._fitted = (
            slope_of(self._y, self._lead) * self._along
            + slope_of(self._y, self._rest) * self._across
        )
        # Swinging the door adds a multiple of this to the slopes.
        sign = np.sign(self._across[1] or self._across[0])
        self.hinged = sign * self._across / np.linalg.norm(self._across)
        self.hinge = self.hinged[::-1] * [1, -1]  # the direction of the line of points
        self.best = self.plane(self._fitted) if self.rank == 3 else self._shortest()

    def plane(self, slopes: Array, bias: float | None = None) -> Plane:
        bias = self.centre[2] - self.centre[:2] @ slopes if bias is None else bias
        return Plane(
            self.centre, np.array([bias, *slopes]) + 0.0, self._y - slopes @ self._features
        )

    def _shortest(self) -> Plane:
        """The data fix the slope along the hinge. The bias and the free slopes share the rest."""
        place, fixed = self.centre[:2], (self._fitted @ self.hinge) * self.hinge
        free = (place @ self.hinged) * self.hinged if self.rank == 2 else place
        bias = (self.centre[2] - place @ fixed) / (1 + free @ free)
        return self.plane(fixed + bias * free, bias)

    def ridge(self, penalty: float) -> Plane:
        """Cramer's rule, with a determinant that is free of cancellation."""
        weight = (self._lead @ self._lead) * (self._rest @ self._rest) / penalty
        trace, moment = np.sum(self._features**2), self._features @ self._y
        return self.plane((moment + weight * self._fitted) / (weight + trace + penalty))

    def shown(self, swing: float, ridge: float) -> tuple[str, Plane]:
        if ridge and self.rank:
            return "ridge", self.ridge(ridge)
        if swing and self.rank in (1, 2):
            return "door", self.plane(self.best.slopes + swing * self.hinged)
        return "best", self.best

    def alone(self, j: int) -> tuple[float, float]:
        """The slopes of y, and of the other feature, on feature j alone."""
        feature, other = self._features[j], self._features[1 - j]
        return slope_of(self._y, feature), slope_of(other, feature)

    def looseness(self, place: Array) -> float:
        """The most that the plane moves at a place when one height moves by 1."""
        offset = place - self.centre[:2]
        ways = [(self._along, self._lead), (self._across, self._rest)]
        shares = sum(way @ offset * column / (column @ column) for way, column in ways)
        return float(np.abs(1 / len(self.points) + shares).max())
