"""Three dimensions, seen from where ProjectionLab's camera starts."""

import numpy as np
from matplotlib.axes import Axes

from ...figures.style import RESIDUAL
from ...inputs import Array
from .data import Data
from .marks import draw_areas, draw_arrow, draw_label, draw_line, draw_spots, inside, set_frame

SHAPE = 0.8  # height over width of the view
ORIGIN, ONES = np.zeros(3), np.ones(3)


def camera(data: Data, yaw: float, pitch: float) -> tuple[Array, Array]:
    """Two orthonormal rows that span the floor, and the matrix that puts a vector on the page."""
    across = np.array([-1.0, 0, 1]) if data.best.singular else data.x - data.x.mean()
    floor = np.array([ONES / np.sqrt(3), across / np.linalg.norm(across)])
    normal = np.cross(*floor)
    right = [np.cos(yaw), -np.sin(yaw), 0]
    up = [np.sin(yaw) * np.sin(pitch), np.cos(yaw) * np.sin(pitch), np.cos(pitch)]
    return floor, (np.array([right, up]) @ [*floor, -normal if normal @ data.y < 0 else normal]).T


def draw_space(axes: Axes, data: Data, reached: Array | None, view: list[float]) -> None:
    """`reached` is Xθ for the reader's θ, and `view` is the yaw and pitch of the camera."""
    x, y, fitted, (floor, page) = data.x, data.y, data.best.predict(data.x), camera(data, *view)
    vectors = np.array([ORIGIN, ONES, x, fitted, y])
    centre = (vectors.min(axis=0) + vectors.max(axis=0)) / 2
    radius = np.linalg.norm(vectors - centre, axis=1).max()
    halves = 1.14 * radius * np.array([1 / SHAPE, 1])
    set_frame(axes, (centre @ page)[:, None] + np.outer(halves, [-1, 1]), ("", ""), SHAPE)
    axes.set_axis_off()
    for i, tip in enumerate(0.8 * radius * page, start=1):
        draw_line(axes, "track", [np.zeros(2), tip])
        draw_label(axes, f"axis {i}", 1.12 * tip, color=RESIDUAL, size=9, zorder=1)

    spots, margin = vectors[:-1] @ floor.T, 0.3 * radius
    (left, near), (right, far) = spots.min(axis=0) - margin, spots.max(axis=0) + margin
    patch = [[left, near], [right, near], [right, far], [left, far]]
    corners = np.array([[left, 0], [right, 0]] if data.best.singular else patch)
    draw_areas(axes, "plane-area", [corners @ floor @ page], 7 if data.best.singular else 1)
    draw_areas(axes, "span", [np.array([ORIGIN, ONES, ONES + x, x]) @ page])
    if reached is not None:
        # Matplotlib can hang on the dashes of a line that ends very far outside the frame.
        end = reached / max(1, np.abs(reached).max() / (1e9 * radius))
        draw_line(axes, "guess", np.array([y, end, fitted]) @ page)
        draw_spots(axes, "yours", inside(axes, reached @ page))
        draw_label(axes, "Xθ", reached @ page, (0, -16), size=13)
    for name, kind, tail, tip, offset in [
        ("1", "arrow", ORIGIN, ONES, (7, -8)),
        ("x", "arrow", ORIGIN, x, (-7, 8)),
        ("r", "residual-vector", fitted, y, (9, 0)),
        ("ŷ", "best", ORIGIN, fitted, (10, -3)),
        ("y", "target", ORIGIN, y, (0, 10)),
    ]:
        draw_arrow(axes, kind, tail @ page, tip @ page)
        draw_label(axes, name, ((tail + tip) / 2 if name == "r" else tip) @ page, offset, size=13)
    side, (height, length) = 0.11 * radius, np.linalg.norm([y - fitted, fitted], axis=1)
    if height >= side:
        up, back = (y - fitted) / height, -(fitted / length if length > side else floor[0])
        draw_line(axes, "corner", (fitted + side * np.array([up, up + back, back])) @ page)
