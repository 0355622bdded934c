"""Things to take hold of. A picture refits in the browser, and keeps Python up to date."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .cost_lab import CostLab
    from .derivation_lab import DerivationLab
    from .fit_lab import FitLab
    from .plane_lab import PlaneLab
    from .points import MAX_POINTS
    from .practice_lab import PracticeLab
    from .projection_lab import ProjectionLab
    from .singular_lab import SingularLab

__all__ = [
    "MAX_POINTS",
    "CostLab",
    "DerivationLab",
    "FitLab",
    "PlaneLab",
    "PracticeLab",
    "ProjectionLab",
    "SingularLab",
]

# Each is imported when first used: one needs SymPy, and the site's Python has no widgets.
_HOME = {
    "MAX_POINTS": "points",
    "CostLab": "cost_lab",
    "DerivationLab": "derivation_lab",
    "FitLab": "fit_lab",
    "PlaneLab": "plane_lab",
    "PracticeLab": "practice_lab",
    "ProjectionLab": "projection_lab",
    "SingularLab": "singular_lab",
}


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"normaleq.labs has no {name!r}. It has: {', '.join(__all__)}.")
    return getattr(import_module(f".{_HOME[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
