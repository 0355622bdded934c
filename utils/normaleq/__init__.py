"""The package behind the normal equation course. Each part is imported when first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import datasets, derivation, explorer, figures, labs, solvers
    from .course.saved_work import progress
    from .exercises import check, load_checkers
    from .fitting import Diagnosis, Fit, RankWarning, diagnose, fit
    from .practising import practice
    from .tables import TableWarning, read_table

__all__ = [
    "Diagnosis",
    "Fit",
    "RankWarning",
    "TableWarning",
    "check",
    "datasets",
    "derivation",
    "diagnose",
    "explorer",
    "figures",
    "fit",
    "labs",
    "load_checkers",
    "practice",
    "progress",
    "read_table",
    "solvers",
]

_HOME = {
    "Diagnosis": "fitting",
    "Fit": "fitting",
    "RankWarning": "fitting",
    "TableWarning": "tables",
    "check": "exercises",
    "diagnose": "fitting",
    "fit": "fitting",
    "load_checkers": "exercises",
    "practice": "practising",
    "progress": "course.saved_work",
    "read_table": "tables",
}


def __getattr__(name: str) -> Any:
    if name in _HOME:
        return getattr(import_module(f".{_HOME[name]}", __name__), name)
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"normaleq has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
