"""A lab's points, with their best fit and their frame."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...inputs import Array
from ..curves import Curve, rounding_noise

State = dict[str, Any]  # a lab's traits, under the names that its JavaScript knows


@dataclass(frozen=True)
class Data:
    x: Array
    y: Array
    best: Curve
    frame: Array
    labels: tuple[str, str]

    def noise(self, power: int = 0) -> float:
        return rounding_noise(self.x, self.y, power)


def data_of(state: State, best: Curve) -> Data:
    points = np.reshape(state["points"], (-1, 2))
    x, y = points.T.copy()
    return Data(x, y, best, frame_round(points, state["_ranges"]), tuple(state["_labels"]))


def frame_round(points: Array, ranges: list[tuple[float, float] | None]) -> Array:
    """(low, high) for x and for y: the ranges asked for, widened if a point is at an edge."""
    if not len(points):
        return np.array([wanted or (0, 10) for wanted in ranges], dtype=float)
    ends = np.column_stack([points.min(axis=0), points.max(axis=0)])
    roomy = np.array([room_for(low, high) for low, high in ends])
    frame = roomy.copy()
    for axis, wanted in enumerate(ranges):
        if wanted and wanted[0] <= ends[axis, 0] and ends[axis, 1] <= wanted[1]:
            frame[axis] = wanted
    gaps = np.abs(frame - ends) / np.ptp(frame, axis=1, keepdims=True)
    cramped = (gaps < 0.02) & (np.abs(roomy - ends) > np.abs(frame - ends))
    return np.where(cramped, roomy, frame) if gaps.min() < 0.005 else frame


def room_for(low: float, high: float) -> tuple[float, float]:
    size = max(abs(low), abs(high))
    margin = 0.18 * (high - low) if high - low > 1e-12 * size else size / 2 or 1
    return low - margin, high + margin
