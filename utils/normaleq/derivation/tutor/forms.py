"""A line as it is written. Only a rule multiplies out, collects or cancels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

from sympy import Expr, S

Shape = tuple[Expr, Expr]
NUMBER: Shape = (S.One, S.One)


@dataclass(frozen=True, eq=False)
class Form:
    kind: str  # letter, 0, I, ones, +, ×, ^, T, inverse, norm, entry, Σ, =, or a function's name
    parts: tuple["Form", ...] = ()
    shape: Shape = NUMBER
    detail: Any = None  # a letter's symbol, a power, an index, or a product's (top, bottom)

    @cached_property
    def is_number(self) -> bool:
        return self.shape == NUMBER

    @cached_property
    def within(self) -> frozenset[Any]:
        """The kinds, letters and free indices in it."""
        own = [self.kind, self.detail] if self.kind in ("letter", "entry") else [self.kind]
        found = frozenset(own).union(*(part.within for part in self.parts))
        return found - {self.detail[0]} if self.kind == "Σ" else found

    @cached_property
    def size(self) -> int:
        digits = sum(abs(n).bit_length() - 1 for n in self.detail) if self.kind == "×" else 1
        return digits + sum(part.size for part in self.parts)

    @cached_property
    def signed(self) -> tuple[int, str]:
        """A sign, and a text that is the same whatever the order of terms and of numbers."""
        inner = [part.signed for part in self.parts]
        if self.kind in ("+", "="):
            inner.sort(key=lambda pair: (pair[1] == "0", pair[1], -pair[0]))
            sign = inner[0][0]
            texts = sorted("−" * (s != sign and text != "0") + text for s, text in inner)
            return (sign if self.kind == "+" else 1), f"({self.kind.join(texts)})"
        if self.kind == "×":
            (top, bottom), (numbers, chain) = self.detail, pieces(self)
            sign = prod(s for s, _ in inner) * (1 if top > 0 else -1)
            texts = sorted(map(in_a_row, numbers)) + [part.signed[1] for part in chain]
            count = [f"{abs(top)}/{bottom}"] * ((abs(top), bottom) != (1, 1) or not texts)
            return sign, " ".join(count + texts)
        if self.kind in ("T", "inverse", "entry", "norm", "^", "Σ"):
            power = {"norm": 2, "^": self.detail}.get(self.kind, 1)
            mark = self.detail[0].name if self.kind == "Σ" else getattr(self.detail, "name", power)
            return inner[0][0] ** abs(power), f"{self.kind}{mark}[{inner[0][1]}]"
        name = self.detail.name if self.kind == "letter" else self.kind
        return 1, name + "".join(f"[{part.key}]" for part in self.parts)

    @cached_property
    def key(self) -> str:
        """Two forms share this if they differ in nothing of substance."""
        return "−" * (self.signed[0] < 0) + self.signed[1]


Rewrite = Callable[[Form], Form | None]


def in_a_row(form: Form) -> str:
    return " ".join(part.signed[1] for part in factors(form))


def zero(shape: Shape = NUMBER) -> Form:
    return Form("0", (), shape)


def number(top: int, bottom: int = 1) -> Form:
    return Form("×", (), NUMBER, (top, bottom)) if top else zero()


ONE, MINUS, TWO = number(1), number(-1), number(2)


def identity(size: Expr) -> Form:
    return ONE if size == 1 else Form("I", (), (size, size))


def call(kind: str, of: Form) -> Form:
    rows, cols = of.shape
    shapes = {"T": (cols, rows), "Var": (rows, rows), "diag": (rows, rows)}
    shapes |= dict.fromkeys(("norm", "tr", "log"), NUMBER)
    if of.kind == "0" and kind != "inverse":
        return zero(shapes.get(kind, of.shape))
    return Form(kind, (of,), shapes.get(kind, of.shape))


def entry(of: Form, at: Expr) -> Form:
    """A row, stood up as a column."""
    shape = of.shape[1], S.One
    return zero(shape) if of.kind == "0" else Form("entry", (of,), shape, at)


def sigma(term: Form, at: Expr, count: Form) -> Form:
    """Fixed numbers stand outside it."""
    if term.kind == "0":
        return term
    fixed = [n for n in numbers_in(term) if at not in n.within]
    rest = times(*(part for part in factors(term) if part not in fixed))
    return times(coefficient(term), *fixed, Form("Σ", (rest,), term.shape, (at, count)))


def power(base: Form, n: int) -> Form:
    """Of a number."""
    if n in (0, 1) or base.kind == "0":
        return base if n else ONE
    if base.kind == "^":
        return power(base.parts[0], base.detail * n)
    if base.kind == "×" and not chain_of(base):
        top, bottom = (k ** abs(n) for k in base.detail[:: 1 if n > 0 else -1])
        count = number(top if bottom > 0 else -top, abs(bottom))
        return times(count, *(power(part, n) for part in base.parts))
    return Form("^", (base,), NUMBER, n)


def plus(*terms: Form) -> Form:
    flat = [part for term in terms for part in terms_of(term)]
    if len(flat) < 2:
        return flat[0] if flat else zero(terms[0].shape if terms else NUMBER)
    return Form("+", tuple(flat), flat[0].shape)


def times(*given: Form, keeps_identity: bool = False) -> Form:
    """The numbers come first, and then the matrices in their order."""
    top = bottom = 1
    powers: dict[tuple[str, bool], Form] = {}
    chain: list[Form] = []
    for factor in given:
        if factor.kind == "×":
            top, bottom = top * factor.detail[0], bottom * factor.detail[1]
        own, numbers = chain_of(factor), numbers_in(factor)
        if own and factor.is_number:
            numbers, own = [*numbers, Form("×", tuple(own), NUMBER, (1, 1))], []
        chain += own
        for one in numbers:
            base, n = base_and_power(one)
            old = powers.get(place := (base.key, n > 0))
            powers[place] = power(base, n + base_and_power(old)[1]) if old else one
    shape = (chain[0].shape[0], chain[-1].shape[1]) if chain else NUMBER
    if not keeps_identity:
        chain = [part for part in chain if part.kind != "I"] or chain[:1]
    numbers = sorted(
        powers.values(), key=lambda one: ("Σ" in one.within, not is_plain(one), not is_a_size(one))
    )
    if not chain and len(products := [one for one in numbers if one.kind == "×"]) == 1:
        numbers, chain = [one for one in numbers if one.kind != "×"], list(products[0].parts)
    parts = (*numbers, *chain)
    if any(part.kind == "0" for part in parts):
        return zero(shape)
    if len(parts) == 1 and top == bottom == 1:
        return parts[0]
    return Form("×", parts, shape, (top, bottom))


def equation(left: Form, right: Form) -> Form:
    return Form("=", (left, right), left.shape)


def terms_of(form: Form) -> tuple[Form, ...]:
    return form.parts if form.kind == "+" else () if form.kind == "0" else (form,)


def factors(form: Form) -> tuple[Form, ...]:
    return form.parts if form.kind == "×" else (form,)


def coefficient(form: Form) -> Form:
    return number(*form.detail) if form.kind == "×" else ONE


def numbers_in(form: Form) -> list[Form]:
    return [part for part in factors(form) if part.is_number]


def chain_of(form: Form) -> list[Form]:
    return [part for part in factors(form) if not part.is_number]


def with_chain(form: Form, chain: Iterable[Form]) -> Form:
    return times(coefficient(form), *numbers_in(form), *chain)


def base_and_power(form: Form) -> tuple[Form, int]:
    return (form.parts[0], form.detail) if form.kind == "^" else (form, 1)


def powers_in(form: Form) -> Counter[str]:
    found: Counter[str] = Counter()
    for base, n in map(base_and_power, numbers_in(form)):
        found[base.key] += n
    return found


def is_plain(form: Form) -> bool:
    """A number with no matrix in it."""
    return form.is_number and all(map(is_plain, form.parts))


def is_negative(term: Form) -> bool:
    return term.kind == "×" and term.detail[0] < 0


def is_a_size(form: Form) -> bool:
    return form.kind == "letter" and bool(form.detail.is_integer)


def pieces(form: Form) -> tuple[list[Form], list[Form]]:
    """A product's numbers, with each 1 × 1 stretch among them, and the matrices that are left."""
    numbers, left = numbers_in(form), list[Form]()
    for part in chain_of(form):
        left.append(part)
        start = next((k for k, one in enumerate(left) if one.shape[0] is S.One), None)
        if start is not None and part.shape[1] is S.One:
            numbers.append(Form("×", tuple(left[start:]), NUMBER, (1, 1)))
            del left[start:]
    return numbers, left


