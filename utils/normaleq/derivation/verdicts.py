"""Decide a claim: prove it, refute it, or fall back on having tested it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from sympy import Expr, Inverse, MatAdd, MatMul, Matrix, Transpose

from .errors import DerivationError
from .examples import LARGEST, Counterexample, Example, agree, evaluate, examples
from .facts import Facts
from .notation import plain
from .proof import Prover
from .reading import Equation, same_sizes

Status = Literal["proved", "refuted", "tested"]
Sides = Callable[[Example], tuple[Matrix, Matrix]]

FEWEST_TESTS, MOST_TESTS = 5, 60


@dataclass(frozen=True)
class Verdict:
    status: Status
    counterexample: Counterexample | None = None
    remark: str = ""


def decide(claim: Equation, facts: Facts, sides: Sides | None = None) -> Verdict:
    """Whether the facts imply the claim. `sides` gives other values to show for the two sides."""
    prover = Prover(facts)
    if prover.equal(*claim):
        check_inverses(facts)
        return Verdict("proved")

    def both(example: Example) -> tuple[Matrix, Matrix]:
        return evaluate(claim.left, example), evaluate(claim.right, example)

    found = search(facts, sides or both)
    return Verdict("refuted", found, remark(claim, prover)) if found else Verdict("tested")


def follows(
    new: Equation, old: Equation, given: Sequence[Equation], written: Sequence[Expr] = ()
) -> Verdict:
    """Whether the new equation holds wherever the old one and the givens do."""
    written = [*written, *old, *new]
    facts = Facts(given, written)
    prover = Prover(facts)
    # Most steps only rearrange, and that needs no deductions from the old equation.
    ratio = prover.ratio(difference(old), difference(new))
    if ratio is not None and prover.rewriter.can_divide_by(ratio.as_numer_denom()[1]):
        check_inverses(facts)
        return Verdict("proved")
    return decide(new, Facts([*given, old], written))


def difference(equation: Equation) -> Expr:
    # Unevaluated, so that no proof leans on SymPy's own simplification.
    return MatAdd(equation.left, MatMul(-1, equation.right))


def check_inverses(facts: Facts) -> None:
    """Anything at all can be proved about an inverse that never exists."""
    if not facts.inverted or too_large(facts):
        return
    bare = Facts((), map(Inverse, facts.inverted))
    if next(examples(bare), None) is None:
        inverted = " and ".join(map(plain, facts.inverted))
        raise DerivationError(f"No example could be found in which {inverted} can be inverted.")


def too_large(facts: Facts) -> bool:
    return any(size.is_Integer and size > LARGEST for size in facts.sizes)


def search(facts: Facts, sides: Sides) -> Counterexample | None:
    """The plainest early counterexample, or None if enough telling examples all agree."""
    found: list[tuple[bool, Counterexample]] = []
    passed = 0
    for example in islice(examples(facts), 4 * MOST_TESTS):
        left, right = sides(example)
        if any(not entry.is_finite for entry in (*left, *right)):
            continue
        # A given such as Xv = 0 is cheaply met by v = 0, which tests very little.
        trivial = any(
            example[matrix].is_zero_matrix
            for matrix in facts.matrices
            if matrix not in facts.definitions
        )
        agreed = agree(left, right)
        passed += bool(agreed) and not trivial
        if agreed is False:
            values = {symbol.name: example[symbol] for symbol in (*facts.scalars, *facts.matrices)}
            found.append((trivial, Counterexample(values, left, right)))
        if sum(not trivial for trivial, _ in found) >= 4 or passed >= MOST_TESTS:
            break
    if found:
        return min(found, key=lambda pair: (pair[0], len(repr(pair[1]))))[1]
    if passed >= FEWEST_TESTS:
        return None
    cause = (
        f"sizes above {LARGEST} are too large to try. Use Symbols for the sizes"
        if too_large(facts)
        else "too few examples could be built that satisfy the givens and have every inverse. "
        "Check that these can all hold, or take a smaller step"
    )
    raise DerivationError(f"This could not be proved, and it could not be tested either: {cause}.")


def remark(claim: Equation, prover: Prover) -> str:
    """Name the slip, when the right side is nearly the left."""
    ratio = prover.ratio(*claim)
    if ratio == -1:
        return "The two differ only in sign."
    if ratio is not None:
        return f"The two differ only by a factor: the second is {plain(ratio)} times the first."
    left, right = claim
    if same_sizes(left.shape, left.shape[::-1]) and prover.equal(Transpose(left), right):
        return "One is the transpose of the other."
    return ""
