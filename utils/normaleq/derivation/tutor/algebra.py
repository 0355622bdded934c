"""Transposing, multiplying out, collecting and cancelling. None says: no use here."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import gcd, prod

from .forms import (
    MINUS,
    ONE,
    TWO,
    Form,
    base_and_power,
    call,
    chain_of,
    coefficient,
    factors,
    identity,
    is_plain,
    keys,
    number,
    numbers_in,
    pieces,
    plus,
    power,
    powers_in,
    remade,
    terms_of,
    times,
    with_chain,
)

MOST_TERMS = 24  # Nobody writes more on a board.


def turned(form: Form, into_sums: bool = False) -> Form:
    """The transpose."""
    if form.kind == "T":
        return form.parts[0]
    if form.kind == "×":
        return with_chain(form, (turned(part, into_sums) for part in chain_of(form)[::-1]))
    if form.is_number or form.kind in ("I", "diag", "Var"):
        return form
    if form.kind in ("inverse", "Σ", "E") or (
        form.kind == "+" and (into_sums or form.shape[0] == 1)
    ):
        return remade(form, [turned(part, into_sums=True) for part in form.parts])
    return call("T", form)


def transpose_inside(transpose: Form) -> Form:
    return turned(transpose.parts[0], into_sums=True)


def inner_product(norm: Form) -> Form:
    return times(turned(v := norm.parts[0]), v)


def square_of_a_sum(norm: Form) -> Form | None:
    if len(terms := terms_of(norm.parts[0])) != 2:
        return None
    a, b = (
        times(
            power(coefficient(t), 2),
            *(power(n, 2) for n in numbers_in(t)),
            call("norm", times(*chain_of(t))),
        )
        for t in terms
    )
    return plus(a, times(TWO, turned(terms[0]), terms[1]), b)


def repeated(factor: Form) -> list[Form]:
    base, n = base_and_power(factor)
    return [base] * n if 1 < n < 5 else [factor]


def distributed(form: Form) -> Form:
    """Every bracket of one product."""
    choices = [terms_of(one) for part in factors(form) for one in repeated(part)]
    if not 1 < prod(map(len, choices)) <= MOST_TERMS:
        return form
    return plus(*(times(coefficient(form), *choice) for choice in product(*choices)))


def multiplied_out(form: Form, is_a_term: bool = False) -> Form:
    """A number in front of everything stays there, and so does a divisor."""
    if "+" not in form.within or form.kind == "inverse" or base_and_power(form)[1] < 0:
        return form
    if form.kind == "T" and (inside := transpose_inside(form)).kind != "T":
        return multiplied_out(inside, is_a_term)
    if form.kind == "×" and any(part.kind == "+" for part in form.parts):
        form = remade(
            form,
            [
                transpose_inside(p) if p.kind == "T" and p.parts[0].kind == "×" else p
                for p in form.parts
            ],
        )
    is_inner = form.kind == "+" or (form.kind in ("×", "^") and is_a_term)
    form = remade(form, [multiplied_out(part, is_inner or form.kind == "×") for part in form.parts])
    if form.kind not in ("×", "^"):
        return form
    outside = [n for n in numbers_in(form) if is_plain(n) and not is_plain(form)]
    outside += [n for n in numbers_in(form) if base_and_power(n)[1] < 0 and n not in outside]
    divides = coefficient(form).detail[1] > 1 or any(base_and_power(n)[1] < 0 for n in outside)
    if is_a_term and not divides:
        return distributed(form)
    inside = times(*(part for part in factors(form) if part not in outside))
    return (
        form
        if (done := distributed(inside)) is inside
        else times(coefficient(form), *outside, done)
    )


def shared_out(form: Form) -> Form | None:
    """c(a + b) is ca + cb."""
    brackets = [part for part in form.parts if part.kind == "+"]
    others = (part for part in form.parts if part.kind != "+")
    if not brackets or not all(is_plain(n) or base_and_power(n)[1] < 0 for n in others):
        return None
    is_one = sum(not is_plain(part) for part in brackets) < 2
    return plus(*map(in_lowest_terms, terms_of(distributed(form)))) if is_one else None


def in_lowest_terms(form: Form) -> Form:
    if form.kind != "×":
        return form
    count, powers = Fraction(*form.detail), powers_in(form)
    bases = {base.key: base for base, _ in map(base_and_power, numbers_in(form))}
    numbers = (power(base, powers[key]) for key, base in bases.items())
    return times(number(count.numerator, count.denominator), *numbers, *chain_of(form))


def cancelled(form: Form) -> Form:
    """The 2 of (2a − 2b) / 2m too."""
    for bracket in (part for part in form.parts if part.kind == "+"):
        common = number(gcd(form.detail[1], *(coefficient(t).detail[0] for t in bracket.parts)))
        for base, n in map(base_and_power, numbers_in(form)):
            shared = min(-n, *(powers_in(term)[base.key] for term in bracket.parts))
            common = times(common, power(base, max(shared, 0)))
        if common.key != ONE.key:
            less = plus(*(in_lowest_terms(times(power(common, -1), t)) for t in bracket.parts))
            form = times(common, remade(form, [less if p is bracket else p for p in form.parts]))
    return in_lowest_terms(form)


def collected(total: Form, alike: Callable[[Form], Form] = lambda term: term) -> Form:
    """Terms that differ only by a numeral, once `alike` has rewritten them."""
    groups: dict[str, list[tuple[Form, Form]]] = {}
    for term in terms_of(total):
        bare = alike(times(*factors(term)))
        groups.setdefault(bare.signed[1], []).append((term, bare))

    def merged(group: list[tuple[Form, Form]]) -> Form:
        first = group[0][1]
        signs = [bare.signed[0] * first.signed[0] for _, bare in group]
        count = sum(
            s * Fraction(*coefficient(t).detail) for s, (t, _) in zip(signs, group, strict=True)
        )
        return (
            times(number(count.numerator, count.denominator), first) if group[1:] else group[0][0]
        )

    return plus(*map(merged, groups.values())) if len(groups) < len(terms_of(total)) else total


def plainer_way_round(form: Form, symmetrised: Callable[[Form], Form]) -> Form:
    """Each 1 × 1 stretch, or its transpose if that is shorter."""

    def plainer(stretch: Form) -> Form:
        if stretch.kind != "×":
            return stretch
        return min(stretch, symmetrised(turned(stretch)), key=lambda one: (one.size, one.key))

    numbers, left = pieces(form)
    chosen = list(map(plainer, numbers))
    return form if keys(chosen) == keys(numbers) else times(coefficient(form), *chosen, *left)


def replaced(form: Form, run: Sequence[str], by: Form) -> Form | None:
    """A product with some neighbouring matrices replaced."""
    chain = chain_of(form)
    own = keys(chain)
    for k in range(len(chain) - len(run) + 1):
        if own[k : k + len(run)] == run:
            done = with_chain(form, [*chain[:k], by, *chain[k + len(run) :]])
            return replaced(done, run, by) or done if by.size < len(run) else done
    return None


def terms_replaced(total: Form, old: Form, new: Form) -> Form | None:
    """A sum with some of its terms replaced, whichever sign they have."""
    for sign in (ONE, MINUS):
        wanted = {times(sign, term).key for term in old.parts}
        if wanted <= set(keys(total.parts)) and len(set(keys(total.parts))) == len(total.parts):
            return plus(times(sign, new), *(t for t in total.parts if t.key not in wanted))
    return None


def without_inverse(form: Form) -> Form | None:
    """A⁻¹A and AA⁻¹ are I."""
    for inverse in (part for part in form.parts if part.kind == "inverse"):
        matrix, unit = inverse.parts[0], identity(inverse.shape[0])
        run, left = keys(chain_of(matrix)), times(power(with_chain(matrix, []), -1), unit)
        for pair in ([inverse.key, *run], [*run, inverse.key]):
            if done := replaced(form, pair, left):
                return without_inverse(done) or done
    return None


def inverse_inside(inverse: Form) -> Form | None:
    matrix = inverse.parts[0]
    if matrix.kind in ("inverse", "I"):
        return matrix.parts[0] if matrix.parts else matrix
    chain = chain_of(matrix)
    blocks = chain if all(part.shape == matrix.shape for part in chain) else [times(*chain)]
    return times(power(with_chain(matrix, []), -1), *(call("inverse", b) for b in blocks[::-1]))


def factored(total: Form) -> Form | None:
    """Take out the matrices with which every term begins, and those with which every term ends."""
    chains, outside = list(map(chain_of, total.parts)), {0: list[Form](), -1: list[Form]()}
    for end, taken in outside.items():
        while all(chain and chain[end].key == chains[0][end].key for chain in chains):
            taken.append(chains[0][end])
            chains = [chain[:-1] if end else chain[1:] for chain in chains]
    before, after = outside[0], outside[-1][::-1]
    if not (before or after):
        return None
    unit = identity(before[-1].shape[1] if before else after[0].shape[0])
    rests = (with_chain(t, chain or [unit]) for t, chain in zip(total.parts, chains, strict=True))
    return times(*before, plus(*rests), *after)


def logarithm_apart(log: Form) -> Form:
    inside = log.parts[0]
    if chain_of(inside) or coefficient(inside).detail[0] < 0:
        return log
    top, bottom = coefficient(inside).detail
    counts = [(number(k), n) for k, n in ((top, 1), (bottom, -1)) if k != 1]
    parts = counts + list(map(base_and_power, factors(inside)))
    return plus(*(times(number(n), call("log", base)) for base, n in parts))


def needless_transpose(transpose: Form) -> Form | None:
    inside = transpose.parts[0]
    return turned(inside) if inside.kind == "T" else inside if inside.is_number else None
