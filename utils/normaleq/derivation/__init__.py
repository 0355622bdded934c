"""Matrix algebra in which every step is proved, refuted by a counterexample, or only tested.

A line travels one way, and each part imports only from those above it in this list.

    spellings.py  every way to type a sign or a letter
    terms/        what the rest share: the tree of a line, its meaning in SymPy, and the printer
    parse/        text → tokens → a tree, in which each node has its meaning
    prove/        meaning → a proof for every size, by the laws in the *_rules.py files
    refute/       meaning → exact examples, in search of one on which the sides differ
    words/        what was found → a message that names the mistake, and a page of lines
    judge/        one claim → its verdict, from those three
    tutor/        two lines → the way between them, by the rules that the course teaches
    chain/        line after line: what each claims, and whether the goal is reached
    reviewing/    a whole document: its steps and shapes are found, and every line gets a verdict
"""

from .chain.derivation import Derivation
from .chain.hints import Step
from .chain.notation import Notation
from .errors import DerivationError
from .judge.comparison import Comparison, compare
from .refute.search import Counterexample
from .reviewing import Report, review
from .terms.operations import group

__all__ = [
    "Comparison",
    "Counterexample",
    "Derivation",
    "DerivationError",
    "Notation",
    "Report",
    "Step",
    "compare",
    "group",
    "review",
]
