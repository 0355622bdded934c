"""The prover's letters. Each special matrix is a new letter, known only by the rules it obeys."""

from collections.abc import Iterator, Sequence
from itertools import product

import sympy
from sympy import DiagMatrix, Expr, Identity, MatMul, MatrixSymbol, OneMatrix, Transpose

from . import polynomials as poly
from .polynomials import Letter, Monomial, Polynomial, Word
from .rewriting import Rewriter

IDENTITY = poly.of_word(())
EXAMPLE = "#i"  # names the column e that is 1 at example i, and 0 elsewhere


class Alphabet:
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.sizes: dict[str, Expr] = {"1": sympy.S.One}
        self.meanings: dict[str, Expr] = {}
        self.inverted: dict[Letter, Polynomial] = {}
        self.diagonals: dict[Word, Letter] = {}
        self.partitions: dict[tuple[str, ...], list[Polynomial]] = {}

    def size(self, size: Expr) -> str:
        name = str(size if size.is_Atom else sympy.expand(size))
        self.sizes[name] = size
        return name

    def spell(self, word: Word) -> Expr:
        meanings = [self.meanings[letter.name] for letter in word]
        flips = zip(meanings, word, strict=True)
        factors = [
            Transpose(meaning) if letter.transposed else meaning for meaning, letter in flips
        ]
        return factors[0] if len(factors) == 1 else MatMul(*factors or [Identity(1)])

    def new(self, meaning: Expr, weight: int = 1, *, symmetric: bool = False) -> Letter:
        name = meaning.name if isinstance(meaning, MatrixSymbol) else f"#{len(self.meanings)}"
        self.meanings[name] = meaning
        rows, cols = map(self.size, meaning.shape)
        return Letter(weight, name, False, rows, cols, symmetric)

    def equate(self, a: Polynomial, b: Polynomial) -> None:
        self.rewriter.assume(poly.subtract(a, b))

    def symbol(self, matrix: Expr, symmetric: bool = False) -> Polynomial:
        return poly.of_word((self.new(matrix, symmetric=symmetric),))

    def example(self, size: str) -> Polynomial:
        return IDENTITY if size == "1" else self.symbol(MatrixSymbol(EXAMPLE, self.sizes[size], 1))

    def ones(self, size: str) -> Polynomial:
        """1ᵀ1 = m."""
        if size == "1":
            return IDENTITY
        name = f"#ones {size}"
        ones = poly.of_word((Letter(1, name, False, size, "1", False),))
        if name not in self.meanings:
            self.meanings[name] = OneMatrix(self.sizes[size], 1)
            self.equate(poly.multiply(poly.transpose(ones), ones), poly.constant(self.sizes[size]))
        return ones

    def diagonal(self, column: Polynomial, size: str) -> Polynomial:
        """diag is linear, so only a word needs a letter."""
        if size == "1":
            return column
        terms = self.rewriter.reduce(column).items()
        return poly.add(
            *(poly.multiply(poly.scalars_of(t, c), self.diagonal_of(t.word)) for t, c in terms)
        )

    def diagonal_of(self, word: Word) -> Polynomial:
        """diag(w)1 = w, and diagonal matrices commute."""
        column, ones = poly.of_word(word), self.ones(word[0].rows)
        if column == ones:
            return IDENTITY
        if word[0] in self.diagonals.values():  # diag(diag(a)b) = diag(a)diag(b)
            return poly.multiply(poly.of_word(word[:1]), self.diagonal_of(word[1:]))
        if word not in self.diagonals:
            weight = poly.rank(Monomial((), word))[0] + 1
            letter = self.new(DiagMatrix(self.spell(word)), weight, symmetric=True)
            self.equate(poly.multiply(poly.of_word((letter,)), ones), column)
            for other in self.diagonals.values():
                if other.rows == letter.rows:
                    self.equate(poly.of_word((letter, other)), poly.of_word((other, letter)))
            self.diagonals[word] = letter
        return poly.of_word((self.diagonals[word],))

    def slots(self, widths: Sequence[Expr]) -> list[Polynomial]:
        """[X, Z] is XE₁ᵀ + ZE₂ᵀ, where E₁ and E₂ are the two column blocks of an identity."""
        key, total = tuple(map(self.size, widths)), sympy.Add(*widths)
        if key not in self.partitions:
            names = (f"#slot {k} of {key}" for k in range(len(key)))
            slots = [
                self.symbol(MatrixSymbol(n, total, w)) for n, w in zip(names, widths, strict=True)
            ]
            for a, b in product(slots, repeat=2):
                self.equate(poly.multiply(poly.transpose(a), b), IDENTITY if a is b else {})
            self.equate(poly.add(*(poly.multiply(e, poly.transpose(e)) for e in slots)), IDENTITY)
            self.partitions[key] = slots
        return self.partitions[key]

    def blocks_of(self, zero: Polynomial) -> Iterator[Polynomial]:
        """The blocks of a matrix that is zero."""
        for side in (zero, poly.transpose(zero)):
            rows = {term.word[0].rows for term in side if term.word}
            for slot in (slot for slots in self.partitions.values() for slot in slots):
                if rows == {poly.leading(slot).word[0].rows}:
                    yield poly.multiply(poly.transpose(slot), side)

    def inverse(self, content: Polynomial, size: str, meaning: Expr) -> Polynomial:
        """A letter Z for the inverse of P, with ZP = I and PZ = I."""

        def same(a: Polynomial, b: Polynomial) -> bool:
            return not self.rewriter.reduce(poly.subtract(a, b))

        for letter, known in self.inverted.items():
            if letter.rows == size and same(known, content):
                return poly.of_word((letter,))
            if letter.rows == size and same(poly.transpose(known), content):
                return poly.of_word((letter.flipped(),))
        weight = 2 * poly.rank(poly.leading(content))[0] + 1
        letter = self.new(meaning, weight, symmetric=same(content, poly.transpose(content)))
        self.inverted[letter] = content
        inverse = poly.of_word((letter,))
        self.equate(poly.multiply(inverse, content), IDENTITY)
        self.equate(poly.multiply(content, inverse), IDENTITY)
        return inverse
