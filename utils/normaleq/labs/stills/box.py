"""PlaneLab's box and its axes. Inside it each axis runs from −1 to 1; the page is in pixels."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ...figures.style import RESIDUAL
from ...inputs import Array
from .captions import number
from .marks import draw_areas, draw_label, draw_line, set_frame

WIDTH, HEIGHT = 460, 350
TOP, RIGHT, BOTTOM = 30, 22, 46
CHARACTER = 8.6  # the width of a tick label's digit
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], dtype=float)
FAINT: dict[str, Any] = {"size": 8.5, "color": RESIDUAL, "va": "baseline", "annotation_clip": False}


def ticks(low: float, high: float) -> dict[float, str]:
    rough = (high - low) / 6
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if multiple * power >= rough)
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return {value: number(value, 14, step * 1e-6) for value in values}


def within_box(corners: Iterable[Array]) -> list[Array]:
    """The part of a segment or a convex outline that lies between the floor and the lid."""
    spots = list(corners)
    for side in (-1, 1):
        kept = []
        for i, (start, end) in enumerate(zip(spots, spots[1:] + spots[:1], strict=True)):
            a, b = 1 - side * start[2], 1 - side * end[2]
            kept += [start] if a >= 0 else []
            if (a < 0) != (b < 0) and not (len(spots) == 2 and i):
                kept.append(start + (end - start) * a / (a - b))
        spots = kept
    return spots


class Box:
    def __init__(self, axes: Axes, limits: Array, view: tuple[float, float]) -> None:
        self.axes, self.centre, self.half = axes, limits.mean(axis=1), np.ptp(limits, axis=1) / 2
        marks = [ticks(low, high) for low, high in limits]
        self.texts = [list(axis.values()) for axis in marks]
        self.grid = [(np.array([*m]) - self.centre[j]) / self.half[j] for j, m in enumerate(marks)]
        (cos, cos_pitch), (sin, sin_pitch) = np.cos(view), np.sin(view)
        self.away = np.array([sin, cos])
        left = 8 + self.widest(2)
        room = np.array([WIDTH - left - RIGHT, HEIGHT - TOP - BOTTOM])
        self.middle = [left, TOP] + room / 2
        stretch = room / 2 / [2**0.5, -cos_pitch - 2**0.5 * sin_pitch]
        self.page = np.transpose([[cos, -sin, 0], [*self.away * sin_pitch, cos_pitch]]) * stretch
        set_frame(axes, [(0, WIDTH), (HEIGHT, 0)], ("", ""), HEIGHT / WIDTH)
        axes.set_axis_off()

    def widest(self, j: int) -> float:
        return CHARACTER * max(map(len, self.texts[j]), default=1)

    def to_box(self, points: ArrayLike) -> Array:
        return (np.asarray(points) - self.centre) / self.half

    def place(self, spot: ArrayLike) -> Array:
        """The two features at a spot on the floor."""
        return self.centre[:2] + np.asarray(spot) * self.half[:2]

    def pixels(self, spots: ArrayLike) -> Array:
        return self.middle + np.reshape(spots, (-1, 3)) @ self.page

    def line(self, kind: str, spots: ArrayLike, **changes: Any) -> None:
        if np.size(spots):
            draw_line(self.axes, kind, self.pixels(spots), **changes)

    def draw_axes(self, titles: list[str]) -> None:
        a, b = np.where(self.away < 0, -1, 1)  # the far corner
        draw_areas(self.axes, "floor-area", [self.pixels(np.c_[SQUARE, [-1] * 4])])
        for s in [-1, 1, *self.grid[0]]:
            self.line("walls", [[s, -b, -1], [s, b, -1], [s, b, 1]])
        for s in [-1, 1, *self.grid[1]]:
            self.line("walls", [[-a, s, -1], [a, s, -1], [a, s, 1]])
        for s in [1, *self.grid[2]]:
            self.line("walls", [[-a, b, s], [a, b, s], [a, -b, s]])
        post = [-a, b] if a * b > 0 else [a, -b]  # the leftmost upright
        for s, text in zip(self.grid[2], self.texts[2], strict=True):
            draw_label(self.axes, text, self.pixels([*post, s])[0] + [-5, 4], ha="right", **FAINT)
        draw_label(self.axes, titles[2], np.array([6, 12]), ha="left")
        draw_label(self.axes, "box", np.array([WIDTH - 8, 18]), ha="right", **FAINT)
        self.draw_edge(0, titles[0], self.pixels([[-1, -b, -1], [1, -b, -1]]))
        self.draw_edge(1, titles[1], self.pixels([[-a, -1, -1], [-a, 1, -1]]))

    def draw_edge(self, j: int, title: str, ends: Array) -> None:
        """Seen nearly end on, an edge of the floor has no labels."""
        middle, way = ends.mean(axis=0), ends[1] - ends[0]
        if (length := math.hypot(*way)) < 60:
            return
        cos, sin = way / length * np.sign(way[0])
        outward, width = np.array([-sin, cos]), 0.85 * self.widest(j)
        reach = 10 + abs(sin) * width / 2
        spacing = length * np.diff(self.grid[j]).min(initial=2) / 2
        every = math.ceil(min((width + 6) / cos, 15 / max(abs(sin), 1e-9)) / spacing)
        for s, text in zip(self.grid[j][::every], self.texts[j][::every], strict=True):
            draw_label(self.axes, text, middle + s * way / 2 + reach * outward + [0, 5], **FAINT)
        angle, at = -math.degrees(math.atan2(sin, cos)), middle + (2 * reach + 11) * outward
        draw_label(self.axes, title, at, rotation=angle, annotation_clip=False)
