"""Pictures to take hold of. Each draws and refits in the browser, and keeps Python up to date."""

from .cost_lab import CostLab
from .fit_lab import FitLab
from .points import MAX_POINTS
from .projection_lab import ProjectionLab
from .singular_lab import SingularLab

__all__ = ["MAX_POINTS", "CostLab", "FitLab", "ProjectionLab", "SingularLab"]
