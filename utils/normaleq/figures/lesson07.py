"""Pictures of correct digits."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from .style import DATA, FIT, GUESS, OTHER, RESIDUAL

Scores = Mapping[str, float]  # Correct digits by method. NaN means that it raised an error.


def draw_digits_table(scores: Mapping[str, Scores]) -> None:
    """A row for each problem and a column for each method, shaded by correct digits."""
    methods = list(next(iter(scores.values())))
    digits = np.array([[row[method] for method in methods] for row in scores.values()])
    _, axes = plt.subplots(figsize=(3 + 0.85 * len(methods), 0.9 + 0.45 * len(scores)))
    shades = LinearSegmentedColormap.from_list("digits", [FIT, "#F7F7F7", DATA])
    axes.imshow(np.nan_to_num(digits), cmap=shades, vmin=0, vmax=16, aspect="auto")
    for (row, column), value in np.ndenumerate(digits):
        text = "error" if np.isnan(value) else f"{value:z.0f}"
        colour = "white" if value >= 14.5 else "black"
        axes.text(column, row, text, ha="center", va="center", color=colour)
    axes.set_xticks(range(len(methods)), methods, parse_math=False)
    axes.set_yticks(range(len(scores)), list(scores), parse_math=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.grid(False)
    axes.set_title("Correct digits in the worst coefficient, out of 16")


def draw_digits_against_condition(conditions: Sequence[float], scores: Sequence[Scores]) -> None:
    """Each method's measurements, over the two lines that the rule of thumb predicts."""
    _, axes = plt.subplots(figsize=(7.6, 3.8))
    for method, colour, marker in zip(scores[0], [FIT, OTHER, DATA, GUESS], "os^x", strict=True):
        digits = [score[method] for score in scores]
        axes.semilogx(conditions, digits, marker, color=colour, label=method)
    ends = np.array([1, max(conditions)])
    for power, style, label in [(1, "--", "16 − log₁₀ κ"), (2, ":", "16 − 2 log₁₀ κ")]:
        axes.semilogx(ends, 16 - power * np.log10(ends), style, color=RESIDUAL, label=label)
    axes.set(xlabel="condition number κ of X", ylabel="correct digits", ylim=(-0.6, 16.6))
    axes.set_yticks(range(0, 17, 4))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
