"""The ways in which people write that a value is missing."""

import re
from collections.abc import Iterable

from .numerals import CURRENCY, MINUS, number

# These mean "missing" in any column. The others may be categories, so only among numbers or dates.
ALWAYS = {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", "?"}
AMONG_VALUES = {"none", "nil", "missing", "unknown", "nd", "n.d.", "n/d", "nat", "-nan", ":", "*"}
PLACEHOLDER = re.compile(rf"(?:{CURRENCY})?\s*[{MINUS}—.…]{{1,3}}")
DECLARATION = re.compile(r"(?i)missing|no[ _-]?data|fill[ _]?value|not available|\b(n/?a|nan)\b")
# A code is negative or all nines, which tells "missing: -99" from "12 missing values".
CODE = re.compile(r"(?<![\w.,])(?:[-−]\d+(?:[.,]\d+)?|9{2,}(?:[.,][09]+)?)(?!\w)")
USUAL_CODES = (-99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0)


def is_marker(cell: str) -> bool:
    word = cell.strip().lower()
    return word in ALWAYS or word in AMONG_VALUES or bool(PLACEHOLDER.fullmatch(word))


def declared_codes(remarks: Iterable[str]) -> set[float]:
    """The numbers that titles and footers name as missing, as in "Missing: -999"."""
    codes = (code for text in remarks if DECLARATION.search(text) for code in CODE.findall(text))
    return {value for code in codes if (value := number(code.replace(",", "."))) is not None}


def is_name_among(marker: str, others: Iterable[str]) -> bool:
    """Whether this is Namibia's NA among country codes, sodium's Na, or a person called Nan."""
    if marker == "NA":
        return all(re.fullmatch("[A-Z]{2}", other) for other in others)
    return marker in ("Na", "Nan", "Null")
