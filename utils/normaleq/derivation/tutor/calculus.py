"""A derivative in the shape that the line had, as it is worked out by hand."""

from .algebra import collected, in_lowest_terms, turned
from .forms import (
    MINUS,
    TWO,
    Form,
    coefficient,
    factors,
    identity,
    number,
    numbers_in,
    plus,
    power,
    sigma,
    terms_of,
    times,
    zero,
)
from .givens import Givens
from .sums import entry_inside, entry_of, traced


class NoRuleError(Exception):
    """The course has no rule for this derivative."""


class Slope:
    """By one letter."""

    def __init__(self, by: Form, givens: Givens) -> None:
        self.by, self.givens, self.meanings = by, givens, givens.meanings

    def moves(self, form: Form) -> bool:
        return self.by.detail in self.givens.behind(form)

    def of(self, form: Form) -> Form:
        """Fixed numbers and sums stay where they are."""
        if form.kind == "+":
            return plus(*map(self.of, form.parts))
        if form.kind == "Σ":
            return sigma(self.of(form.parts[0]), *form.detail)
        fixed = [n for n in numbers_in(form) if not self.moves(n)]
        if form.parts and (fixed or coefficient(form).detail != (1, 1)) and self.moves(form):
            rest = times(*(part for part in factors(form) if part not in fixed))
            return times(coefficient(form), *fixed, self.of(rest))
        if not form.is_number and (form.shape[1] != 1 or self.by.is_number):
            raise NoRuleError
        found = collected(self.givens.symmetrised(self.back(form, identity(form.shape[0]))))
        found = in_lowest_terms(found)
        return found if form.is_number else turned(found, into_sums=True)

    def back(self, form: Form, outer: Form) -> Form:
        """The chain rule, from the outside in: `outer` is the slope with respect to this piece."""
        if not self.moves(form):
            return zero(self.by.shape)
        inside = form.parts[0] if form.parts else form
        match form.kind:
            case "letter":
                is_ours = form.detail == self.by.detail
                return outer if is_ours else self.back(self.meanings[form.detail], outer)
            case "+":
                return plus(*(self.back(term, outer) for term in form.parts))
            case "×":
                return plus(*(self.through(form, k, outer) for k in range(len(form.parts))))
            case "T":
                return self.back(inside, turned(outer))
            case "norm":
                return self.back(inside, times(TWO, outer, inside))
            case "^":
                return self.back(
                    inside, times(number(form.detail), power(inside, form.detail - 1), outer)
                )
            case "log":
                return self.back(inside, times(outer, power(inside, -1)))
            case "tr":
                return self.back(inside, times(outer, identity(inside.shape[0])))
            case "inverse":
                return self.back(inside, times(MINUS, turned(form), outer, turned(form)))
            case "Σ":
                return sigma(self.back(inside, outer), *form.detail)
            case "entry" if inside.kind == "letter" and inside.detail in self.meanings:
                return self.back(entry_of(self.meanings[inside.detail], form.detail), outer)
            case "entry" if spelt_out := entry_inside(form):
                return self.back(spelt_out, outer)
        raise NoRuleError

    def through(self, form: Form, k: int, outer: Form) -> Form:
        """One term of the product rule."""
        part, before, after = form.parts[k], form.parts[:k], form.parts[k + 1 :]
        if not self.moves(part):
            return zero(self.by.shape)
        left, right = times(coefficient(form), *before), times(*after)
        if part.is_number:
            return self.back(part, traced(times(turned(times(left, right)), outer)))
        return self.back(part, times(turned(left), outer, turned(right)))

    def is_chained(self, form: Form) -> bool:
        """Whether it takes more than ∇(bᵀθ) and ∇(θᵀAθ), term by term."""
        moving = [part for part in form.parts if self.moves(part)]
        if form.kind in ("+", "Σ") or (form.kind == "×" and len(moving) == 1):
            return any(map(self.is_chained, moving))
        is_bare = [(p.parts[0] if p.kind == "T" else p).key == self.by.key for p in moving]
        return not all(is_bare)


def derivative(form: Form, by: Form, givens: Givens) -> Form:
    """By a letter, by its entry θⱼ, or by its power σ²."""
    if by.kind == "letter":
        return Slope(by, givens).of(form)
    whole = derivative(form, by.parts[0], givens)
    if by.kind == "entry":
        return entry_of(whole, by.detail)
    rate = times(number(by.detail), power(by.parts[0], by.detail - 1))
    return plus(*(in_lowest_terms(times(term, power(rate, -1))) for term in terms_of(whole)))
