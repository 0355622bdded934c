"""The ways in which people write that a value is missing."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..inputs import Array
from .numerals import CURRENCY, MINUS, number

# These mean "missing" in any column. The others may be categories, so only among numbers or dates.
ALWAYS = {"na", "n/a", "n.a.", "#n/a", "#nv", "<na>", "nan", "null", "\\n", "?"}
AMONG_VALUES = {"none", "nil", "missing", "unknown", "nd", "n.d.", "n/d", "nat", "-nan", ":", "*"}
ASKED_FOR = "\ue000"  # stands in a cell that the `missing` option names
MARKERS = {*ALWAYS, *AMONG_VALUES, ASKED_FOR}
PLACEHOLDER = re.compile(rf"(?:{CURRENCY})?\s*[{MINUS}—.…]{{1,3}}\s*(?:{CURRENCY})?")
NINES = re.compile(r"-?99+(\.9+)?|-9\.9+")

# A code is negative or all nines, which tells "missing: -99" from "12 missing values".
_CODE = r"(?<![\w.,])([-−]\d+(?:[.,]\d+)?|9{2,}(?:[.,][09]+)?)(?!\w)"
_MISSING = r"(?:missing|no[ _-]?data|fill[ _]?value|not (?:available|measured)|\b(?:n/?a|nan)\b)"
_LINK = (
    r"(?:[\s:=_\"']|values?|data|are|is|as|by|with|for|to|an?|the|set|flag|given|shown|written"
    r"|(?:cod|denot|indicat)e[ds]?|(?:mark|mean|represent|flagg|record)(?:s|ed)?){1,20}"
)
DECLARATION = re.compile(rf"(?i){_MISSING}{_LINK}{_CODE}|{_CODE}{_LINK}{_MISSING}")


def is_marker(cell: str) -> bool:
    word = cell.strip()
    return word.lower() in MARKERS or bool(PLACEHOLDER.fullmatch(word))


def declared_codes(remarks: Iterable[str]) -> set[float]:
    """The numbers that titles and footers name as missing, as in "Missing: -999"."""
    codes = ("".join(found) for text in remarks for found in DECLARATION.findall(text))
    return {value for code in codes if (value := number(code.replace(",", "."))) is not None}


def possible_codes(column: Array) -> list[float]:
    """Values that lie far outside the rest, and are repeated or are all nines."""
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    found: list[float] = []
    for side in (1, -1):
        ordered, repeats = values[::side], counts[::side]
        for k in range(1, min(4, len(values))):  # A survey may have a few codes: -7, -8 and -9.
            is_nines = NINES.fullmatch(f"{ordered[k - 1]:.15g}")
            if repeats[k - 1] < 2 and not is_nines:
                break
            if _is_far(ordered[:k], ordered[k:], repeats[k:]) and (is_nines or 2 * k < len(values)):
                found += [int(code) if code % 1 == 0 else code for code in ordered[:k].tolist()]
                break
    return found


@np.errstate(all="ignore")
def _is_far(codes: Array, rest: Array, repeats: Any) -> bool:
    """Beside the spread of the rest, and their steps. Several codes must be further still."""
    gap, spread = abs(rest[0] - codes[-1]) / len(codes), np.repeat(rest, repeats).std()
    step = np.median(np.abs(np.diff(rest))) if len(rest) > 1 else 3
    return bool(gap > 3 * step and gap > spread * (0.25 if codes[-1] < 0 <= rest.min() else 3))


def is_name_among(marker: str, others: Iterable[str]) -> bool:
    """Whether this is Namibia's NA among country codes, sodium's Na, or a person called Nan."""
    if marker == "NA":
        return all(re.fullmatch("[A-Z]{2}", other) for other in others)
    return marker in ("Na", "Nan", "Null")
