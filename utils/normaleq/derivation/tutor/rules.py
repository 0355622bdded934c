"""The table of rules: those of the course, and those that the givens add."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import pairwise
from typing import NamedTuple

from sympy import Expr, MatMul, S, Transpose

from ...english import listing
from ..errors import DerivationError
from ..prove.polynomials import IDENTITY, ZERO
from ..prove.prover import RULES_A_ROUND, Prover, is_equal
from ..terms.facts import Facts
from ..terms.operations import Expectation, RandomMatrix, SymmetricMatrix
from ..terms.statements import Equation
from . import algebra, equations, sums
from . import sayings as say
from .forms import (
    Form,
    Rewrite,
    call,
    chain_of,
    everywhere,
    identity,
    keys,
    power,
    times,
    walk,
    with_chain,
    zero,
)
from .sayings import Words
from .writing import form_of, shown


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
    Rule(say.MULTIPLY, "=", equations.inverse_undone, say.SOLVE, 3),
    FACTORING,
    Rule(say.MAKE_SQUARE, "=", equations.square_made),
    Rule(say.NORM, "=", equations.as_a_norm),
    Rule(say.LENGTH, "=", equations.length_zero),
]


class Givens:
    """The rules that depend on what is given. Nothing that `start` alone is to show is assumed."""

    def __init__(self, given: Sequence[Equation], start: Form) -> None:
        self.given, self.start = given, start
        self.facts = list(map(form_of, given))
        self.meanings: dict[Expr, Form] = {}
        for left, right in (fact.parts[::way] for fact in self.facts for way in (1, -1)):
            is_new = left.kind == "letter" and left.detail not in {*self.meanings, *right.within}
            if (
                is_new
                and not any(
                    left.detail in self.meanings[d].within
                    for d in self.meanings.keys() & right.within
                )
                and not (right.kind == "letter" and right.detail in self.meanings)
            ):
                self.meanings[left.detail] = right
        self.mentioned = frozenset().union(*(fact.within for fact in self.facts))
        self.tidy: dict[Form, Form] = {}
        self.lemmas: dict[str, Form | None] = {}

    @cached_property
    def rules(self) -> list[Rule]:
        plainer = partial(algebra.plainer_way_round, symmetrised=self.symmetrised)
        return [
            *ROUTINE,
            either_way(
                say.MOMENT,
                "E",
                partial(sums.second_moment, is_random=self.is_random, mean_of=self.mean_of),
                is_urgent=True,
            ),
            *(
                Rule(say.NOISE, kind, self.in_noise, say.NAMED, is_urgent=True)
                for kind in ("E", "Var")
            ),
            Rule(
                say.CROSS, "+", partial(algebra.collected, alike=plainer), say.SPLIT, is_urgent=True
            ),
            either_way(say.TURN, "×", plainer),
            either_way(
                say.MEAN, "E", partial(sums.mean_inside, is_random=self.is_random), is_urgent=True
            ),
            either_way(
                say.VARIANCE,
                "Var",
                partial(sums.variance_inside, is_random=self.is_random),
                is_urgent=True,
            ),
            *(rule for fact in self.facts for rule in self.uses_of(fact)),
        ]

    def uses_of(self, fact: Form) -> Iterator[Rule]:
        words = Words("a given", "Use one of the givens.", f"{shown(fact)}.")
        for old, new in (fact.parts, fact.parts[::-1]):
            if old.kind == "letter" and self.meanings.get(old.detail) is new:
                naming = words._replace(nudge=say.NAMED.nudge)
                putting = words._replace(nudge=f"Put in what {shown(old)} stands for.")
                yield Rule(putting, None, swap(old, new), naming)
                yield from [Rule(naming, None, swap(new, old))] * (new.kind == "+")
                return
        left, right = (equations.isolated(fact) if "+" in fact.within else fact).parts
        for old, new in ((left, right), (right, left)):
            if not (
                (is_letter(old) and is_letter(new))
                or old.kind == "letter"
                or is_plain_multiple(old)
                or old.kind == "0"
            ):
                is_a_moment = old is left and old.kind in ("E", "Var")
                yield Rule(words, None, swap(old, new), words, is_urgent=is_a_moment)

    def is_random(self, form: Form) -> bool:
        if form.kind == "letter":
            meaning = self.meanings.get(form.detail)
            return isinstance(form.detail, RandomMatrix) or bool(
                meaning and self.is_random(meaning)
            )
        return form.kind not in ("E", "Var") and any(map(self.is_random, form.parts))

    def in_noise(self, moment: Form) -> Form:
        """With each random letter that is defined written out."""

        def written_out(letter: Form) -> Form | None:
            meaning = self.is_random(letter) and self.meanings.get(letter.detail)
            return everywhere(written_out, meaning, "letter") if meaning else None

        return everywhere(written_out, moment, "letter")

    def mean_of(self, form: Form) -> Form:
        is_known = form.kind == "letter" and is_equal(Expectation(form.detail), S.Zero, self.given)
        return zero(form.shape) if is_known else call("E", form)

    def symmetrised(self, form: Form) -> Form:
        return everywhere(self.lemma, form, "T")

    def tidied(self, form: Form) -> Form:
        """Without whatever merely cancels."""
        if form not in self.tidy:
            done = everywhere(algebra.needless_transpose, form, "T")
            for rule in 2 * [
                r for r in self.rules if r.words in (say.CANCEL, say.INVERSE, say.CROSS, say.SCALE)
            ]:
                done = rule(done)
            self.tidy[form] = done
        return self.tidy[form]

    def lemmas_for(self, line: Form) -> Iterator[Rule]:
        """Hᵀ = H, HH = H, uᵀr = 0: what the givens make of one letter, or of two neighbours."""
        found = [part for part in walk(line) if part.kind == "T"]
        if self.given:
            chains = (chain_of(part) for part in walk(line) if part.kind == "×")
            pairs = (pair for chain in chains for pair in pairwise(chain))
            found[:0] = [times(*pair) for pair in pairs if all(map(is_letter, pair))]
        lemmas = {old.key: (old, new) for old in found if (new := self.lemma(old))}
        if lemmas:
            words = (
                say.SYMMETRY if all(old.kind == "T" for old, _ in lemmas.values()) else say.SIMPLER
            )
            said = listing([f"{shown(old)} = {shown(new)}" for old, new in lemmas.values()])
            words = words._replace(statement=words.statement.format(said))
            yield either_way(words, None, swaps(list(lemmas.values())), is_urgent=True)

    def lemma(self, form: Form) -> Form | None:
        if form.key not in self.lemmas:
            self.lemmas[form.key] = None
            if all(map(is_letter, chain_of(form))) and form.key != self.start.key:
                with suppress(DerivationError):
                    self.lemmas[form.key] = self.simpler(form)
        return self.lemmas[form.key]

    def simpler(self, form: Form) -> Form | None:
        letters = [part for part in walk(form) if part.kind == "letter"]
        if form.kind == "T" and isinstance(letters[0].detail, SymmetricMatrix):
            return letters[0]
        if not all(letter.detail in self.mentioned for letter in letters):
            return None
        rows, cols = form.shape
        value = self.prover.normal_form(meaning_of(form))
        known = [(zero(form.shape), ZERO)] * (form.kind != "T") + [(identity(rows), IDENTITY)] * (
            rows == cols and form.kind != "T"
        )
        options = (
            one
            for one in [*letters, *chain_of(form)]
            if one.shape == form.shape and one is not form
        )
        known += [(one, self.prover.normal_form(meaning_of(one))) for one in options]
        return next((one for one, normal in known if normal == value), None)

    @cached_property
    def prover(self) -> Prover:
        prover = Prover(
            Facts(
                [
                    f
                    for f, form in zip(self.given, self.facts, strict=True)
                    if not {"E", "Var"} & form.within
                ],
                [],
            )
        )
        prover.letters.deduce(RULES_A_ROUND)
        return prover


def is_plain_multiple(form: Form) -> bool:
    return (
        all(part.kind == "I" for part in chain_of(form))
        and not {"E", "Var", "tr", "norm", "Σ"} & form.within
    )


def is_letter(form: Form) -> bool:
    return (form.parts[0] if form.kind == "T" else form).kind == "letter"


def meaning_of(form: Form) -> Expr:
    """Of a product of letters."""
    parts = list(map(meaning_of, form.parts))
    return (
        form.detail
        if form.kind == "letter"
        else (Transpose if form.kind == "T" else MatMul)(*parts)
    )


def swap(old: Form, new: Form) -> Callable[[Form], Form]:
    """Put one thing for another, and its transpose for the other's."""
    if old.kind == "+":
        return partial(everywhere, partial(algebra.terms_replaced, old=old, new=new), sought="+")
    if old.kind != "×":
        return lambda line: everywhere(lambda f: new if f.key == old.key else None, line, old.kind)
    new = times(power(with_chain(old, []), -1), new)
    runs = [(keys(chain_of(old)), new), (keys(chain_of(algebra.turned(old))), algebra.turned(new))]

    def in_product(form: Form) -> Form | None:
        return algebra.replaced(form, *runs[0]) or algebra.replaced(form, *runs[1])

    return lambda line: everywhere(in_product, line, "×") if runs[0][0] else line


def swaps(pairs: list[tuple[Form, Form]]) -> Rewrite:
    return partial(reduce, lambda line, pair: swap(*pair)(line), pairs)
