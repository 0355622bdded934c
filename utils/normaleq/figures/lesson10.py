"""Pictures of fits that mislead: Anscombe's quartet, the stars, and polynomials."""

from collections.abc import Callable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from ..inputs import Array
from .style import DATA, FIT, GUESS, HIGHLIGHT, OTHER, RESIDUAL

Curve = Callable[[Array], Array]


def draw_quartet(sets: Mapping[str, tuple[Array, Array]], thetas: Mapping[str, Array]) -> None:
    """A panel for each set's (x, y), with its line."""
    _, panels = plt.subplots(1, len(sets), figsize=(9.6, 2.9), sharex=True, sharey=True)
    for panel, (name, (x, y)) in zip(panels, sets.items(), strict=True):
        bias, slope = thetas[name]
        panel.axline((x.mean(), bias + slope * x.mean()), slope=slope, color=FIT)
        panel.scatter(x, y, s=24, zorder=3)
        panel.set(title=name, xlabel="x")
    panels[0].set_ylabel("y")


def draw_residuals(fits: Mapping[str, tuple[Array, Array]], unit: str = "") -> None:
    """Residual against prediction: a panel for each fit's (y, ŷ)."""
    suffix = f" ({unit})" if unit else ""
    _, panels = plt.subplots(1, len(fits), figsize=(9.6, 2.9), sharey=True)
    for panel, (name, (y, fitted)) in zip(panels, fits.items(), strict=True):
        panel.axhline(0, color=FIT)
        panel.scatter(fitted, y - fitted, s=24 if len(y) < 50 else 12, zorder=3)
        panel.set(title=name, xlabel=f"prediction ŷ{suffix}")
    panels[0].set_ylabel(f"residual{suffix}")


def draw_losses(residuals: Array, losses: Array, weights: Array) -> None:
    """Huber's loss and weight at each residual, beside those of least squares."""
    _, panels = plt.subplots(1, 2, figsize=(8.5, 3))
    pairs = {"loss": (residuals**2 / 2, losses), "weight": (np.ones(len(residuals)), weights)}
    for panel, (name, (squares, huber)) in zip(panels, pairs.items(), strict=True):
        panel.plot(residuals, squares, color=FIT, label="least squares")
        panel.plot(residuals, huber, "--", color=OTHER, label="Huber")
        panel.set(xlabel="residual", ylabel=name, ylim=(0, 1.1 * squares.max()))
    panels[0].legend()


def draw_stars(x: Array, y: Array, giants: NDArray[np.bool_], thetas: Mapping[str, Array]) -> None:
    """The stars and up to three lines: least squares, a rival, and the reader's choice."""
    _, axes = plt.subplots(figsize=(8.5, 3.8))
    axes.scatter(x[~giants], y[~giants], s=20, zorder=3)
    axes.scatter(x[giants], y[giants], s=30, marker="D", color=HIGHLIGHT, label="giants", zorder=3)
    ends = np.array([x.min() - 0.1, x.max() + 0.1])
    styles = [("-", FIT), ("--", OTHER), ("-.", GUESS)]
    for (name, (bias, slope)), (dashes, colour) in zip(thetas.items(), styles, strict=False):
        axes.plot(ends, bias + slope * ends, dashes, color=colour, label=name)
    axes.set(xlabel="log temperature", ylabel="log luminosity", ylim=(3.6, 6.6))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def draw_log_fit(gdp: Array, life: Array, curve: Curve) -> None:
    """One curve through the countries, on an ordinary axis and on a logarithmic one."""
    _, panels = plt.subplots(1, 2, figsize=(9.6, 3.5), sharey=True)
    grid = np.geomspace(gdp.min(), gdp.max(), 200)
    for panel, title in zip(panels, ["ordinary axis", "logarithmic axis"], strict=True):
        panel.scatter(gdp, life, s=12)
        panel.plot(grid, curve(grid), color=FIT)
        panel.set(title=title, xlabel="GDP per head (thousands of dollars)")
    panels[0].set_ylabel("life expectancy (years)")
    panels[1].set_xscale("log")
    panels[1].xaxis.set_major_formatter("{x:g}")


def draw_errors(degrees: range, training: list[float], held_out: list[float]) -> None:
    """The error on the fitted points and on new ones, against the polynomial's degree."""
    _, axes = plt.subplots()
    axes.plot(degrees, training, "o--", color=DATA, label="the points that were fitted")
    axes.plot(degrees, held_out, "s-", color=HIGHLIGHT, label="new points")
    axes.set(xlabel="degree", ylabel="root mean squared error")
    axes.legend()


def draw_beyond(x: Array, y: Array, truth: Curve, curves: Mapping[str, Curve]) -> None:
    """Two fitted curves and the true one, carried on past both ends of the data."""
    _, axes = plt.subplots(figsize=(8.5, 3.8))
    grid = np.linspace(x.min() - np.ptp(x) / 2, x.max() + np.ptp(x) / 2, 400)
    axes.axvspan(x.min(), x.max(), color=DATA, alpha=0.08, label="range of the data")
    axes.plot(grid, truth(grid), ":", color=RESIDUAL, label="the true curve")
    styles = [("-", FIT), ("--", OTHER)]
    for (name, curve), (dashes, colour) in zip(curves.items(), styles, strict=True):
        axes.plot(grid, curve(grid), dashes, color=colour, label=name)
    axes.scatter(x, y, s=24, zorder=3)
    axes.set(xlabel="x", ylabel="y", ylim=(y.min() - np.ptp(y), y.max() + np.ptp(y)))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
