"""The kind of exercise whose answer is matrix algebra in SymPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sympy
from sympy import MatrixSymbol, Symbol

from ..derivation import Derivation, DerivationError
from ..derivation.facts import Facts, ordered
from ..derivation.layout import refutation
from ..derivation.notation import plain, plain_name, plain_shape
from ..derivation.reading import Equation, Statement, alike, as_matrix, read, read_given
from ..derivation.verdicts import decide, follows
from .feedback import Feedback, correct, not_quite


@dataclass(frozen=True)
class Expression:
    """Write any expression equal to `right` or, if that is an Eq, any equivalent equation."""

    right: Any
    lesson: str
    mistakes: Sequence[tuple[Any, str]] = ()
    given: Sequence[sympy.Eq] = ()

    def __call__(self, answer: Any) -> Feedback:
        right = read(self.right)
        if isinstance(answer, Derivation):
            answer = answer.result
        try:
            answer = self.in_our_symbols(answer)
            objection = self.objection(read(answer), right)
        except DerivationError as error:
            objection = str(error)
        if objection is None:
            return correct(self.lesson)
        known = (why for wrong, why in self.mistakes if self.is_mistake(answer, wrong))
        return not_quite(next(known, " ".join(objection.split())))

    def in_our_symbols(self, answer: Any) -> Any:
        """Match by name, since the learner's m may be positive and ours not."""
        if not isinstance(answer, sympy.Expr | sympy.Eq) or isinstance(answer, sympy.MatrixBase):
            return answer
        sources = [self.right, *self.given, *(wrong for wrong, _ in self.mistakes)]
        ours = {plain_name(s.name): s for source in sources for s in symbols_in(source)}
        swaps = {s: ours.get(plain_name(s.name), s) for s in symbols_in(answer)}
        for theirs, our in swaps.items():
            if theirs.is_Matrix != our.is_Matrix or pattern(theirs) != pattern(our):
                form = f"a MatrixSymbol, {plain_shape(our)}" if our.is_Matrix else "a scalar Symbol"
                raise DerivationError(f"In this exercise {plain(our)} is {form}.")
            if theirs.is_Matrix and plain_name(theirs.name) not in ours:
                swaps[theirs] = theirs.xreplace({s: swaps[s] for s in theirs.atoms(Symbol)})
        try:
            if isinstance(answer, sympy.Eq):
                return sympy.Eq(*(side.xreplace(swaps) for side in answer.args), evaluate=False)
            return answer.xreplace(swaps)
        except sympy.ShapeError as error:
            raise DerivationError(f"With this exercise's sizes it does not fit: {error}") from None

    def objection(self, answer: Statement, right: Statement) -> str | None:
        """Why the answer is not the same as `right`, or None if it is."""
        given = read_given(self.given)
        if isinstance(right, Equation):
            if not isinstance(answer, Equation):
                return "The answer should be an equation, written `Eq(left, right)`."
            if found := follows(answer, right, given).counterexample:
                side = "the right equation holds and your left side"
                return refutation(found, side, "your right side", "")
            if found := follows(right, answer, given).counterexample:
                return f"It says too little. With {found.setting()}, it holds but should not."
            return needless_inverse(Facts(given, answer), Facts(given, right))
        if isinstance(answer, Equation):
            return "The answer should be an expression, not an equation. Give one side only."
        try:
            claim = alike(right, answer)
        except DerivationError:
            # The usual message would quote the right answer.
            wanted, got = (plain_shape(as_matrix(expr, expr)) for expr in (right, answer))
            return f"The answer should be {wanted}, but yours is {got}."
        if found := decide(claim, Facts(given, claim)).counterexample:
            return refutation(found, "the right answer", "yours", "")
        return needless_inverse(Facts(given, [claim.right]), Facts(given, [claim.left]))

    def is_mistake(self, answer: Any, wrong: Any) -> bool:
        try:
            return self.objection(read(answer), read(wrong)) is None
        except DerivationError:
            # A mistake whose shapes do not fit can be known only by its spelling.
            if isinstance(answer, sympy.Eq):
                return wrong in (answer, sympy.Eq(answer.rhs, answer.lhs, evaluate=False))
            return isinstance(answer, sympy.Basic) and answer == wrong


def needless_inverse(answer: Facts, right: Facts) -> str | None:
    """Xᵀ(XXᵀ)⁻¹ equals (XᵀX)⁻¹Xᵀ whenever both exist, but for a tall X only the second does."""
    for (size, inner), matrix in answer.size_demands().items():
        if (size, inner) not in right.size_demands():
            return (
                f"Your answer needs the inverse of {plain(matrix)}, which does not exist when "
                f"{plain(size)} > {plain(inner)}."
            )
    return None


def symbols_in(expr: Any) -> list[sympy.Expr]:
    return ordered(sympy.sympify(expr).atoms(Symbol, MatrixSymbol))


def pattern(symbol: sympy.Expr) -> list[bool]:
    """Scalar, row, column or matrix. What the sizes are called does not matter."""
    return [size == 1 for size in symbol.shape] if symbol.is_Matrix else []
