"""What is linear: entries and their sums, traces, means and variances."""

from collections.abc import Callable

from sympy import Expr, S

from .algebra import repeated, turned, without_inverse
from .forms import (
    Form,
    call,
    chain_of,
    coefficient,
    entry,
    factors,
    numbers_in,
    pieces,
    plus,
    remade,
    terms_of,
    times,
    walk,
    with_chain,
    zero,
)
from .writing import form_of

Test = Callable[[Form], bool]


def sum_apart(total: Form) -> Form:
    (inside,), (at, count) = total.parts, total.detail
    return plus(
        *(remade(total, [t]) if at in t.within else times(count, t) for t in terms_of(inside))
    )


def entry_inside(form: Form) -> Form | None:
    """(Xθ − y)ᵢ is θᵀxᵢ − yᵢ."""
    of, at = form.parts[0], form.detail
    if of.kind in ("+", "Σ"):
        return remade(of, [entry_of(part, at) for part in of.parts])
    if of.kind == "×" and (chain := chain_of(of)):
        first, *rest = chain
        return with_chain(of, [turned(times(*rest)), entry_of(first, at)])
    return times() if of.kind == "ones" else None


def entry_of(form: Form, at: Expr) -> Form:
    return entry_inside(whole := entry(form, at)) or whole


def stacked(form: Form, at: Expr, count: Expr) -> Form | None:
    """The column, or the matrix, that has this as its entry at each value of the index."""
    if form.kind == "0":
        return zero((count, form.shape[0]))
    if at not in form.within:
        return times(Form("ones", (), (count, S.One)), turned(form))
    if form.kind == "entry" and form.detail == at:
        return form.parts[0]
    if form.kind in ("+", "Σ"):
        parts = [found for part in form.parts if (found := stacked(part, at, count))]
        return remade(form, parts) if len(parts) == len(form.parts) else None
    moving = [part for part in factors(form) if at in part.within]
    if form.kind != "×" or len(moving) != 1:
        return None
    chain = chain_of(form)
    if moving[0].is_number:
        fixed = (n for n in numbers_in(form) if n is not moving[0])
        inside = stacked(moving[0], at, count)
        return inside and times(coefficient(form), *fixed, inside, turned(times(*chain)))
    if moving[0] is chain[0] and form.is_number:
        chain = chain_of(turned(form))
    inside = stacked(chain[-1], at, count) if at in chain[-1].within else None
    return inside and with_chain(form, [inside, turned(times(*chain[:-1]))])


def sums_as_products(form: Form) -> Form:
    """The innermost first."""
    if form.kind == "Σ" and "Σ" not in form.parts[0].within:
        return sum_as_product(form) or form
    return remade(form, list(map(sums_as_products, form.parts))) if "Σ" in form.within else form


def sum_as_product(total: Form) -> Form | None:
    """Σ aᵢbᵢ is aᵀb, and any third factor goes on a diagonal between them."""
    (term,), (at, _) = total.parts, total.detail
    if at not in term.within:
        return None
    size = next(e.parts[0].shape[0] for e in walk(term) if e.kind == "entry" and e.detail == at)
    numbers, chain = pieces(term)
    cut = next((k for k, part in enumerate(chain, 1) if part.shape[1] == 1), 0)
    column, row = ([times(*parts)] * bool(parts) for parts in (chain[:cut], chain[cut:]))
    moving = [one for n in numbers if at in n.within for one in repeated(n)]
    if len(moving) + bool(chain) > 2:  # The weight is the plainest factor, and no square's.
        weight = min(moving, key=lambda one: (moving.count(one), one.size))
        moving.remove(weight)
        moving.insert(int(not column), weight)
    ends = [*column, *moving, *map(turned, row)]
    if len(ends) == 1:
        ends.insert(len(column), times())
    stacks = [found for end in ends if (found := stacked(end, at, size))]
    if len(stacks) < len(ends) or any(s.shape[1] != 1 for s in stacks[1:-1]):
        return None
    first, *middle, last = stacks
    fixed = (n for n in numbers if at not in n.within)
    if first.key == last.key and not middle and not chain:
        return times(*fixed, call("norm", first))
    return times(*fixed, turned(first), *(call("diag", part) for part in middle), last)


def trace_inside(trace: Form) -> Form:
    def of(form: Form) -> Form:
        if form.kind == "+":
            return plus(*map(of, form.parts))
        matrix = times(*chain_of(form))
        return with_chain(form, [of(matrix) if matrix.kind == "+" else traced(matrix)])

    return of(trace.parts[0])


def traced(matrix: Form) -> Form:
    if matrix.kind == "I":
        return form_of(matrix.shape[0])
    return matrix if matrix.is_number else call("tr", matrix)


def trace_cycled(trace: Form) -> Form:
    """The plainest order: one that brings a matrix to its inverse, or makes a number."""
    inside = trace.parts[0]
    chains = [(way, chain_of(way)) for way in (inside, turned(inside))]
    orders = [with_chain(way, c[k:] + c[:k]) for way, c in chains for k in range(len(c))]
    return traced(
        min(orders, key=lambda o: (not o.is_number, (without_inverse(o) or o).size, o.key))
    )


def around(term: Form, is_random: Test) -> tuple[Form, Form, Form]:
    """The fixed factors before the random ones, those, and the fixed factors after."""
    parts = factors(term)
    places = [k for k, part in enumerate(parts) if is_random(part)]
    start, stop = places[0], places[-1] + 1
    return times(coefficient(term), *parts[:start]), times(*parts[start:stop]), times(*parts[stop:])


def mean_inside(mean: Form, is_random: Test) -> Form:
    def of(term: Form) -> Form:
        if not is_random(term):
            return term
        before, random, after = around(term, is_random)
        if random.kind in ("+", "T", "tr", "Σ"):
            return times(before, remade(random, list(map(of, random.parts))), after)
        return times(before, call("E", random), after)

    return of(mean.parts[0])


def second_moment(mean: Form, is_random: Test, mean_of: Callable[[Form], Form]) -> Form | None:
    """E[vvᵀ] and E[vᵀAv], from the variance of v and its mean."""
    inside = mean.parts[0]
    chain = [turned(inside.parts[0]), *inside.parts] if inside.kind == "norm" else factors(inside)
    if len(chain) < 2 or coefficient(inside).detail != (1, 1):
        return None
    first, *middle, last = chain
    if turned(last).key != first.key or any(map(is_random, middle)):
        return None
    if inside.is_number:
        spread, centre = call("tr", times(*middle, call("Var", last))), mean_of(last)
        return plus(spread, times(call("T", centre), *middle, centre))
    if middle or first.shape[1] != 1:
        return None
    return plus(call("Var", first), times(centre := mean_of(first), call("T", centre)))


def variance_inside(variance: Form, is_random: Test) -> Form | None:
    """Var(Aε + b) is A Var(ε) Aᵀ."""
    terms = [term for term in terms_of(variance.parts[0]) if is_random(term)]
    if len(terms) != 1:
        return call("Var", plus(*terms)) if terms else zero(variance.shape)
    before, random, after = around(terms[0], is_random)
    if chain_of(after) or random.shape[1] != 1:
        return None
    fixed, inner = times(before, after), call("Var", random)
    return times(
        fixed,
        variance_inside(inner, is_random) or inner if random.kind == "+" else inner,
        turned(fixed),
    )
