"""One colour for each idea, in every figure and lab. The hues are Okabe and Ito's."""

from typing import Any

import matplotlib as mpl
from cycler import cycler

DATA = "#0072B2"
FIT = "#D55E00"
RESIDUAL = "#767676"
GUESS = "#009E73"  # whatever the reader chooses: a line, a trial θ, a starting point
OTHER = "#B4559A"  # a rival fit: ridge, Huber, the reader's own solver
HIGHLIGHT = "#E69F00"

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 12,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[DATA, FIT, GUESS, OTHER, HIGHLIGHT, RESIDUAL]),
    "grid.color": "#E8E8E8",
    "legend.framealpha": 0.9,
    "legend.edgecolor": "none",
    "lines.linewidth": 2,
}


def use_style() -> None:
    """Give every later Matplotlib figure the course's look."""
    mpl.rcParams.update(STYLE)
