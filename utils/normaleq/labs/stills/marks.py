"""The kinds of mark. Each is named after its class in lab.css, and its artist has that as a gid."""

from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from ...figures.style import DATA, FIT, GUESS, HIGHLIGHT, OTHER, RESIDUAL
from ...inputs import Array

LINES: dict[str, dict[str, Any]] = {
    "best": {"color": FIT},
    "family": {"color": FIT, "lw": 0.7, "alpha": 0.65},
    "guess": {"color": GUESS, "ls": "--"},
    "solver": {"color": GUESS, "lw": 5, "ls": ":"},
    "rival": {"color": OTHER, "ls": "-."},
    "descent": {"color": OTHER, "lw": 1.4},
    "contours": {"color": RESIDUAL, "lw": 0.7},
    "own-contour": {"color": GUESS, "lw": 1.1},
    "equation": {"color": DATA},
    "second": {"color": DATA, "ls": ":"},
    "track": {"color": RESIDUAL, "lw": 1, "ls": ":"},
    "arrow": {"color": "black"},
    "target": {"color": DATA},
    "residual-vector": {"color": RESIDUAL},
    "corner": {"color": "black", "lw": 1},
    "walls": {"color": RESIDUAL, "lw": 0.6, "alpha": 0.35, "zorder": 1},
    "mesh": {"lw": 0.6, "alpha": 0.5},
    "slices": {"color": FIT, "lw": 1.5},
    "outline": {"color": FIT, "lw": 1},
    "stalk": {"color": HIGHLIGHT},
}
AREAS: dict[str, dict[str, Any]] = {
    "residuals": {"fc": (RESIDUAL, 0.22), "ec": RESIDUAL},
    "confidence-band": {"fc": (FIT, 0.28), "ec": "none"},
    "prediction-band": {"fc": (FIT, 0.08), "ec": FIT, "ls": ":"},
    "bars": {"fc": (GUESS, 0.55), "ec": "none"},
    "new-bar": {"fc": HIGHLIGHT, "ec": "none"},
    "plane-area": {"fc": (FIT, 0.12), "ec": (FIT, 0.4)},
    "span": {"fc": (RESIDUAL, 0.2), "ec": "none"},
    "floor-area": {"fc": (RESIDUAL, 0.12), "ec": RESIDUAL},
    "sheet": {"fc": (FIT, 0.2), "ec": FIT},
    "sticks": {"ec": "#555"},
}
SPOTS: dict[str, dict[str, Any]] = {
    "point": {"s": 55, "color": DATA, "ec": "white", "lw": 0.5},
    "yours": {"s": 120, "fc": "none", "ec": GUESS, "lw": 2.5},
    "new": {"s": 110, "color": HIGHLIGHT, "ec": "black", "lw": 0.7},
    "minimum": {"s": 80, "marker": "x", "color": FIT, "lw": 2.5},
    "ridge-mark": {"s": 55, "marker": "s", "color": OTHER},
    "steps": {"s": 5, "color": OTHER, "clip_on": True},
}


def side_by_side(
    figure: Figure, widths: list[float], height: float, gap: float = 1.15
) -> list[Axes]:
    """Sizes are in inches. A layout engine would let labels collide round axes of fixed shape."""
    total = sum(widths) + gap * len(widths) + 0.3
    figure.set_size_inches(total, height)
    figure.subplots_adjust(left=gap / total, right=1 - 0.3 / total, wspace=gap / fmean(widths))
    return list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def set_frame(axes: Axes, frame: ArrayLike, labels: tuple[str, str], shape: float) -> None:
    """`frame` is (low, high) for each axis, and `shape` is height over width on the page."""
    across, up = np.asarray(frame)
    axes.set(xlim=across, ylim=up, xlabel=labels[0], ylabel=labels[1], box_aspect=shape)
    axes.locator_params(steps=[1, 2, 5, 10])


def frame_of(axes: Axes) -> Array:
    return np.array([axes.get_xlim(), axes.get_ylim()])


def inside(axes: Axes, points: ArrayLike) -> Array:
    """As in the live lab, a handle that has left the frame waits at its edge."""
    return np.clip(np.asarray(points), *frame_of(axes).T)


def draw_line(axes: Axes, kind: str, corners: ArrayLike, **changes: Any) -> None:
    axes.plot(*np.reshape(corners, (-1, 2)).T, gid=kind, **LINES[kind] | changes)


def draw_whole_line(axes: Axes, kind: str, through: Array, direction: ArrayLike) -> None:
    middle, size = frame_of(axes).mean(axis=1), np.ptp(frame_of(axes), axis=1)
    step = np.asarray(direction) / np.linalg.norm(direction / size)
    nearest = through + step * (((middle - through) / size) @ (step / size))
    draw_line(axes, kind, [nearest - step, nearest + step])


def draw_areas(axes: Axes, kind: str, outlines: Any, width: float = 1, **changes: Any) -> None:
    areas = PolyCollection(outlines, gid=kind, lw=width, zorder=2, **AREAS[kind] | changes)
    axes.add_collection(areas, autolim=False)


def draw_spots(axes: Axes, kind: str, points: ArrayLike, **changes: Any) -> None:
    style: dict[str, Any] = {"zorder": 3, "clip_on": False, **SPOTS[kind], **changes}
    axes.scatter(*np.reshape(points, (-1, 2)).T, gid=kind, **style)


def draw_arrow(axes: Axes, kind: str, tail: Array, tip: Array) -> None:
    style = {"arrowstyle": "->", "lw": 2, "shrinkA": 0, "shrinkB": 0} | LINES[kind]
    axes.annotate("", tuple(tip), tuple(tail), arrowprops=style, gid=kind, zorder=2)


def draw_label(
    axes: Axes, text: str, at: Array, offset: tuple[float, float] = (0, 0), **font: Any
) -> None:
    halo = [withStroke(linewidth=2.5, foreground="white")]
    font = {"ha": "center", "va": "center", "path_effects": halo} | font
    axes.annotate(text, tuple(at), offset, textcoords="offset points", **font)
