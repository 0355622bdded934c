"""Four pictures that show whether a fit's error bars deserve belief."""

import io
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from scipy.special import ndtri

from ..fitting import Fit, UndefinedError
from ..fitting.report import without_rounding
from ..inputs import Array
from .style import DATA, FIT, RESIDUAL

CROWD = 5000  # More points than this hide one another, and are slow to draw.
GRID = 500
CROWDING = LinearSegmentedColormap.from_list("crowding", ["#7DB8DC", DATA, "#00263C"])


class Diagnostics(Figure):
    """A figure that a notebook can show even if pyplot has never been used."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def diagnostics(result: Fit) -> Figure:
    """Residuals against fitted values, a normal quantile plot, leverage and Cook's distance.

    Rows of weight 0 are left out. A panel that is undefined for this fit says why.
    """
    if not isinstance(result, Fit):
        raise ValueError(f"result is a {type(result).__name__}. Pass what normaleq.fit returns.")
    weights = result._weights
    rows = np.arange(len(result.fitted)) if weights is None else np.flatnonzero(weights)
    figure = Diagnostics(figsize=(9.6, 5), layout="constrained")
    panels = {
        "Residuals": _draw_residuals,
        "Normal quantiles": _draw_quantiles,
        "Leverage": _draw_leverage,
        "Cook's distance": _draw_cooks_distance,
    }
    for place, (title, draw) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(2, 2, place, title=title)
        try:
            draw(axes, result, rows)
        except UndefinedError as reason:
            axes.set_axis_off()
            words = textwrap.fill(str(reason), 52)
            axes.text(0.5, 0.5, words, ha="center", va="center", size=10, in_layout=False)
    return figure


def _draw_residuals(axes: Axes, result: Fit, rows: NDArray[np.intp]) -> None:
    residuals, label = result.residuals[rows], "residual"
    if result._weights is not None:
        residuals, label = residuals * np.sqrt(result._weights[rows]), "residual × √weight"
    if without_rounding(result)[1]:
        residuals = np.zeros(len(rows))
    if len(rows) > CROWD:
        axes.hexbin(result.fitted[rows], residuals, gridsize=(90, 24), bins="log", cmap=CROWDING)
    else:
        _draw_points(axes, result.fitted[rows], residuals)
    axes.axhline(0, color=FIT, linewidth=1.5)
    axes.set(xlabel="fitted value ŷ", ylabel=label)
    axes.locator_params(axis="x", nbins=5)


def _draw_quantiles(axes: Axes, result: Fit, rows: NDArray[np.intp]) -> None:
    residuals = result._inference().standardised_residuals(result._nonzero_sigma())
    residuals = np.sort(residuals[~np.isnan(residuals)])
    _draw_points(axes, ndtri((np.arange(len(residuals)) + 0.5) / len(residuals)), residuals)
    axes.axline((0, 0), slope=1, color=FIT, linewidth=1.5)
    axes.set(xlabel="expected of normal noise", ylabel="standardised residual")


def _draw_leverage(axes: Axes, result: Fit, rows: NDArray[np.intp]) -> None:
    _draw_by_row(axes, rows, result.leverage[rows], "leverage")
    axes.axhline(result.rank / len(rows), color=FIT, linewidth=1.5)


def _draw_cooks_distance(axes: Axes, result: Fit, rows: NDArray[np.intp]) -> None:
    distances = result.cooks_distance[rows]
    defined = ~np.isnan(distances)
    _draw_by_row(axes, rows[defined], distances[defined], "Cook's distance")
    if not defined.all():
        axes.set_xlabel(f"row (undefined for {np.sum(~defined):,} with leverage 1)")


def _draw_by_row(axes: Axes, rows: NDArray[np.intp], values: Array, label: str) -> None:
    """A value for each row, with the row's number beside the largest if it stands out."""
    _draw_points(axes, rows.astype(float), values)
    axes.set(xlabel="row", ylabel=label, ylim=(0, 1.2 * values.max(initial=0) or 1))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    if len(values) and values.max() > 2 * values.mean():
        top = int(values.argmax())
        place = float(rows[top]), float(values[top])
        axes.annotate(
            f"{rows[top]:,}", place, (0, 4), textcoords="offset points", ha="center", color=RESIDUAL
        )


def _draw_points(axes: Axes, x: Array, y: Array) -> None:
    """Of points that would land on one pixel only one is drawn, so no outlier is lost."""
    if len(x) > CROWD:
        column, row = (np.rint((v - v.min()) / (np.ptp(v) or 1) * GRID) for v in (x, y))
        shown = np.unique(column * (GRID + 1) + row, return_index=True)[1]
        x, y = x[shown], y[shown]
    axes.plot(x, y, "o", color=DATA, markersize=4 if len(x) < 200 else 2, rasterized=len(x) > CROWD)
