"""Pictures of how fast gradient descent is."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ..inputs import Array
from .style import FIT, OTHER

Timings = Mapping[int, Sequence[float]]  # By size: seconds for the formula, and for one step.


def draw_progress(distances: Mapping[str, Array]) -> None:
    """Each descent's relative distance from the best θ, step by step."""
    _, axes = plt.subplots()
    for (name, distance), style in zip(distances.items(), cycle(["--", "-"])):
        axes.semilogy(distance, style, color=OTHER, label=f"{name} features")
    axes.set(xlabel="steps", ylabel="distance from the best θ (start = 1)")
    axes.legend()


def draw_race(by_rows: Timings, by_columns: Timings, budgets: Sequence[int]) -> None:
    """The formula's time beside that of each budget of steps, with the crossings in n ringed."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.8))
    _draw_times(left, by_rows, budgets)
    _draw_times(right, by_columns, budgets)
    sizes, formula, step = _in_milliseconds(by_columns)
    for budget in budgets:
        if crossing := _crossing(sizes, formula, budget * step):
            right.plot(*crossing, "o", color="black", markersize=12, mfc="none", mew=1.5)
            label = f"n ≈ {float(f'{crossing[0]:.2g}'):,.0f}"
            right.annotate(label, crossing, xytext=(-10, 8), textcoords="offset points", ha="right")
    left.set(title="More rows", xlabel="rows m", ylabel="time (milliseconds)")
    right.set(title="More features", xlabel="features n")
    right.legend()


def _in_milliseconds(timings: Timings) -> tuple[Array, Array, Array]:
    formula, step = 1000 * np.array(list(timings.values())).T
    return np.array(list(timings), dtype=float), formula, step


def _draw_times(axes: Axes, timings: Timings, budgets: Sequence[int]) -> None:
    sizes, formula, step = _in_milliseconds(timings)
    axes.loglog(sizes, formula, "o-", color=FIT, markersize=4, label="normal equation")
    for budget, style in zip(budgets, cycle(["--", ":"])):
        axes.loglog(sizes, budget * step, style, color=OTHER, label=f"{budget} steps")


def _crossing(sizes: Array, formula: Array, descent: Array) -> tuple[float, float] | None:
    """Where the formula's line passes above descent's for good, as drawn on log axes."""
    lead = np.log(formula / descent)
    quicker = np.flatnonzero(lead < 0)
    if not quicker.size or lead[-1] < 0:
        return None
    pair = slice(quicker[-1], quicker[-1] + 2)
    size, time = (np.exp(np.interp(0, lead[pair], np.log(v[pair]))) for v in (sizes, formula))
    return float(size), float(time)
