"""Contours of the cost."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...figures.style import DATA, FIT, GUESS, HIGHLIGHT, OTHER, RESIDUAL
from ...inputs import Array
from ..curves import curve_of
from .scatter import draw_best, draw_points, draw_residuals, draw_yours

if TYPE_CHECKING:
    from ..cost_lab import CostLab
    from ..singular_lab import SingularLab


def draw_bowl(axes: Axes, X: Array, best: Array, trial: Array, spacing: float) -> None:
    """Rings on which J has risen by (k · spacing)², within the limits that the axes have."""
    grid = np.meshgrid(np.linspace(*axes.get_xlim(), 200), np.linspace(*axes.get_ylim(), 200))
    d = np.stack(grid, axis=-1) - best
    rise = np.sum((d @ np.linalg.qr(X).R.T) ** 2, axis=-1) / (2 * len(X))
    axes.contour(*grid, rise, (spacing * np.arange(1, 10)) ** 2, colors=RESIDUAL, linewidths=0.8)
    axes.plot(*best, "x", color=FIT, markersize=9, markeredgewidth=2.5, zorder=5)
    axes.plot(*trial, "o", color=GUESS, fillstyle="none", markersize=11, markeredgewidth=2.5)
    axes.grid(False)


def frame_bowl(axes: Axes, X: Array, best: Array, trial: Array, height: float) -> None:
    reach = np.sqrt(2 * height * len(X) * np.sum(np.linalg.pinv(X) ** 2, axis=1))
    halves = 1.15 * np.maximum(reach, np.abs(trial - best))
    if halves.max() < 8 * halves.min() or not halves.all():
        halves[:] = halves.max()
        axes.set_aspect("equal")
    axes.set(xlim=best[0] + halves[0] * np.array([-1, 1]))
    axes.set(ylim=best[1] + halves[1] * np.array([-1, 1]))


def draw_cost_lab(figure: Figure, lab: "CostLab") -> None:
    data, axes = figure.subplots(1, 2)
    draw_points(data, lab)
    draw_residuals(data, lab, curve_of(lab.trial))
    draw_best(data, lab)
    draw_yours(data, lab.trial, "your θ")
    for_scaled = " for scaled x" if lab.scaled else ""
    axes.set(xlabel=f"θ₀, bias{for_scaled}", ylabel=f"θ₁, slope{for_scaled}", title="Contours of J")
    if lab.points:
        draw_cost_map(axes, lab)
    figure.legend(loc="outside lower center", ncols=5, fontsize=10)


def draw_cost_map(axes: Axes, lab: "CostLab") -> None:
    X, best, trial = lab._design(), lab._on_axes(lab.theta), lab._on_axes(lab.trial)
    height = max(np.mean((X @ (trial - best)) ** 2), lab.y.var()) / 2 or 1
    frame_bowl(axes, X, best, trial, height)
    draw_bowl(axes, X, best, trial, np.sqrt(height) / 4.5)
    size = np.array([np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())])
    if lab.gradient and (downhill := X.T @ X @ (best - trial)).any():
        tip = tuple(trial + 0.2 * downhill / np.linalg.norm(downhill / size))
        axes.annotate("", tip, tuple(trial), arrowprops={"arrowstyle": "->", "linewidth": 2})
        axes.annotate("−∇J", tip, (5, 5), textcoords="offset points")
    if lab.equations:
        for (a, b), name, dashes in zip(X.T @ X, "₀₁", ["-", ":"], strict=True):
            if length := np.linalg.norm([-b, a] / size):
                ends = best + np.outer([-1, 1], [-b, a]) / length
                axes.plot(*ends.T, dashes, color=DATA, label=f"∂J/∂θ{name} = 0")
    if lab.descent and lab.steps:
        path = lab.path
        near = (np.abs(path - best) < 100 * size).all(axis=1)
        axes.plot(*path[near].T, ".-", color=OTHER, linewidth=1.2, label="descent")


def draw_singular_lab(figure: Figure, lab: "SingularLab") -> None:
    figure.set_size_inches(9.2, 3.3)
    features, bowl, predictions = figure.subplots(1, 3)
    features.scatter(*lab.X.T, color=DATA)
    features.scatter(*lab.new_example, color=HIGHLIGHT, edgecolor="black", s=60)
    features.annotate("new", lab.new_example, (-11, -17), textcoords="offset points")
    features.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="feature x₁", ylabel="feature x₂")
    features.set_title(f"Dependence {lab.dependence:g}")

    bowl.set(xlim=(-2.5, 6.5), ylim=(-2.5, 6.5), xlabel="θ₁", ylabel="θ₂", aspect="equal")
    bowl.set_title(f"Rank {lab.rank}, κ = {lab.condition_number:.3g}".replace("inf", "∞"))
    draw_bowl(bowl, lab.X, lab.theta, lab.trial, 1.3)
    if lab.rank == 1:
        bowl.axline(tuple(lab.theta), slope=-1, color=FIT)
        bowl.annotate("shortest", tuple(lab.theta), (8, 8), textcoords="offset points")
    if lab.ridge:
        path = np.array([lab._ridge_at(penalty) for penalty in np.logspace(-11, 5, 160)])
        bowl.plot(*path.T, color=OTHER)
        bowl.plot(*lab.ridge_theta, "s", color=OTHER)

    names = [*"123456", "new"]
    heights = np.vstack([lab.X, lab.new_example]) @ lab.trial
    predictions.bar(names, heights, color=[GUESS] * 6 + [HIGHLIGHT], alpha=0.7)
    predictions.scatter(names[:-1], lab.y, color=DATA, zorder=3)
    predictions.set(xlabel="example", ylabel="y (dots), prediction (bars)", ylim=(-18, 18))
