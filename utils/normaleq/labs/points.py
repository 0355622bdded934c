"""A lab that holds points for the reader to move."""

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ..inputs import Array, as_numbers, as_vector
from .base import Lab, pair, words
from .curves import Curve, best_curve

MAX_POINTS = 2000
# Past these sizes, the squares and powers behind a frame would leave the range of a float.
SMALLEST, LARGEST = 1e-30, 1e30


class PointsLab(Lab):
    points = traitlets.Any([]).tag(sync=True)
    _labels = traitlets.List[str]().tag(sync=True)
    _ranges = traitlets.List[Any]([None, None]).tag(sync=True)
    _max_points = traitlets.Int(MAX_POINTS).tag(sync=True)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str | None, y_label: str | None):
        xs, ys = as_vector(x, "x"), as_vector(y, "y")
        if len(xs) != len(ys):
            raise ValueError(f"x has {len(xs)} values and y has {len(ys)}. Give one y for each x.")
        labels = [_label(x_label, x, "x"), _label(y_label, y, "y")]
        super().__init__(points=np.column_stack([xs, ys]), _labels=labels)

    @traitlets.validate("points")
    def _check_points(self, proposal: Any) -> list[tuple[float, float]]:
        given = proposal.value
        table = as_numbers(list(given) if isinstance(given, zip) else given, "points")
        if table.size and (table.ndim != 2 or table.shape[1] != 2):
            raise ValueError(f"points has shape {table.shape}. Give (x, y) pairs.")
        table = table.reshape(-1, 2)
        self._check_count(len(table))
        for name, size in zip("xy", np.abs(table).max(axis=0, initial=0), strict=True):
            if size and not SMALLEST <= size <= LARGEST:
                raise ValueError(f"{name} is of size {size:.0e}. Change its units to draw it.")
        return [(x, y) for x, y in table.tolist()]

    def _check_count(self, count: int) -> None:
        if count > MAX_POINTS:
            raise ValueError(
                f"A lab draws at most {MAX_POINTS:,} points, and these are {count:,}. Pass a "
                "sample, such as table.sample(500, random_state=0). normaleq.fit has no such limit."
            )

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
        return (level, 0.0) if value is True else pair(value, name)

    def _describe(self, curve: Curve) -> str:
        x_size, y_size = (np.abs(values).max(initial=0) for values in (self.x, self.y))
        noise = 1e-11 * y_size / (x_size or 1) ** np.arange(len(curve.theta))
        cost = curve.cost(self.x, self.y)
        cost_words = "" if cost is None else f", J = {words(cost, (1e-11 * y_size) ** 2)}"
        return f"θ = {words(curve.theta, noise)}{cost_words}"

    def _summary(self) -> str:
        best, count = self._best(), len(self.points)
        verdict = "XᵀX is singular, and the shortest best fit" if best.singular else "the best fit"
        return f"{count} point{'s' * (count != 1)}; {verdict} has {self._describe(best)}"


def _label(given: str | None, values: ArrayLike, default: str) -> str:
    name = getattr(values, "name", None) if given is None else given
    return default if name is None else str(name)


def _interval(value: ArrayLike | None, name: str) -> tuple[float, float] | None:
    if value is None:
        return None
    low, high = pair(value, name)
    if low >= high:
        raise ValueError(f"{name} runs from {low:g} to {high:g}. Put the smaller number first.")
    return low, high