def remade(form: Form, parts: Sequence[Form]) -> Form:
    if all(new is old for new, old in zip(parts, form.parts, strict=True)):
        return form
    if (form.kind == "norm" or (form.kind == "^" and form.detail == 2)) and is_negative(parts[0]):
        parts = [times(MINUS, parts[0])]
    match form.kind:
        case "+":
            return plus(*parts)
        case "×":
            return times(coefficient(form), *parts)
        case "^":
            return power(parts[0], form.detail)
        case "Σ":
            return sigma(parts[0], *form.detail)
        case "entry":
            return entry(parts[0], form.detail)
        case "=" | "blocks":
            return Form(form.kind, tuple(parts), form.shape, form.detail)
    return call(form.kind, parts[0])


def everywhere(rewrite: Rewrite, form: Form, sought: Any = None) -> Form:
    """From the inside out, in each piece of the kind that is sought."""
    if sought and sought not in form.within:
        return form
    form = remade(form, [everywhere(rewrite, part, sought) for part in form.parts])
    return (rewrite(form) if sought in (None, form.kind) else None) or form


def walk(form: Form) -> Iterator[Form]:
    yield form
    for part in form.parts:
        yield from walk(part)


def keys(forms: Iterable[Form]) -> list[str]:
    return [form.key for form in forms]
