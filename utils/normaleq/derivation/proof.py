"""Prove that two expressions are equal for every size, by bringing both to a normal form."""

from collections.abc import Iterator, Sequence
from typing import Any

import sympy
from sympy import (
    DiagMatrix,
    Expr,
    Identity,
    Inverse,
    MatMul,
    MatPow,
    MatrixExpr,
    MatrixSymbol,
    OneMatrix,
    Trace,
    Transpose,
    ZeroMatrix,
)

from . import polynomials as poly
from .alphabet import Alphabet
from .errors import DerivationError
from .facts import Facts, factors_of
from .parts import Beside, ExampleSum, OfExample
from .polynomials import Letter, Polynomial, product
from .reading import Equation, alike, as_matrix
from .rewriting import Rewriter
from .scalars import Scalars
from .sums import sum_over_examples
from .writing import plain

# Some facts have endless consequences. Stop after this many rounds of this many new rules.
ROUNDS, RULES_A_ROUND = 8, 6
MOST_TO_SQUARE = 12  # terms


class Prover:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.rewriter = Rewriter(facts.nonzero)
        self.letters = Alphabet(self.rewriter)
        self.scalars = Scalars(self.letters)
        self.symmetric = {
            a for fact in facts.constraints for a, b in (fact, fact[::-1]) if b == Transpose(a)
        }
        for left, right in facts.constraints:
            zero = poly.subtract(self.expand(left), self.expand(right))
            for consequence in (zero, *self.letters.blocks_of(zero), *square_roots(zero)):
                self.rewriter.assume(consequence)
            # XᵀXv = 0 gives Xv = 0, because the square of Xv is vᵀ(XᵀXv).
            rest = without_first_letter(zero)
            square = poly.multiply(poly.transpose(rest), rest)
            if rest and is_real(rest) and not self.rewriter.reduce(square):
                self.rewriter.assume(rest)
        for matrix in facts.inverted:
            self.invert(facts.spelt_out(matrix))

    def equal(self, a: Expr, b: Expr) -> bool:
        for _ in range(ROUNDS + 1):
            if not (difference := poly.subtract(self.normal_form(a), self.normal_form(b))):
                return True
            if any(self.scalars.is_zero(test) for test in self.zero_only_with(difference)):
                return True
            if not self.rewriter.deduce(RULES_A_ROUND):
                break
        return False

    def zero_only_with(self, difference: Polynomial) -> Iterator[Polynomial]:
        """Polynomials, any of which is zero only if the difference D is."""
        yield difference
        for side in (difference, poly.transpose(difference)):  # PD, if P⁻¹ begins one of its terms
            for letter, content in self.letters.inverted.items():
                yield from undone(letter, content, side)
                if not letter.symmetric:
                    yield from undone(letter.flipped(), poly.transpose(content), side)
        # The diagonal of DᵀD holds sums of squares of D's entries, which are real.
        if self.facts.constraints and len(difference) <= MOST_TO_SQUARE and is_real(difference):
            yield poly.multiply(poly.transpose(difference), difference)
            yield poly.multiply(difference, poly.transpose(difference))

    def ratio(self, a: Expr, b: Expr) -> Expr | None:
        """The plain scalar c with b = c·a, if there is one and neither is zero."""
        first, second = self.normal_form(a), self.normal_form(b)
        if not first or first.keys() != second.keys():
            return None
        ratios = {poly.tidy(second[term] / first[term]) for term in first}
        return ratios.pop() if len(ratios) == 1 else None

    def normal_form(self, expr: Expr) -> Polynomial:
        return self.rewriter.reduce(self.expand(self.facts.spelt_out(expr)))

    def expand(self, expr: Expr) -> Polynomial:
        if not expr.is_Matrix:
            return self.expand_scalar(expr)
        if isinstance(expr, MatrixSymbol):
            return self.letters.symbol(expr, expr in self.symmetric)
        if isinstance(expr, Identity | ZeroMatrix):
            return poly.of_word(()) if isinstance(expr, Identity) else {}
        if isinstance(expr, OneMatrix):
            column, row = (self.letters.ones(self.letters.size(size)) for size in expr.shape)
            return poly.multiply(column, poly.transpose(row))
        if isinstance(expr, Transpose):
            return poly.transpose(self.expand(expr.arg))
        if isinstance(expr, MatPow):
            base = self.invert(expr.base) if expr.exp < 0 else self.expand(expr.base)
            return product([base] * abs(int(expr.exp)))
        if isinstance(expr, MatMul):
            return product([self.expand(factor) for factor in expr.args])
        if isinstance(expr, DiagMatrix):
            (vector,) = expr.args
            column = self.expand(vector if vector.cols == 1 else Transpose(vector))
            return self.letters.diagonal(column, self.letters.size(expr.rows))
        if isinstance(expr, Beside):
            slots = map(poly.transpose, self.letters.slots([block.cols for block in expr.args]))
            return poly.add(*map(poly.multiply, map(self.expand, expr.args), slots))
        if isinstance(expr, OfExample):
            (matrix,) = expr.args
            pick = self.letters.example(self.letters.size(matrix.rows))
            return poly.multiply(poly.transpose(self.expand(matrix)), pick)
        if isinstance(expr, ExampleSum):
            term, count = expr.args
            return sum_over_examples(self.expand(term), self.letters.size(count), self.scalars)
        return poly.add(*map(self.expand, expr.args))

    def expand_scalar(self, expr: Expr) -> Polynomial:
        if isinstance(expr, Trace):
            return self.scalars.trace(self.expand(expr.arg), self.letters.size(expr.arg.rows))
        if isinstance(expr, sympy.log):
            return self.scalars.logarithm(self.expand(expr.args[0]))
        if expr.has(MatrixExpr, sympy.log):
            if expr.is_Add or expr.is_Mul:
                parts = [self.expand(part) for part in expr.args]
                return poly.add(*parts) if expr.is_Add else product(parts)
            if expr.is_Pow and expr.exp.is_Integer:
                return self.expand(MatPow(as_matrix(expr.base, expr.base), expr.exp))
        return poly.constant(expr)

    def invert(self, matrix: Expr) -> Polynomial:
        expanded = self.expand(matrix)
        self.rewriter.deduce(RULES_A_ROUND)
        size = self.letters.size(matrix.rows)
        if not (content := self.rewriter.reduce(expanded)):
            raise DerivationError(f"{plain(matrix)} is zero here, so it has no inverse.")
        if matrix.has(OneMatrix) and not self.rewriter.reduce(
            poly.multiply(content, self.letters.ones(size))
        ):
            raise DerivationError(f"{plain(matrix)} sends the ones to zero, so it has no inverse.")
        lead = poly.leading(content)
        if len(content) == 1:
            self.rewriter.nonzero |= factors_of(content[lead])
        scalar = content[lead] if self.rewriter.can_divide_by(content[lead]) else sympy.S.One
        if len(content) == 1 and not (lead.scalars and lead.word):
            # A product of square blocks is invertible only if each block is.
            blocks = lead.scalars or square_blocks(lead.word, size)
            parts = [
                self.letters.inverse(poly.of_word(b), b[0].rows, Inverse(self.letters.spell(b)))
                for b in reversed(blocks)
            ]
            return poly.scale(product(parts), 1 / content[lead])
        meaning = MatMul(scalar, Inverse(matrix))
        inverse = self.letters.inverse(poly.scale(content, 1 / scalar), size, meaning)
        return poly.scale(inverse, 1 / scalar)


