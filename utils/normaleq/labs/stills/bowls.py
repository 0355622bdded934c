"""Contours of the cost."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from ...inputs import Array
from .marks import draw_line, frame_of

FAR = 50  # frames; the live lab draws nothing from further away


@dataclass(frozen=True)
class Bowl:
    root: Array  # rootᵀ root is XᵀX/m
    best: Array

    def rise(self, theta: Array) -> float:
        """How far J at θ is above its least."""
        return np.sum((self.root @ (theta - self.best)) ** 2) / 2


def draw_contours(axes: Axes, bowl: Bowl, spacing: float) -> None:
    draw_rings(axes, "contours", bowl, (spacing * np.arange(1, 10)) ** 2)


def draw_rings(axes: Axes, kind: str, bowl: Bowl, rises: Array) -> None:
    middle, size = frame_of(axes).mean(axis=1), np.ptp(frame_of(axes), axis=1)
    if not bowl.root.any() or np.linalg.norm((bowl.best - middle) / size) > FAR:
        return
    _, steepness, directions = np.linalg.svd(bowl.root * size, full_matrices=False)
    angles = np.linspace(0, 2 * np.pi, 241)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for height in np.sqrt(2 * rises[rises > 0]):
        # A long enough ellipse looks like the two parallel lines of a valley.
        radii = height / np.maximum(steepness, height / (2 * FAR))
        draw_line(axes, kind, bowl.best + (circle * radii) @ directions * size)
