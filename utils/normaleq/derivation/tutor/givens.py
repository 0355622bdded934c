"""The rules that depend on what is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import pairwise
from typing import Any

from sympy import Expr, MatMul, S, Transpose

from ...english import listing
from ..errors import DerivationError
from ..prove.polynomials import IDENTITY, ZERO, Polynomial
from ..prove.prover import RULES_A_ROUND, Prover, is_equal
from ..terms.facts import Facts
from ..terms.operations import Expectation, RandomMatrix, SymmetricMatrix, is_about_chance
from ..terms.statements import Equation
from . import algebra, equations, sums
from . import sayings as say
from .forms import (
    Form,
    Rewrite,
    call,
    chain_of,
    everywhere,
    factors,
    identity,
    keys,
    power,
    times,
    walk,
    with_chain,
    zero,
)
from .rules import ROUTINE, Rule, either_way
from .sayings import Words
from .writing import form_of, shown


class Givens:
    """No lemma is about `start` as a whole, for that is what has to be shown."""

    def __init__(self, given: Sequence[Equation], start: Form) -> None:
        self.given, self.start = given, start
        self.facts = list(map(form_of, given))
        self.meanings: dict[Expr, Form] = {}
        for left, right in (fact.parts[::way] for fact in self.facts for way in (1, -1)):
            if left.kind == "letter" and left.detail not in {*self.meanings, *self.behind(right)}:
                self.meanings[left.detail] = right
        self.mentioned = frozenset().union(*(fact.within for fact in self.facts))
        self.tidy: dict[Form, Form] = {}
        self.lemmas: dict[str, Form | None] = {}

    def behind(self, form: Form) -> frozenset[Any]:
        """What is within it, or within the meaning of a letter in it."""
        defined = (self.meanings[letter] for letter in self.meanings.keys() & form.within)
        return form.within.union(*map(self.behind, defined))

    @cached_property
    def rules(self) -> list[Rule]:
        plainer = partial(algebra.plainer_way_round, symmetrised=self.symmetrised)
        merged = partial(algebra.collected, alike=plainer)
        mean = partial(sums.mean_inside, is_random=self.is_random)
        variance = partial(sums.variance_inside, is_random=self.is_random)
        moment = partial(sums.second_moment, is_random=self.is_random, mean_of=self.mean_of)
        return [
            *ROUTINE,
            either_way(say.MOMENT, "E", moment, is_urgent=True),
            Rule(say.NOISE, "E", self.in_noise, say.NAMED, is_urgent=True),
            Rule(say.NOISE, "Var", self.in_noise, say.NAMED, is_urgent=True),
            Rule(say.CROSS, "+", merged, say.SPLIT, is_urgent=True),
            either_way(say.TURN, "×", plainer),
            either_way(say.MEAN, "E", mean, is_urgent=True),
            either_way(say.VARIANCE, "Var", variance, is_urgent=True),
            *(rule for fact in self.facts for rule in self.uses_of(fact)),
        ]

    def uses_of(self, fact: Form) -> Iterator[Rule]:
        words = Words("a given", "Use one of the equations that you may assume.", f"{shown(fact)}.")
        for old, new in (fact.parts, fact.parts[::-1]):
            if old.kind == "letter" and self.meanings.get(old.detail) is new:
                naming = words._replace(nudge=say.NAMED.nudge)
                putting = words._replace(nudge=f"Put in what {shown(old)} stands for.")
                yield Rule(putting, None, swap(old, new), naming)
                yield from [Rule(naming, None, swap(new, old))] * (new.kind == "+")
                return
        left, right = (equations.isolated(fact) if "+" in fact.within else fact).parts
        for old, new in ((left, right), (right, left)):
            if is_worth_replacing(old) and not (is_letter(old) and is_letter(new)):
                is_a_moment = old is left and old.kind in ("E", "Var")
                yield Rule(words, None, swap(old, new), words, is_urgent=is_a_moment)

    def is_random(self, form: Form) -> bool:
        if form.kind == "letter":
            return any(isinstance(one, RandomMatrix) for one in self.behind(form))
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
            tidying = (say.CANCEL, say.INVERSE, say.CROSS, say.SCALE)
            for rule in 2 * [rule for rule in self.rules if rule.words in tidying]:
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
            is_symmetry = all(old.kind == "T" for old, _ in lemmas.values())
            words = say.SYMMETRY if is_symmetry else say.SIMPLER
            said = listing([f"{shown(old)} = {shown(new)}" for old, new in lemmas.values()])
            words = words._replace(statement=words.statement.format(said))
            yield either_way(words, None, swaps(list(lemmas.values())), is_urgent=True)

    def lemma(self, form: Form) -> Form | None:
        if form.key not in self.lemmas:
            self.lemmas[form.key] = None
            if all(map(is_letter, factors(form))) and form.key != self.start.key:
                with suppress(DerivationError):
                    self.lemmas[form.key] = self.simpler(form)
        return self.lemmas[form.key]

    def simpler(self, form: Form) -> Form | None:
        letters = [part for part in walk(form) if part.kind == "letter"]
        if form.kind == "T" and isinstance(letters[0].detail, SymmetricMatrix):
            return letters[0]
        if not all(letter.detail in self.mentioned for letter in letters):
            return None
        options = {one: self.value(one) for one in [*letters, *chain_of(form)] if one is not form}
        if form.kind == "×":
            options = {zero(form.shape): ZERO, identity(form.shape[0]): IDENTITY} | options
        value = self.value(form)
        return next(
            (o for o, own in options.items() if (o.shape, own) == (form.shape, value)), None
        )

    def value(self, form: Form) -> Polynomial:
        return self.prover.normal_form(meaning_of(form))

    @cached_property
    def prover(self) -> Prover:
        prover = Prover(Facts([fact for fact in self.given if not is_about_chance(*fact)], []))
        prover.letters.deduce(RULES_A_ROUND)
        return prover


def is_worth_replacing(form: Form) -> bool:
    """Not so 0, a lone letter, or a multiple of I."""
    is_a_function = {"E", "Var", "tr", "norm", "Σ"} & form.within
    has_matrices = any(part.kind != "I" for part in chain_of(form))
    return form.kind not in ("0", "letter") and bool(is_a_function or has_matrices)


def is_letter(form: Form) -> bool:
    return (form.parts[0] if form.kind == "T" else form).kind == "letter"


def meaning_of(form: Form) -> Expr:
    """Of a product of letters."""
    kind = Transpose if form.kind == "T" else MatMul
    return kind(*map(meaning_of, form.parts)) if form.parts else form.detail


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
