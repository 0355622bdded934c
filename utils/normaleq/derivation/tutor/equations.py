"""Doing one thing to both sides."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import gcd, lcm

from .algebra import collected, in_lowest_terms, multiplied_out, turned, without_inverse
from .forms import (
    MINUS,
    Form,
    base_and_power,
    call,
    chain_of,
    coefficient,
    equation,
    keys,
    number,
    numbers_in,
    plus,
    power,
    powers_in,
    terms_of,
    times,
    zero,
)


def each_term(line: Form, change: Callable[[Form], Form]) -> Form:
    sides = (plus(*map(change, terms_of(side) or [side])) for side in line.parts)
    return equation(*sides)


def all_terms(line: Form) -> list[Form]:
    return [term for side in line.parts for term in terms_of(side)]


def scaled(line: Form) -> Form:
    """With no fraction, and no factor that every term shares and that cannot be zero."""
    if not (terms := list(map(in_lowest_terms, all_terms(line)))):
        return line
    tops, bottoms = zip(*(coefficient(term).detail for term in terms), strict=True)
    by = number(lcm(*bottoms) * (-1 if max(tops) < 0 else 1), gcd(*tops))
    for key, base in {
        b.key: b for t in terms for b, _ in map(base_and_power, numbers_in(t))
    }.items():
        least = min(powers_in(term)[key] for term in terms)
        if least < 0 or (base.kind == "letter" and base.detail.is_nonzero):
            by = times(by, power(base, -least))
    if by.key == number(1).key:
        return line
    return scaled(each_term(line, lambda term: in_lowest_terms(times(by, term))))


def to_one_side(line: Form) -> Form:
    left, right = line.parts
    return equation(
        collected(plus(left, *(times(MINUS, t) for t in terms_of(right)))), zero(line.shape)
    )


def isolated(line: Form) -> Form:
    """Multiplied out, with its longest term alone on the left."""
    terms = all_terms(to_one_side(multiplied_out(line))) or [line.parts[0]]
    longest = max(terms, key=lambda term: len(chain_of(term)))
    return equation(
        longest, plus(zero(line.shape), *(times(MINUS, t) for t in terms if t is not longest))
    )


def is_worth_factoring(line: Form) -> bool:
    """A side that is zero, or terms that hold an inverse."""
    return bool(zero_side(line)) if line.kind == "=" else "inverse" in line.within


def premultiplied(line: Form, by: Form) -> Form:
    return each_term(line, lambda term: times(by, term))


def inverse_undone(line: Form) -> Form | None:
    """θ = A⁻¹b says that Aθ = b, and R = BA⁻¹ that RA = B."""
    chains = [chain for term in all_terms(line) if (chain := chain_of(term))]
    for end, chain in product((0, -1), chains):
        if chain[end].kind == "inverse":
            by = chain[end].parts[0]
            done = (
                each_term(line, partial(postmultiplied, by=by)) if end else premultiplied(line, by)
            )
            return each_term(done, lambda term: without_inverse(term) or term)
    return None


def postmultiplied(term: Form, by: Form) -> Form:
    return times(term, by)


def transposed(line: Form) -> Form | None:
    return each_term(line, turned) if line.shape[0] == 1 != line.shape[1] else None


def zero_side(line: Form) -> Form | None:
    """The a of a = 0."""
    others = [side for side in line.parts if side.kind != "0"]
    return others[0] if len(others) == 1 else None


def square_made(line: Form) -> Form | None:
    """AᵀAv = 0 gives vᵀAᵀAv = 0."""
    chain = chain_of(side) if (side := zero_side(line)) and side.shape[1] == 1 else []
    for k in range(1, len(chain)):
        if keys(chain_of(turned(times(*chain[:k])))) == keys(chain[k : 2 * k]) and chain[2 * k :]:
            return premultiplied(line, turned(times(*chain[2 * k :])))
    return None


def as_a_norm(line: Form) -> Form | None:
    chain = chain_of(side) if (side := zero_side(line)) and side.is_number else []
    v = times(*chain[len(chain) // 2 :])
    return (
        equation(call("norm", v), zero())
        if chain and times(turned(v), v).key == times(*chain).key
        else None
    )


def length_zero(line: Form) -> Form | None:
    side = zero_side(line)
    return equation(v := side.parts[0], zero(v.shape)) if side and side.kind == "norm" else None


def cancels_a_matrix(old: Form, new: Form) -> Form | None:
    """The matrix that has been struck from the front of every term, if one has."""
    if old.kind != "=" or new.kind != "=":
        return None
    before, after = (scaled(to_one_side(multiplied_out(scaled(line)))) for line in (old, new))
    chain = next(map(chain_of, all_terms(before)), [])
    fronts = (times(*chain[:k]) for k in range(1, len(chain)))
    fitting = (front for front in fronts if front.shape[1] == new.shape[0])
    return next((f for f in fitting if premultiplied(after, f).key == before.key), None)
