"""Matrix algebra in which every step is proved, refuted by a counterexample, or only tested."""

from . import equations as equations
from .chain import Derivation
from .comparison import Comparison, compare
from .errors import DerivationError
from .examples import Counterexample
from .grouping import group
from .notation import Notation

__all__ = [
    "Comparison",
    "Counterexample",
    "Derivation",
    "DerivationError",
    "Notation",
    "compare",
    "group",
]
