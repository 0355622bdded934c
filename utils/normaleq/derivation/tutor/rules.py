"""The table of the rules that hold whatever is given."""

from typing import NamedTuple

from . import algebra, equations, sums
from . import sayings as say
from .forms import (
    Form,
    Rewrite,
    everywhere,
)
from .sayings import Words


class Rule(NamedTuple):
    """It rewrites each piece of its `kind`, or else the whole line."""

    words: Words
    kind: str | None = None
    rewrite: Rewrite = lambda _: None
    backwards: Words | None = None  # A rule with none is never used from the far end.
    effort: float = 1  # An idea takes more than routine algebra.
    is_urgent: bool = False  # A teacher would do it before anything else.

    def __call__(self, form: Form) -> Form:
        if self.kind == "=" or not self.kind:
            return (self.rewrite(form) if self.kind in (None, form.kind) else None) or form
        return everywhere(self.rewrite, form, self.kind)


def either_way(words: Words, kind: str | None, rewrite: Rewrite, is_urgent: bool = False) -> Rule:
    backwards = words._replace(nudge=f"One rule has to be read from right to left: {words.name}.")
    return Rule(words, kind, rewrite, backwards, is_urgent=is_urgent)


FACTORING = Rule(say.FACTOR, "+", algebra.factored)

ROUTINE = [
    Rule(say.INNER, "norm", algebra.inner_product, say.NORM),
    Rule(say.EXPAND, None, algebra.multiplied_out, say.FACTOR),
    Rule(say.SQUARE, "norm", algebra.square_of_a_sum, say.COMPLETE, 3.5),
    Rule(say.TRANSPOSE, "T", algebra.transpose_inside, say.UNTRANSPOSE),
    Rule(say.CANCEL, "×", algebra.cancelled, say.UNCANCEL, is_urgent=True),
    Rule(say.COLLECT, "+", algebra.collected, say.SPLIT, is_urgent=True),
    Rule(say.SHARE, "×", algebra.shared_out, say.GATHER),
    Rule(say.INVERSE, "×", algebra.without_inverse, say.INSERT, is_urgent=True),
    either_way(say.INVERT, "inverse", algebra.inverse_inside),
    either_way(say.LOG, "log", algebra.logarithm_apart),
    Rule(say.PRODUCT, None, sums.sums_as_products, say.SUM),
    either_way(say.APART, "Σ", sums.sum_apart),
    either_way(say.ENTRY, "entry", sums.entry_inside),
    either_way(say.TRACE, "tr", sums.trace_inside),
    either_way(say.CYCLE, "tr", sums.trace_cycled),
    Rule(say.SCALE, "=", equations.scaled, say.DIVIDE),
    Rule(say.MOVE, "=", equations.to_one_side, say.SORT),
    either_way(say.FLIP, "=", equations.transposed),
    Rule(say.MULTIPLY, "=", equations.inverse_undone, say.SOLVE, 2),
    FACTORING,
    Rule(say.MAKE_SQUARE, "=", equations.square_made),
    Rule(say.NORM, "=", equations.as_a_norm),
    Rule(say.LENGTH, "=", equations.length_zero),
]
