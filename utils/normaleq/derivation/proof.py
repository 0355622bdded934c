"""Prove that two expressions are equal for every size, by bringing both to a normal form."""

from functools import reduce

import sympy
from sympy import Expr, Identity, MatMul, MatPow, MatrixSymbol, Transpose, ZeroMatrix

from . import polynomials as poly
from .errors import DerivationError
from .facts import Facts, factors_of
from .notation import plain, split_product
from .polynomials import Letter, Polynomial
from .rewriting import Rewriter

# Some facts have endless consequences. Stop after this many rounds of this many new rules.
ROUNDS, RULES_A_ROUND = 8, 6
MOST_TERMS = 20_000


class Prover:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.rewriter = Rewriter(facts.nonzero)
        self.inverses: list[tuple[Polynomial, Letter]] = []
        self.symmetric = {
            a for fact in facts.constraints for a, b in (fact, fact[::-1]) if b == Transpose(a)
        }
        for left, right in facts.constraints:
            self.rewriter.assume(poly.subtract(self.expand(left), self.expand(right)))
        for matrix in facts.inverted:
            self.invert(facts.spelt_out(matrix))

    def equal(self, a: Expr, b: Expr) -> bool:
        difference = poly.subtract(self.normal_form(a), self.normal_form(b))
        for _ in range(ROUNDS):
            if not difference:
                break
            self.rewriter.deduce(RULES_A_ROUND)
            difference = self.rewriter.reduce(difference)
        return not difference

    def ratio(self, a: Expr, b: Expr) -> Expr | None:
        """The scalar c with b = c·a, if there is one and neither is zero."""
        first, second = self.normal_form(a), self.normal_form(b)
        if not first or first.keys() != second.keys():
            return None
        ratios = {poly.tidy(second[term] / first[term]) for term in first}
        return ratios.pop() if len(ratios) == 1 else None

    def normal_form(self, expr: Expr) -> Polynomial:
        return self.rewriter.reduce(self.expand(self.facts.spelt_out(expr)))

    def expand(self, expr: Expr) -> Polynomial:
        if isinstance(expr, MatrixSymbol):
            rows, cols = map(size_name, expr.shape)
            return poly.of_word((Letter(1, expr.name, False, rows, cols, expr in self.symmetric),))
        if isinstance(expr, Identity):
            return poly.of_word(())
        if isinstance(expr, ZeroMatrix):
            return {}
        if isinstance(expr, Transpose):
            return poly.transpose(self.expand(expr.arg))
        if isinstance(expr, MatPow):
            base = self.invert(expr.base) if expr.exp < 0 else self.expand(expr.base)
            return product([base] * abs(int(expr.exp)))
        if isinstance(expr, MatMul):
            scalar, matrices = split_product(expr)
            return poly.scale(product([self.expand(matrix) for matrix in matrices]), scalar)
        return poly.add(*map(self.expand, expr.args))

    def invert(self, matrix: Expr) -> Polynomial:
        expanded = self.expand(matrix)
        self.rewriter.deduce(RULES_A_ROUND)
        if not (content := self.rewriter.reduce(expanded)):
            raise DerivationError(f"{plain(matrix)} is zero here, so it has no inverse.")
        size, lead = size_name(matrix.rows), poly.leading(content)
        if len(content) == 1:
            self.rewriter.nonzero |= factors_of(content[lead])
        scalar = content[lead] if self.rewriter.can_divide_by(content[lead]) else sympy.S.One
        if len(content) == 1 and not (lead.scalars and lead.word):
            # A product of square blocks is invertible only if each block is.
            blocks = lead.scalars or square_blocks(lead.word, size)
            parts = [self.inverse_letter(poly.of_word(b), b[0].rows) for b in reversed(blocks)]
            return poly.scale(product(parts), 1 / content[lead])
        return poly.scale(self.inverse_letter(poly.scale(content, 1 / scalar), size), 1 / scalar)

    def inverse_letter(self, content: Polynomial, size: str) -> Polynomial:
        """A letter Z for the inverse of P, known only by the rules ZP = I and PZ = I."""

        def same(a: Polynomial, b: Polynomial) -> bool:
            return not self.rewriter.reduce(poly.subtract(a, b))

        for known, letter in self.inverses:
            if letter.rows == size and same(known, content):
                return poly.of_word((letter,))
            if letter.rows == size and same(poly.transpose(known), content):
                return poly.of_word((letter.flipped(),))
        weight = 2 * poly.rank(poly.leading(content))[0] + 1
        symmetric = same(content, poly.transpose(content))
        letter = Letter(weight, str(len(self.inverses)), False, size, size, symmetric)
        self.inverses.append((content, letter))
        inverse = poly.of_word((letter,))
        for identity in (poly.multiply(inverse, content), poly.multiply(content, inverse)):
            self.rewriter.assume(poly.subtract(identity, poly.of_word(())))
        return inverse


def size_name(size: Expr) -> str:
    return str(sympy.expand(size))


def product(factors: list[Polynomial]) -> Polynomial:
    def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
        if len(left) * len(right) > MOST_TERMS:
            raise DerivationError("This has too many terms to multiply out. Take smaller steps.")
        return poly.multiply(left, right)

    return reduce(multiply, factors, poly.of_word(()))


def square_blocks(word: poly.Word, size: str) -> tuple[poly.Word, ...]:
    ends = [end for end, letter in enumerate(word, 1) if letter.cols == size]
    return tuple(word[start:end] for start, end in zip([0, *ends], ends, strict=False))
