"""Prove that two expressions are equal for every size, by bringing both to a normal form."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sympy
from sympy import DiagMatrix, Expr, Inverse, MatMul, MatPow, MatrixExpr, OneMatrix, Transpose

from ..errors import DerivationError
from ..terms.arranging import plain
from ..terms.exponentials import ONLY_IN_PRODUCTS
from ..terms.facts import Facts, factors_of
from ..terms.indices import ranges, stacked
from ..terms.operations import Beside, Entry, IndexSum, operands
from ..terms.statements import Equation, alike, as_matrix
from . import polynomials as poly
from .matrix_rules import Alphabet
from .polynomials import IDENTITY, ZERO, Letter, Polynomial, Word, of_word, product, total
from .scalar_rules import Scalars
from .sum_rules import UnknownSumError, summed

# Some facts have endless consequences. Stop after this many rounds of this many new rules.
ROUNDS, RULES_A_ROUND = 8, 6
MOST_TO_SQUARE = 12  # terms


class Prover:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.letters = Alphabet(facts.nonzero)
        self.scalars = Scalars(self.letters)
        self.symmetric = {
            a for fact in facts.constraints for a, b in (fact, fact[::-1]) if b == Transpose(a)
        }
        for fact in facts.constraints:
            if fact not in facts.ties:
                with suppress(UnknownSumError):  # To leave a given out can only lose a proof.
                    self.assume(self.expand(fact.left) - self.expand(fact.right))
        for matrix in (*facts.inverted, *(d for d in facts.divisors if d in facts.definitions)):
            if (matrix := facts.spelt_out(matrix)).has(MatrixExpr):
                self.invert(as_matrix(matrix))
        for tie in facts.ties:
            if not self.equal(*tie):
                typed = dict(zip(facts.constraints, facts.constraining, strict=False)).get(tie, tie)
                raise DerivationError(
                    f"{typed} ties other letters to a random one, so E and Var cannot tell which "
                    "are fixed. Write it as y = Xθ + ε is, with the letter that it defines alone."
                )

    def assume(self, zero: Polynomial) -> None:
        for inverse in self.letters.inverted:  # A fraction is zero only if its top is.
            while zero and all((inverse,) in term.scalars for term in zero):
                zero = Polynomial({without_scalar(t, (inverse,)): c for t, c in zero.items()})
        for consequence in (zero, *self.letters.blocks_of(zero), *square_roots(zero)):
            self.letters.assume(consequence)
        # XᵀXv = 0 gives Xv = 0, because the square of Xv is vᵀ(XᵀXv).
        rest = without_first_letter(zero) if has_a_first_letter(zero) else ZERO
        if rest and is_real(rest) and not self.letters.reduce(rest.T @ rest):
            self.letters.assume(rest)

    def equal(self, a: Expr, b: Expr) -> bool:
        for turn in range(ROUNDS + 1):
            if not (difference := self.difference(a, b)):
                return True
            if any(self.scalars.is_zero(test) for test in self.zero_only_with(difference)):
                return True
            is_due = turn < 2 and self.facts.constraints
            if is_due and self.scalars.is_zero_by_elimination(difference):
                return True
            if not self.letters.deduce(RULES_A_ROUND):
                break
        return False

    def difference(self, a: Expr, b: Expr) -> Polynomial:
        # Reduced again, since the second may have brought rules that bear on the first.
        return self.letters.reduce(self.normal_form(a) - self.normal_form(b))

    def unproved(self, a: Expr, b: Expr) -> tuple[list[Expr], int]:
        """The scalar multipliers in what is left of a − b, and its degree in the matrices."""
        rest, made_up = self.difference(a, b), list(self.scalars.meanings)
        tops = {term: sympy.numer(coefficient) for term, coefficient in rest.items()}
        degrees = (
            len(term.letters) + (sympy.total_degree(top, *made_up) if top.has(*made_up) else 0)
            for term, top in tops.items()
        )
        return list(tops.values()), int(max(degrees, default=0))

    def zero_only_with(self, difference: Polynomial) -> Iterator[Polynomial]:
        """Polynomials, any of which is zero only if the difference D is."""
        yield difference
        for side in (difference, difference.T):  # PD, if P⁻¹ begins one of its terms
            for letter, content in self.letters.inverted.items():
                yield from undone(letter, content, side)
                if not letter.symmetric:
                    yield from undone(letter.flipped(), content.T, side)
        # The diagonal of DᵀD holds sums of squares of D's entries, which are real.
        if self.facts.constraints and len(difference) <= MOST_TO_SQUARE and is_real(difference):
            yield from (side.T @ side for side in (difference, difference.T))

    def ratio(self, a: Expr, b: Expr) -> Expr | None:
        """The plain scalar c with b = c·a, if there is one and neither is zero."""
        first, second = self.normal_form(a), self.normal_form(b)
        if not first or first.keys() != second.keys():
            return None
        ratios = {poly.tidy(second[term] / first[term]) for term in first}
        return ratios.pop() if len(ratios) == 1 else None

    def normal_form(self, expr: Expr) -> Polynomial:
        expanded = self.expand(self.facts.spelt_out(expr))
        for at, size in ranges(expr).items() if self.letters.units else ():
            self.letters.assume_unit(at, self.letters.size(size))
        return self.letters.reduce(expanded)

    def expand(self, expr: Expr) -> Polynomial:
        expand, letters, size = self.expand, self.letters, self.letters.size
        match expr:
            case sympy.MatrixSymbol():
                return letters.symbol(expr, expr in self.symmetric)
            case sympy.Identity() | sympy.ZeroMatrix():
                return IDENTITY if expr.is_Identity else ZERO
            case OneMatrix():
                column, row = (letters.ones(size(count)) for count in expr.shape)
                return column @ row.T
            case Transpose():
                return expand(expr.arg).T
            case MatPow():
                base = self.invert(expr.base) if expr.exp < 0 else expand(expr.base)
                return product([base] * abs(int(expr.exp)))
            case DiagMatrix(args=[vector]):
                column = expand(vector if vector.cols == 1 else Transpose(vector))
                return letters.diagonal(column, size(expr.rows))
            case Beside():
                slots = letters.slots([block.cols for block in expr.args])
                return total([expand(b) @ slot.T for b, slot in zip(expr.args, slots, strict=True)])
            case Entry(args=[matrix, at]):
                return expand(matrix).T @ letters.unit(at, size(matrix.rows))
            case IndexSum(args=[term, over, count]):
                return summed(expand(term), over, size(count), self.scalars)
            case sympy.Trace():
                return self.scalars.trace(expand(expr.arg), size(expr.arg.rows))
            case sympy.log():
                return self.scalars.logarithm(expand(expr.args[0]))
            case _ if not (expr.is_Matrix or expr.has(MatrixExpr, sympy.log)):
                return IDENTITY * expr
            case sympy.exp():
                raise DerivationError(ONLY_IN_PRODUCTS)
            case sympy.Mul():  # A MatMul is one too.
                return product([expand(factor) for factor in expr.args])
            case sympy.Add() | MatrixExpr():
                return total(map(expand, operands(expr)))
            case sympy.Pow() if expr.exp.is_Integer:
                return expand(MatPow(as_matrix(expr.base), expr.exp))
        return IDENTITY * expr

    def invert(self, matrix: Expr) -> Polynomial:
        if matrix.rows == 1 and len(free := ranges(matrix)) == 1:
            ((at, count),) = free.items()
            with suppress(UnknownSumError):  # 1/uᵢ is an entry of diag(u)⁻¹1.
                inverse = Inverse(DiagMatrix(stacked(matrix, at, count)))
                return self.expand(Entry(MatMul(inverse, OneMatrix(count, 1)), at))
        expanded = self.expand(matrix)
        self.letters.deduce(RULES_A_ROUND)
        size = self.letters.size(matrix.rows)
        if not (content := self.letters.reduce(expanded)):
            raise DerivationError(f"{plain(matrix)} is zero here, so it has no inverse.")
        if matrix.has(OneMatrix) and not self.letters.reduce(content @ self.letters.ones(size)):
            raise DerivationError(f"{plain(matrix)} sends the ones to zero, so it has no inverse.")
        lead = content.lead
        if len(content) == 1:
            self.letters.nonzero |= factors_of(content[lead])
        scalar = content[lead] if self.letters.can_divide_by(content[lead]) else sympy.S.One
        if len(content) == 1 and not (lead.scalars and lead.word):
            # A product of square blocks is invertible only if each block is.
            blocks = lead.scalars or square_blocks(lead.word, size)
            parts = [
                self.letters.inverse(of_word(b), b[0].rows, Inverse(self.letters.spell(b)))
                for b in reversed(blocks)
            ]
            return product(parts) * (1 / content[lead])
        meaning = MatMul(scalar, Inverse(matrix))
        return self.letters.inverse(content * (1 / scalar), size, meaning) * (1 / scalar)


def is_equal(a: Any, b: Any, given: Sequence[Equation] = ()) -> bool:
    """Whether that can be proved. No counterexample is looked for."""
    try:
        claim = alike(a, b)
        return Prover(Facts(given, claim).bearing_on(*claim)).equal(*claim)
    except DerivationError:
        return False


def undone(inverse: Letter, content: Polynomial, difference: Polynomial) -> Iterator[Polynomial]:
    if begun := Polynomial({t: c for t, c in difference.items() if t.word[:1] == (inverse,)}):
        yield without_first_letter(begun) + content @ (difference - begun)


def without_first_letter(terms: Polynomial) -> Polynomial:
    return total(of_word(term.word[1:], term.scalars) * c for term, c in terms.items())


def without_scalar(term: poly.Monomial, scalar: Word) -> poly.Monomial:
    k = term.scalars.index(scalar)
    return term._replace(scalars=term.scalars[:k] + term.scalars[k + 1 :])


def has_a_first_letter(zero: Polynomial) -> bool:
    """Whether this is XR for a matrix X, with few enough terms in R to square it."""
    is_short = len(zero) <= MOST_TO_SQUARE and all(len(term.word) > 1 for term in zero)
    return is_short and len({term.word[0] for term in zero}) == 1


def square_blocks(word: Word, size: str) -> tuple[Word, ...]:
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
        return [of_word(root(term)) for term in zero]
    return []
