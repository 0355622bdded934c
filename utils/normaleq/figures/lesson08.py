"""Pictures of the meat spectra, and of ridge fits to them."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection

from ..inputs import Array
from .style import DATA, HIGHLIGHT, OTHER, RESIDUAL

SETS = {"training": DATA, "validation": HIGHLIGHT}


def draw_spectra(absorbance: Array, fat: Array) -> None:
    """A curve for each sample, shaded by its fat."""
    figure, axes = plt.subplots(figsize=(7.2, 3.8))
    wavelengths = np.linspace(850, 1050, absorbance.shape[1])
    curves = [np.column_stack([wavelengths, sample]) for sample in absorbance]
    lines = LineCollection(curves, array=fat, cmap="cividis", linewidths=0.8)
    axes.add_collection(lines)
    axes.autoscale()
    axes.set(xlabel="wavelength (nm)", ylabel="absorbance (no unit)")
    figure.colorbar(lines, label="fat (%)")


def draw_predictions(sets: Mapping[str, tuple[Array, Array]]) -> None:
    """Predicted against measured fat: a panel for each set's (measured, predicted)."""
    _, panels = plt.subplots(1, len(sets), figsize=(7.6, 3.6), sharex=True, sharey=True)
    for panel, (name, (measured, predicted)) in zip(panels, sets.items(), strict=True):
        error = np.sqrt(np.mean((predicted - measured) ** 2))
        panel.axline((0, 0), slope=1, color=RESIDUAL, linewidth=1)
        panel.scatter(measured, predicted, s=16, color=SETS[name], zorder=3)
        panel.set(title=f"{name} rows: error {error:.1f}", xlabel="measured fat (%)")
    panels[0].set_ylabel("predicted fat (%)")


def draw_path(lambdas: Array, slopes: Array) -> None:
    """A line for each column of `slopes`, which has a row for each λ."""
    _, axes = plt.subplots(figsize=(7.2, 3.8))
    axes.semilogx(lambdas, slopes, color=OTHER, linewidth=0.7, alpha=0.5)
    axes.set_yscale("symlog", linthresh=1)
    axes.set(xlabel="price λ", ylabel="slope (% fat per standard deviation)")


def draw_choice(lambdas: Array, errors: Mapping[str, Array], best: int) -> None:
    """Each set's error against λ, with a ring on the validation error at index `best`."""
    _, axes = plt.subplots(figsize=(7.2, 3.8))
    for name, style in [("training", "--"), ("validation", "-")]:
        axes.semilogx(lambdas, errors[name], style, color=SETS[name], label=f"{name} rows")
    chosen = lambdas[best], errors["validation"][best]
    axes.plot(*chosen, "o", color=OTHER, markersize=12, mfc="none", mew=2, label="chosen")
    axes.set(xlabel="price λ", ylabel="error (percentage points of fat)")
    axes.legend()
