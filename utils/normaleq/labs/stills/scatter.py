"""Points, curves and residuals."""

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial import Polynomial

from ...inputs import Array
from ..curves import equally_good
from .data import Data
from .marks import draw_areas, draw_label, draw_line, draw_spots, frame_of, inside, set_frame

FEW = 12  # up to this many points are numbered


def draw_scatter(
    axes: Axes, data: Data, shape: float, lines: dict[str, Polynomial], measured: Polynomial
) -> None:
    """The points, the best fit and other `lines`, with residuals from the `measured` one."""
    set_frame(axes, data.frame, data.labels, shape)
    draw_sticks(axes, data, measured)
    draw_best(axes, data)
    for kind, line in lines.items():
        draw_curve(axes, kind, line)
    draw_points(axes, data)


def draw_sticks(axes: Axes, data: Data, curve: Polynomial) -> None:
    corners = [[data.x, data.y], [data.x, curve(data.x)]]
    draw_areas(axes, "residuals", np.transpose(corners, (2, 0, 1)))


def draw_squares(axes: Axes, data: Data, curve: Polynomial, shape: float) -> None:
    """They are square on the page, and open towards its middle."""
    x, y, fitted = data.x, data.y, curve(data.x)
    width, height = np.ptp(data.frame, axis=1)
    side = np.abs(y - fitted) * shape * width / height
    far = np.where(x < data.frame[0].mean(), x + side, x - side)
    corners = [[x, y], [x, fitted], [far, fitted], [far, y]]
    draw_areas(axes, "residuals", np.transpose(corners, (2, 0, 1)))


def draw_best(axes: Axes, data: Data) -> None:
    for curve in equally_good(data.x, data.y, data.frame) if data.best.singular else []:
        draw_curve(axes, "family", curve)
    if len(data.x):
        draw_curve(axes, "best", data.best.predict)


def draw_curve(axes: Axes, kind: str, curve: Polynomial) -> None:
    across = np.linspace(*axes.get_xlim(), 301)
    draw_line(axes, kind, np.column_stack([across, curve(across)]))
    if kind == "guess":
        ends = np.interp([0.045, 0.955], [0, 1], frame_of(axes)[0])
        draw_spots(axes, "yours", inside(axes, np.column_stack([ends, curve(ends)])))


def dot_area(count: int) -> float:
    return float(np.clip(11 - 2.4 * np.log10(count + 1), 3, 8.5) ** 2)


def draw_points(axes: Axes, data: Data, leverage: Array | None = None) -> None:
    sizes = dot_area(len(data.x)) if leverage is None else 16 + 300 * leverage
    draw_spots(axes, "point", np.column_stack([data.x, data.y]), s=sizes)


def number_points(axes: Axes, data: Data) -> None:
    if len(data.x) <= FEW:
        for i, point in enumerate(np.column_stack([data.x, data.y]), start=1):
            draw_label(axes, str(i), point, (-10, 9))
