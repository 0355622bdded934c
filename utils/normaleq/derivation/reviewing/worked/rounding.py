"""Whether rounding can explain the gap between two sides that are plain numbers."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from sympy import Expr, Matrix, Rational, S, sign

from ...errors import DerivationError
from ...judge.verdicts import decide
from ...refute.search import Counterexample
from ...terms.facts import Facts
from ...terms.statements import alike
from .values import Reading

DECIMAL = re.compile(r"\d*\.\d+")
FINEST = Rational(1, 10**9)  # for a pasted float
MOST_DECIMALS, MOST_PLACES = 12, 12


def last_places(shown: Matrix, typed: str) -> Matrix:
    """A unit in the last place of each entry. A fraction is exact, and so is a small integer."""

    def unit(value: Expr) -> Expr:
        units = (Rational(1, 10**places) for places in range(MOST_PLACES))
        found = next((one for one in units if (value / one).is_integer), FINEST)
        if found != 1:
            return found
        return S.One if abs(value) > 9 else Rational(int("." in typed), 10)

    return shown.applyfunc(unit) * int(not re.search(r"/|frac", typed))


def carried_error(old: Reading, size: Matrix) -> Matrix | None:
    """To first order, how far its own decimals may have moved it. None if they are too many."""
    decimals, total = list(islice(DECIMAL.finditer(old.text), MOST_DECIMALS + 1)), size * 0
    if len(decimals) > MOST_DECIMALS:
        return None
    for found in decimals:
        value = Decimal(found[0])
        moved = f"{value + Decimal(1).scaleb(value.as_tuple().exponent) / 2:f}"  # type: ignore[arg-type]
        with suppress(DerivationError):
            line = old.reader.line(old.text[: found.start()] + moved + old.text[found.end() :])
            claim = alike(old.expr, old.reader.sides(line)[0])
            if change := decide(claim, Facts([], claim)).counterexample:
                total += (change.left - change.right).applyfunc(abs)
    return total


def is_rounded(true: Matrix, shown: Matrix, typed: str) -> bool:
    """Or cut short. A 0 shows no digit of what it stands for."""
    return all(
        a == b or (b != 0 and (abs(a - b) <= unit / 2 or 0 < (a - b) * sign(b) < unit))
        for a, b, unit in zip(true, shown, last_places(shown, typed), strict=True)
    )


def beyond_rounding(old: Reading, new: Reading, found: Counterexample) -> Matrix:
    """The gap between the sides, in those entries where neither's decimals can explain it."""
    gap = found.left - found.right
    if (carried := carried_error(old, gap)) is None:
        return gap * 0
    bound = 2 * carried + last_places(found.right, new.text) * int("." in old.text + new.text)
    return Matrix(*gap.shape, lambda i, j: gap[i, j] if abs(gap[i, j]) >= bound[i, j] else 0)
