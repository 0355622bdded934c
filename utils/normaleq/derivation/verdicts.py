"""Decide a claim: prove it, refute it, or fall back on having tested it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sympy import Expr, MatAdd, MatMul, Matrix

from .errors import DerivationError
from .examples import LARGEST, SMALL, Counterexample, examples, largest_size
from .existence import check_existence
from .facts import Facts
from .proof import Prover
from .reading import Equation, same_sizes
from .slips import MOVE, remark, remark_on_equation
from .values import Exact, Example, all_zero, evaluate

Status = Literal["proved", "refuted", "tested"]
Sides = Callable[[Example], tuple[Exact, Exact]]

FEWEST_TESTS = 5
LOOK_FURTHER = 3  # examples after the first counterexample, in case one is plainer


@dataclass(frozen=True)
class Verdict:
    status: Status
    counterexample: Counterexample | None = None
    remark: str = ""


def decide(claim: Equation, facts: Facts, sides: Sides | None = None) -> Verdict:
    """Whether the facts imply the claim. `sides` gives other values to show for the two sides."""
    prover = Prover(facts)
    check_existence(facts)
    if prover.equal(*claim):
        return Verdict("proved")

    def both(example: Example) -> tuple[Exact, Exact]:
        return evaluate(claim.left, example), evaluate(claim.right, example)

    try:
        found = search(facts, sides or both)
    except DerivationError as error:
        raise DerivationError(f"{remark(claim, prover)} {error}".strip()) from None
    return Verdict("refuted", found, remark(claim, prover)) if found else Verdict("tested")


def follows(
    new: Equation, old: Equation, given: Sequence[Equation], written: Sequence[Expr] = ()
) -> Verdict:
    """Whether the new equation holds wherever the old one and the givens do."""
    written = [*written, *old, *new]
    facts = Facts(given, written)
    prover = Prover(facts)
    check_existence(facts)
    # Most steps only rearrange, and that needs no deductions from the old equation.
    ratio = prover.ratio(difference(old), difference(new))
    if ratio is not None and prover.rewriter.can_divide_by(ratio.as_numer_denom()[1]):
        return Verdict("proved")
    verdict = decide(new, Facts([*given, old], written))
    if verdict.counterexample and same_sizes(old.left.shape, new.left.shape):
        plainly = Prover(Facts((), written))  # The givens would bring in terms that nobody typed.
        before, after = (plainly.normal_form(difference(equation)) for equation in (old, new))
        return replace(verdict, remark=remark_on_equation(before, after, plainly))
    return replace(verdict, remark="")


def difference(equation: Equation) -> Expr:
    # Unevaluated, so that no proof leans on SymPy's own simplification.
    return MatAdd(equation.left, MatMul(-1, equation.right))


def search(facts: Facts, sides: Sides) -> Counterexample | None:
    """A counterexample, or None if enough telling examples all agree."""
    found, passed = try_out(examples(facts), facts, sides)
    if found:
        return found
    # Large examples are few and slow. They may all miss what small ones of every kind show.
    shrunk = examples(facts, shrunk=True) if largest_size(facts) > SMALL else ()
    if smaller := try_out(shrunk, facts, sides)[0]:
        raise DerivationError(
            f"This could not be proved, and it fails for smaller matrices. {smaller!r} "
            "Use Symbols for the sizes, to check it for all of them."
        )
    if passed >= FEWEST_TESTS:
        return None
    cause = (
        f"sizes above {LARGEST} are too large to try. Use Symbols for the sizes"
        if largest_size(facts) > LARGEST
        else "too few examples could be built that satisfy the givens and have every inverse. "
        "Check that these can all hold, or take a smaller step"
    )
    raise DerivationError(f"This could not be proved, and it could not be tested either: {cause}.")


def try_out(
    cases: Iterable[Example], facts: Facts, sides: Sides
) -> tuple[Counterexample | None, int]:
    """The plainest early counterexample, and how many telling examples agreed."""
    found: list[tuple[bool, Counterexample]] = []
    passed = since_found = 0
    free = [m for m in facts.matrices if m not in facts.definitions and m.name != MOVE]
    for example in cases:
        left, right = sides(example)
        # A given such as Xv = 0 is cheaply met by v = 0, which tests very little.
        trivial = any(all_zero(example[matrix]) for matrix in free)
        if all_zero(left - right):
            passed += not trivial
        else:
            values = {scalar.name: example[scalar] for scalar in facts.scalars}
            values |= {m.name: Matrix(example[m]) for m in facts.matrices if m.name != MOVE}
            found.append((trivial, Counterexample(values, Matrix(left), Matrix(right))))
        since_found += any(not trivial for trivial, _ in found)
        if since_found > LOOK_FURTHER or len(found) > 5 * LOOK_FURTHER:
            break
    plainest = min(found, key=lambda pair: (pair[0], len(repr(pair[1]))), default=(True, None))
    return plainest[1], passed
