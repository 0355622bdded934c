"""Rows near the top that label columns without naming them: units, years, wavelengths."""

import re
from itertools import pairwise

from . import dates
from .cells import Row, filled, kind
from .numerals import number
from .profile import Profile

UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-–%‰°$€£]|°\s?[CFK]|deg\s?[CF]?|units?:?|USD|EUR|GBP|ppm|ppb|mph|mpg|rpm|hp"
    r"|(sq\.? ?)?(ft|feet|in|mi)|lbs?|oz|sec|min|hrs?|yrs?|ha|psi|atm|dB|k?cal|mmHg"
    r"|(year|month|week|day|hour|minute|second|dollar|euro|metre|meter|gram|count)s?|percent"
    r"|[kcmµμnMG]?(m|g|s|l|L|t|h|N|J|W|Wh|V|A|K|C|F|Pa|Hz|mol|bar)\^?[23²³]?([/·*].{1,8})?"
)
YEAR = re.compile(r"\s*(1[89]|20)\d\d\s*")


def is_units(row: Row, profile: Profile) -> bool:
    if set(filled(row)) == {"-"}:
        return True
    cells = [cell for cell in filled(row) if kind(cell) != "marker"]
    tally = profile.tally(row)
    units = sum(bool(UNIT.fullmatch(cell)) for cell in cells)
    return tally["text"] > 0 and not tally["value"] and 2 * units > len(cells)


def are_labels(row: Row, below: list[Row], profile: Profile) -> bool:
    """Whether the row's values label columns, as years, dates or wavelengths do."""
    columns = [j for j in profile.value_columns if j < len(row) and kind(row[j]) == "value"]
    under = [other[j] for other in below for j in columns if j < len(other)]
    if not columns or not under:
        return False
    if all(dates.spelling(row[j]) for j in columns):
        return not any(map(dates.spelling, under))
    numbers = [number(row[j]) or 0.0 for j in columns]
    steps = {b - a for a, b in pairwise(numbers)}
    next_numbers = [number(cell) or 0.0 for cell in under[: len(columns)]]
    even = len(steps) == 1 and 0 not in steps
    even &= len({b - a for a, b in pairwise(next_numbers)}) > 1
    if all(YEAR.fullmatch(row[j]) for j in columns):
        ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
        alike = any(re.fullmatch(r"\s*\d{3,4}\s*", cell) for cell in under)
        return ordered and (even or not alike or profile.tally(row)["text"] > 0)
    whole = all(row[j].strip().isdigit() for j in columns)
    unlike = whole and kind(row[0]) == "text" and 2 * sum(map(str.isdigit, under)) < len(under)
    pandas_default = not row[0].strip() and numbers == list(range(len(row) - 1))
    counts_rows = [other[0] for other in below[:2]] == ["0", "1"]
    return (pandas_default and counts_rows) or (even and len(numbers) >= (3 if unlike else 6))