def is_equal(a: Any, b: Any, given: Sequence[Equation] = ()) -> bool:
    """Whether that can be proved. No counterexample is looked for."""
    try:
        claim = alike(a, b)
        return Prover(Facts(given, claim)).equal(*claim)
    except DerivationError:
        return False


def undone(inverse: Letter, content: Polynomial, difference: Polynomial) -> Iterator[Polynomial]:
    begun = {term: c for term, c in difference.items() if term.word[:1] == (inverse,)}
    if begun:
        cancelled = ((poly.monomial(t.scalars, t.word[1:]), c) for t, c in begun.items())
        others = poly.subtract(difference, begun)
        yield poly.add(poly.collect(cancelled), poly.multiply(content, others))


def without_first_letter(zero: Polynomial) -> Polynomial:
    """R, if this is XR for a matrix X."""
    firsts = {term.word[:1] for term in zero}
    if len(firsts) != 1 or len(zero) > MOST_TO_SQUARE or any(len(term.word) < 2 for term in zero):
        return {}
    return poly.collect((poly.monomial(t.scalars, t.word[1:]), c) for t, c in zero.items())


def square_blocks(word: poly.Word, size: str) -> tuple[poly.Word, ...]:
    ends = [end for end, letter in enumerate(word, 1) if letter.cols == size]
    return tuple(word[start:end] for start, end in zip([0, *ends], ends, strict=False))


def is_real(polynomial: Polynomial) -> bool:
    return all(c.is_rational_function() and not c.has(sympy.I) for c in polynomial.values())


def square_roots(zero: Polynomial) -> list[Polynomial]:
    """If positive multiples of squares vᵀv add up to zero, then each v is zero."""

    def root(term: poly.Monomial) -> tuple[Letter, ...]:
        square = term.scalars[0] if len(term.scalars) == 1 and not term.word else ()
        half = square[len(square) // 2 :]
        return half if poly.flipped(half) + half == square else ()

    signs = {sympy.sign(coefficient) for coefficient in zero.values()}
    if signs in ({1}, {-1}) and all(map(root, zero)):
        return [poly.of_word(root(term)) for term in zero]
    return []
