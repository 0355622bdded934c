"""Three dimensions, seen from where ProjectionLab's camera starts."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...figures.style import DATA, FIT, GUESS, RESIDUAL
from ...inputs import Array
from ..curves import curve_of
from .scatter import draw_best, draw_points, draw_residuals, draw_yours, number_points

if TYPE_CHECKING:
    from ..projection_lab import ProjectionLab


def floor_basis(lab: "ProjectionLab") -> Array:
    """Rows: along the ones column, along the rest of x, and up towards y."""
    across = np.array([-1.0, 0, 1]) if lab._best().singular else lab.x - lab.x.mean()
    along, across = np.ones(3) / np.sqrt(3), across / np.linalg.norm(across)
    up = np.cross(along, across)
    return np.array([along, across, np.copysign(1, up @ lab.y) * up])


def draw_vectors(axes: Axes, lab: "ProjectionLab") -> None:
    basis, (yaw, pitch) = floor_basis(lab), lab._view
    right = [np.cos(yaw), -np.sin(yaw), 0]
    up = [np.sin(yaw) * np.sin(pitch), np.cos(yaw) * np.sin(pitch), np.cos(pitch)]
    screen = (np.array([right, up]) @ basis).T
    origin, ones, y, fitted = np.zeros(3), np.ones(3), lab.y, lab.fitted
    size = max(np.linalg.norm([ones, lab.x, y], axis=1))

    spots = np.array([origin, ones, lab.x, fitted]) @ basis[:2].T
    (left, near), (far_right, far) = spots.min(axis=0) - size / 6, spots.max(axis=0) + size / 6
    near, far = (0, 0) if lab._best().singular else (near, far)
    patch = np.array([[left, near], [far_right, near], [far_right, far], [left, far]]) @ basis[:2]
    axes.fill(*(patch @ screen).T, color=FIT, alpha=0.15, linewidth=3)

    for number, tip in enumerate(0.5 * size * screen, start=1):
        axes.plot([0, tip[0]], [0, tip[1]], ":", color=RESIDUAL, linewidth=1)
        axes.text(tip[0], tip[1], f"axis {number}", color=RESIDUAL, size=9, ha="center")

    arrows = [("1", origin, ones, "black"), ("x", origin, lab.x, "black"), ("y", origin, y, DATA)]
    arrows += [("ŷ", origin, fitted, FIT), ("r", fitted, y, RESIDUAL)]
    for name, tail, tip, colour in arrows:
        style = {"arrowstyle": "->", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tip @ screen, tail @ screen, arrowprops=style)
        spot = (tail + tip) / 2 if name == "r" else tip
        axes.annotate(name, spot @ screen, (5, 2), textcoords="offset points", size=13)
        axes.update_datalim([tip @ screen])
    lengths = np.linalg.norm([lab.residuals, fitted], axis=1)
    if lengths.min() > size / 14:
        rise, back = np.array([lab.residuals, -fitted]) / lengths[:, None] * size / 14
        axes.plot(*((fitted + np.array([rise, rise + back, back])) @ screen).T, "k", linewidth=1)
    if lab.trial:
        reached = curve_of(lab.trial).predict(lab.x)
        axes.plot(*(np.array([y, reached, fitted]) @ screen).T, "--", color=GUESS)
        axes.plot(*reached @ screen, "o", color=GUESS, fillstyle="none", markersize=11, mew=2.5)
        axes.annotate("Xθ", reached @ screen, (-4, -18), textcoords="offset points", size=13)
    axes.set_aspect("equal")
    axes.set_axis_off()


def draw_projection_lab(figure: Figure, lab: "ProjectionLab") -> None:
    data, space = figure.subplots(1, 2)
    draw_points(data, lab)
    number_points(data, lab)
    draw_residuals(data, lab, lab._best())
    draw_best(data, lab)
    if lab.trial:
        draw_yours(data, lab.trial, "your θ")
    data.legend()
    draw_vectors(space, lab)
