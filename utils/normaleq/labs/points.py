"""A lab that holds points for the reader to move."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ..inputs import Array, as_numbers, as_vector
from .base import Lab, checks, pair, words
from .curves import Curve, best_curve, rounding_noise

MAX_POINTS = 2000
# Past these sizes, the squares and powers behind a frame would leave the range of a float.
SMALLEST, LARGEST = 1e-30, 1e30
FARTHEST_MISS = math.sqrt(sys.float_info.max)  # as a root mean square, which J squares
LARGEST_THETA = (
    sys.float_info.max / 4
)  # for a line that no point holds back, as when there are none


class PointsLab(Lab):
    points = traitlets.Any([]).tag(sync=True)
    _labels = traitlets.List[str]().tag(sync=True)
    _ranges = traitlets.List[Any]([None, None]).tag(sync=True)
    _max_points = traitlets.Int(MAX_POINTS).tag(sync=True)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str | None, y_label: str | None):
        xs, ys = as_vector(x, "x"), as_vector(y, "y")
        if len(xs) != len(ys):
            raise ValueError(f"x has {len(xs)} values and y has {len(ys)}. Give one y for each x.")
        labels = [label_of(x_label, x, "x"), label_of(y_label, y, "y")]
        super().__init__(points=np.column_stack([xs, ys]), _labels=labels)

    @checks("points")
    def _check_points(self, proposal: Any) -> list[tuple[float, ...]]:
        return checked_points(proposal.value, ["x", "y"], self._check_count)

    def _check_count(self, count: int) -> None:
        require_drawable_count(count)

    @property
    def x(self) -> Array:
        return np.array([x for x, _ in self.points])

    @property
    def y(self) -> Array:
        return np.array([y for _, y in self.points])

    @property
    def theta(self) -> Array:
        """The best fit to the points as they are now. Of many, it is the shortest."""
        return self._best().theta

    @property
    def cost(self) -> float | None:
        """J at `theta`. With no points there is none."""
        return self._best().cost(self.x, self.y)

    def _show(self, x_range: ArrayLike | None, y_range: ArrayLike | None) -> None:
        self._ranges = [_interval(x_range, "x_range"), _interval(y_range, "y_range")]

    def _best(self) -> Curve:
        return best_curve(self.x, self.y, 1)

    def _line_from(self, value: Any, name: str) -> tuple[float, float] | None:
        """A line of the reader's: True is the level line at the mean, False is none."""
        if value is None or value is False:
            return None
        level = float(self.y.mean()) if self.points else 0.0
        return (level, 0.0) if value is True else self._drawable(value, name)

    def _drawable(self, value: ArrayLike, name: str) -> tuple[float, float]:
        bias, slope = pair(value, name)
        misses = [y - (bias + slope * x) for x, y in self.points]
        too_far = math.hypot(*misses) > FARTHEST_MISS * math.sqrt(len(misses))
        if too_far or max(abs(bias), abs(slope)) > LARGEST_THETA:
            raise ValueError(
                f"{name} is ({bias:g}, {slope:g}), so far out that its cost or its picture would "
                "overflow a float. Give a line nearer the points."
            )
        return bias, slope

    def _describe(self, curve: Curve) -> str:
        # Wider than in the pictures, so that every processor prints the same.
        noise = [10 * rounding_noise(self.x, self.y, power) for power in range(len(curve.theta))]
        cost = curve.cost(self.x, self.y)
        cost_words = "" if cost is None else f", J = {words(cost, noise[0] ** 2)}"
        return f"θ = {words(curve.theta, noise)}{cost_words}"

    def _summary(self) -> str:
        best, count = self._best(), len(self.points)
        verdict = "XᵀX is singular, and the shortest best fit" if best.singular else "the best fit"
        return f"{count} point{'s' * (count != 1)}; {verdict} has {self._describe(best)}"


def require_drawable_count(count: int) -> None:
    if count > MAX_POINTS:
        raise ValueError(
            f"A lab draws at most {MAX_POINTS:,} points, and these are {count:,}. Pass a "
            "sample, such as table.sample(500, random_state=0). normaleq.fit has no such limit."
        )


def checked_points(
    given: Any, names: list[str], check_count: Callable[[int], None] = require_drawable_count
) -> list[tuple[float, ...]]:
    table = as_numbers(list(given) if isinstance(given, zip) else given, "points")
    if table.size and (table.ndim != 2 or table.shape[1] != len(names)):
        kind = "pairs" if len(names) == 2 else "triples"
        raise ValueError(f"points has shape {table.shape}. Give ({', '.join(names)}) {kind}.")
    table = table.reshape(-1, len(names))
    check_count(len(table))
    for name, size in zip(names, np.abs(table).max(axis=0, initial=0), strict=True):
        if size and not SMALLEST <= size <= LARGEST:
            raise ValueError(f"{name} is of size {size:.0e}. Change its units to draw it.")
    return [tuple(point) for point in table.tolist()]


def label_of(given: str | None, values: ArrayLike, default: str) -> str:
    name = getattr(values, "name", None) if given is None else given
    return default if name is None else str(name)


def _interval(value: ArrayLike | None, name: str) -> tuple[float, float] | None:
    if value is None:
        return None
    low, high = pair(value, name)
    if low >= high:
        raise ValueError(f"{name} runs from {low:g} to {high:g}. Put the smaller number first.")
    return low, high
