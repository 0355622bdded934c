"""Points, lines and residuals."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ...figures.style import DATA, FIT, GUESS, OTHER, RESIDUAL
from ...inputs import Array
from ..curves import Curve, band_widths, curve_of, huber_curve, leverage_at

if TYPE_CHECKING:
    from ..fit_lab import FitLab
    from ..points import PointsLab

SHAPE = 0.6  # height over width of the axes; fixed, so that a residual's square can be square


def limits(values: Array, wanted: tuple[float, float] | None) -> tuple[float, float]:
    if wanted and ((wanted[0] <= values) & (values <= wanted[1])).all():
        return wanted
    low, high = (values.min(), values.max()) if len(values) else (1, 9)
    margin = 0.18 * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 2 or 1
    return low - margin, high + margin


def draw_points(axes: Axes, lab: "PointsLab", sizes: Array | None = None) -> None:
    size = np.clip(900 / (len(lab.points) + 1), 8, 55) if sizes is None else sizes
    axes.scatter(lab.x, lab.y, s=size, color=DATA, edgecolor="white", linewidth=0.5, zorder=4)
    axes.set(xlim=limits(lab.x, lab._ranges[0]), ylim=limits(lab.y, lab._ranges[1]))
    axes.set(xlabel=lab._labels[0], ylabel=lab._labels[1])


def number_points(axes: Axes, lab: "PointsLab") -> None:
    for number, point in enumerate(lab.points if len(lab.points) <= 12 else [], start=1):
        axes.annotate(str(number), point, (-12, 5), textcoords="offset points")


def draw_yours(axes: Axes, theta: tuple[float, float], label: str) -> None:
    """The reader's line, with the two rings that they would drag."""
    rings: dict[str, Any] = {"marker": "o", "markevery": [9, 190], "fillstyle": "none", "mew": 2.5}
    draw_curve(axes, curve_of(theta), label, color=GUESS, linestyle="--", markersize=11, **rings)


def draw_curve(axes: Axes, curve: Curve, label: str, **style: Any) -> None:
    across = np.linspace(*axes.get_xlim(), 200)
    axes.plot(across, curve.predict(across), label=label, **style)


def draw_best(axes: Axes, lab: "PointsLab", label: str = "best fit") -> None:
    best = lab._best()
    draw_curve(axes, best, label, color=FIT)
    if best.singular:
        axes.set_title("XᵀX is singular: many fits are equally good")
        width, height = np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())
        across = np.linspace(*axes.get_xlim(), 200)
        vanishing = np.prod([(across - node) / width for node in np.unique(lab.x)], axis=0)
        for tilt in [-3, -1.4, -0.7, -0.25, 0.25, 0.7, 1.4, 3]:
            rival = best.predict(across) + tilt * height * vanishing
            axes.plot(across, rival, color=FIT, linewidth=0.7, alpha=0.6)


def draw_residuals(axes: Axes, lab: "PointsLab", curve: Curve, style: str = "sticks") -> None:
    fitted = curve.predict(lab.x)
    if style == "sticks":
        axes.vlines(lab.x, lab.y, fitted, color=RESIDUAL, linewidth=1)
    if style == "squares":
        x_per_y = SHAPE * np.ptp(axes.get_xlim()) / np.ptp(axes.get_ylim())
        for x, y, r in zip(lab.x, lab.y, lab.y - fitted, strict=True):
            width = abs(r) * x_per_y * (1 if x < np.mean(axes.get_xlim()) else -1)
            axes.add_patch(Rectangle((x, y), width, -r, color=RESIDUAL, alpha=0.3))


def draw_bands(axes: Axes, lab: "FitLab") -> None:
    across, best = np.linspace(*axes.get_xlim(), 200), lab._best()
    if (widths := band_widths(across, lab.x, lab.y, best)) is None:
        axes.set_title("The bands are undefined for these points")
        return
    for name, width, alpha in zip(["confidence", "prediction"], widths, [0.3, 0.1], strict=True):
        edges = best.predict(across) - width, best.predict(across) + width
        axes.fill_between(across, *edges, color=FIT, alpha=alpha, lw=0, label=f"95% {name} band")


def matrix_lines(name: str, matrix: Array) -> list[str]:
    cells = [
        [f"{value:,.10g}" if abs(value) > 1e5 else f"{value:,.5g}" for value in row]
        for row in matrix[:8]
    ]
    cells += [["⋮"] * matrix.shape[1]] * (len(matrix) > 8)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [name, *("[" + "  ".join(map(str.rjust, row, widths)) + "]" for row in cells)]


def draw_matrices(axes: Axes, lab: "FitLab") -> None:
    X, y = np.vander(lab.x, lab.degree + 1, increasing=True), lab.y[:, None]
    layout = {
        "X": ("X", X, 0, 1),
        "y": ("y", y, 0.66, 1),
        "XtX": ("XᵀX", X.T @ X, 0, 0.2),
        "Xty": ("Xᵀy", X.T @ y, 0.66, 0.2),
    }
    axes.set_axis_off()
    for name, matrix, left, top in (layout[panel] for panel in lab._panels if panel in layout):
        text = "\n".join(matrix_lines(name, matrix))
        axes.text(left, top, text, family="monospace", size=10, va="top", in_layout=False)


def draw_fit_lab(figure: Figure, lab: "FitLab") -> None:
    if {"X", "y", "XtX", "Xty"} & set(lab._panels):
        axes, side = figure.subplots(1, 2, width_ratios=[8, 5])
        draw_matrices(side, lab)
        number_points(axes, lab)
    else:
        figure.set_size_inches(6.8, 4.4)
        axes = figure.subplots()
    axes.set_box_aspect(SHAPE)

    def label(name: str, curve: Curve) -> str:
        numbers = lab._describe(curve).replace("θ", f"({', '.join(names)})")
        return f"{name}: {numbers}" if numbers_shown else name

    names = ["θ₀", "θ₁", "θ₂"][: lab.degree + 1]
    numbers_shown = "theta" in lab._panels and lab.degree < 3
    leverage = leverage_at(lab.x, lab.x, lab.degree) if lab.leverage and lab.points else None
    draw_points(axes, lab, None if leverage is None else 25 + 500 * leverage)
    draw_residuals(axes, lab, curve_of(lab.guess) if lab.guess else lab._best(), lab.residuals)
    if lab.revealed or not lab.guess:
        draw_best(
            axes, lab, label("a best fit" if lab._best().singular else "best fit", lab._best())
        )
        if lab.bands:
            draw_bands(axes, lab)
    if lab.guess:
        draw_yours(axes, lab.guess, label("your line", curve_of(lab.guess)))
    if "theta" in lab._solved:
        solved = curve_of(lab._solved["theta"])
        draw_curve(axes, solved, label("your solver", solved), color=GUESS, lw=5, linestyle=":")
    if lab.huber:
        huber = huber_curve(lab.x, lab.y, lab.degree)
        draw_curve(axes, huber, "Huber" + ", approximate" * huber.unsettled, color=OTHER, ls="-.")
    figure.legend(loc="outside lower center", ncols=1 if numbers_shown else 3, fontsize=10)
