"""Pictures of chance: many fits, the normal curve, Student's t, and intervals that hit or miss."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from ..inputs import Array
from .style import DATA, FIT, HIGHLIGHT, OTHER, RESIDUAL

AREA, PRICE = "area (thousands of square feet)", "price (thousands of dollars)"
SLOPE = "slope (dollars a square foot)"


def draw_many_lines(area: Array, price: Array, thetas: Array) -> None:
    """The houses with the first hundred lines, and a histogram of every line's slope."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9.6, 3.5))
    left.scatter(area, price, s=4, alpha=0.4)
    ends = np.array([area.min(), 4.0])
    for bias, slope in thetas[:100]:
        left.plot(ends, bias + slope * ends, color=FIT, linewidth=0.6, alpha=0.3)
    left.set(xlabel=AREA, ylabel=PRICE)
    right.hist(thetas[:, 1], bins=30, color=FIT)
    right.set(xlabel=SLOPE, ylabel="number of samples")


def draw_bell(noise: Array, sigma: float) -> None:
    """A histogram of the noise under its normal curve, with marks at each standard deviation."""
    _, axes = plt.subplots(figsize=(8.5, 3.2))
    grid = np.linspace(-4 * sigma, 4 * sigma, 65)
    axes.hist(noise, bins=grid.tolist(), density=True, alpha=0.6, label="the draws")
    axes.plot(grid, stats.norm.pdf(grid, scale=sigma), color=RESIDUAL, label="the normal curve")
    axes.set(xlabel="noise (thousands of dollars)", ylabel="share per thousand dollars")
    axes.set_xticks(sigma * np.arange(-3, 4))
    axes.legend()


def draw_cloud(thetas: Array, truth: Array) -> None:
    """A dot for each of the first 2,000 columns of `thetas`."""
    _, axes = plt.subplots(figsize=(8.5, 3.3))
    axes.scatter(
        thetas[0, :2000], thetas[1, :2000], s=5, color=FIT, alpha=0.4, label="one survey's estimate"
    )
    axes.scatter(truth[0], truth[1], s=140, marker="+", color="black", label="the truth")
    axes.set(xlabel="bias (thousands of dollars)", ylabel=SLOPE)
    axes.legend()


def draw_t(ratios: Array, freedom: int) -> None:
    """Errors in standard errors, under the normal curve and Student's, with one tail enlarged."""
    _, panels = plt.subplots(1, 2, figsize=(9.6, 3.2), width_ratios=[3, 2])
    edges, grid = np.linspace(-6, 6, 49), np.linspace(-6, 6, 400)
    heights = np.histogram(ratios, edges)[0] / len(ratios) / np.diff(edges)
    for panel in panels:
        panel.stairs(heights, edges, fill=True, alpha=0.5, label="surveys")
        panel.plot(grid, stats.norm.pdf(grid), "--", color=RESIDUAL, label="normal")
        panel.plot(grid, stats.t.pdf(grid, freedom), color=OTHER, label="t")
        panel.set_xlabel("error of the slope, in standard errors")
    panels[0].set_ylabel("share per unit")
    panels[0].legend()
    panels[1].set(xlim=(2, 6), ylim=(0, 0.07), title="the right tail, enlarged")


def draw_intervals(centres: Array, reaches: Array, truth: float) -> None:
    """An upright bar for each interval. Those that miss the truth stand out."""
    _, axes = plt.subplots(figsize=(9.6, 3.3))
    surveys, missed = np.arange(1, len(centres) + 1), np.abs(centres - truth) > reaches
    for rows, style, colour, label in [
        (~missed, ".", DATA, "covers the truth"),
        (missed, "D", HIGHLIGHT, "misses"),
    ]:
        axes.errorbar(
            surveys[rows], centres[rows], reaches[rows], fmt=style, color=colour, label=label
        )
    axes.axhline(truth, color="black", linewidth=1)
    axes.set(xlabel="survey", ylabel=SLOPE)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


def draw_noises(x: Array, noises: Mapping[str, Array]) -> None:
    """A panel for each kind of noise, showing its first column."""
    _, panels = plt.subplots(1, len(noises), figsize=(9.6, 2.6), sharey=True)
    for panel, (name, noise) in zip(panels, noises.items(), strict=True):
        panel.axhline(0, color=RESIDUAL, linewidth=1)
        panel.scatter(x, noise[:, 0], s=8, zorder=3)
        panel.set(title=name, xlabel="x")
    panels[0].set_ylabel("noise")
