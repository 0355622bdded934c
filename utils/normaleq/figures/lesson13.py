"""Pictures for the statistician's case: two tests, bells round a line, and rival estimates."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from ..inputs import Array
from .style import DATA, FIT, GUESS, OTHER, RESIDUAL


def draw_two_tests(first: Array, second: Array) -> None:
    _, axes = plt.subplots(figsize=(7, 3.6))
    axes.scatter(first, second, s=10, alpha=0.7)
    ends = np.array([first.min(), first.max()])
    axes.plot(ends, ends, "--", color=GUESS, label="the same mark again")
    best = np.polynomial.Polynomial.fit(first, second, 1)
    axes.plot(ends, best(ends), color=FIT, label="least squares")
    axes.set(xlabel="first test (marks)", ylabel="second test (marks)")
    axes.legend(loc="upper left")


def draw_bells(x: Array, y: Array, lines: Mapping[str, Array], sigma: float) -> None:
    """A panel for each line, with a normal curve standing on it at each x."""
    _, panels = plt.subplots(1, len(lines), figsize=(9.6, 3.3), sharey=True)
    noise = np.linspace(-3 * sigma, 3 * sigma, 61)
    for axes, (title, (bias, slope)) in zip(panels, lines.items(), strict=True):
        line = bias + slope * x
        for at, centre in zip(x, line, strict=True):
            bell = at + 1.5 * stats.norm.pdf(noise, scale=sigma)
            axes.fill_betweenx(centre + noise, at, bell, color=RESIDUAL, alpha=0.3, linewidth=0)
        heights = stats.norm.pdf(y, line, sigma)
        axes.hlines(y, x, x + 1.5 * heights, color=DATA)
        axes.plot(x, line, color=GUESS if axes is panels[0] else FIT)
        axes.scatter(x, y, zorder=3)
        axes.set(title=f"{title}: likelihood {heights.prod():.5f}", xlabel="x", xticks=x)
    panels[0].set_ylabel("y")


def draw_estimates(slopes: Mapping[str, Array], truth: float) -> None:
    _, axes = plt.subplots(figsize=(8.5, 2.9))
    styles = zip([FIT, GUESS, OTHER], ["-", "--", "-."], strict=True)
    for (name, values), (colour, dashes) in zip(slopes.items(), styles, strict=False):
        counts, edges = np.histogram(values, truth + np.linspace(-4, 4, 33))
        axes.plot((edges[1:] + edges[:-1]) / 2, counts, dashes, color=colour, label=name)
    axes.axvline(truth, color="black", linewidth=1, label="the truth")
    axes.set(xlabel="estimated slope", ylabel="experiments")
    axes.legend()
