"""Matplotlib drawing in the course's one style."""

from .diagnostics import diagnostics
from .style import DATA, FIT, GUESS, HIGHLIGHT, OTHER, RESIDUAL, use_style

__all__ = ["DATA", "FIT", "GUESS", "HIGHLIGHT", "OTHER", "RESIDUAL", "diagnostics", "use_style"]
