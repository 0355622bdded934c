"""Polynomials in matrices, which do not commute unless they are 1 × 1."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import sympy
from sympy import Expr

from .errors import DerivationError

MOST_TERMS = 20_000


class Letter(NamedTuple):
    """A matrix symbol or an inverse. Rewriting removes heavy letters first."""

    weight: int
    name: str
    transposed: bool
    rows: str
    cols: str
    symmetric: bool

    def flipped(self) -> "Letter":
        if self.symmetric or self.rows == self.cols == "1":
            return self
        return self._replace(transposed=not self.transposed, rows=self.cols, cols=self.rows)


Word = tuple[Letter, ...]


class Monomial(NamedTuple):
    """Some 1 × 1 products, sorted, times a word. The empty word is the identity."""

    scalars: tuple[Word, ...]
    word: Word


Polynomial = dict[Monomial, Expr]

ONE = Monomial((), ())


def flipped(word: Word) -> Word:
    return tuple(letter.flipped() for letter in reversed(word))


def monomial(scalars: Iterable[Word], word: Word) -> Monomial:
    """Pull out each 1 × 1 stretch of the word, and write it the lesser of its two ways round."""
    found = list(scalars)
    kept: Word = ()
    start = 0
    for end, letter in enumerate(word, 1):
        if letter.cols == "1":
            stretch, start = word[start:end], end
            if stretch[0].rows == "1":
                found.append(min(stretch, flipped(stretch)))
            else:
                kept += stretch
    return Monomial(tuple(sorted(found)), kept + word[start:])


def of_word(word: Word) -> Polynomial:
    return {monomial((), word): sympy.S.One}


def constant(value: Expr) -> Polynomial:
    return collect([(ONE, value)])


def scalars_of(term: Monomial, coefficient: Expr) -> Polynomial:
    """All of a term but its word."""
    return {Monomial(term.scalars, ()): coefficient}


@lru_cache(maxsize=2**14)
def rank(term: Monomial) -> tuple[Any, ...]:
    """A total order in which only finitely many monomials lie below any one."""
    letters = [letter for word in (*term.scalars, term.word) for letter in word]
    names = sorted(((letter.weight, letter.name) for letter in letters), reverse=True)
    return sum(letter.weight for letter in letters), names, term.word, term.scalars


def leading(polynomial: Polynomial) -> Monomial:
    return max(polynomial, key=rank)


@lru_cache(maxsize=2**12)
def tidy(coefficient: Expr) -> Expr:
    return coefficient if coefficient.is_Rational else sympy.cancel(coefficient)


def collect(terms: Iterable[tuple[Monomial, Expr]]) -> Polynomial:
    sums: Polynomial = {}
    for term, coefficient in terms:
        sums[term] = sums[term] + coefficient if term in sums else coefficient
    return {term: total for term, loose in sums.items() if (total := tidy(loose)) != 0}


def add(*polynomials: Polynomial) -> Polynomial:
    return collect(pair for polynomial in polynomials for pair in polynomial.items())


def scale(polynomial: Polynomial, factor: Expr) -> Polynomial:
    return collect((term, factor * coefficient) for term, coefficient in polynomial.items())


def subtract(a: Polynomial, b: Polynomial) -> Polynomial:
    return add(a, scale(b, sympy.S.NegativeOne))


def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MOST_TERMS:
        raise DerivationError("This has too many terms to multiply out. Take smaller steps.")
    return collect(
        (monomial(a.scalars + b.scalars, a.word + b.word), left[a] * right[b])
        for a in left
        for b in right
    )


def product(factors: Iterable[Polynomial]) -> Polynomial:
    return reduce(multiply, factors, of_word(()))


def transpose(polynomial: Polynomial) -> Polynomial:
    return {Monomial(t.scalars, flipped(t.word)): c for t, c in polynomial.items()}
