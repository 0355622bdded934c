"""Find where the table starts, and which row holds its names."""

import re
from dataclasses import dataclass
from itertools import pairwise

from . import dates
from .cells import Grid, Row, filled, kind, wording
from .notes import Notes, quote
from .numerals import number
from .profile import COMMENT, RULE, Profile, reads_as_prose

UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-–%‰°$€£]|°\s?[CFK]|deg\s?[CF]?|units?:?|USD|EUR|GBP|ppm|ppb|mph|mpg|rpm|hp"
    r"|(sq\.? ?)?(ft|feet|in|mi)|lbs?|oz|sec|min|hrs?|yrs?|ha|psi|atm|dB|k?cal|mmHg"
    r"|(year|month|week|day|hour|minute|second|dollar|euro|metre|meter|gram|count)s?|percent"
    r"|[kcmµμnMG]?(m|g|s|l|L|t|h|N|J|W|Wh|V|A|K|C|F|Pa|Hz|mol|bar)\^?[23²³]?([/·*].{1,8})?"
)
LONGEST_PREAMBLE = 1000


@dataclass(frozen=True)
class Start:
    """Positions in the grid's rows."""

    header: int | None
    data: int


def find_start(grid: Grid, profile: Profile, header: bool | int | None, notes: Notes) -> Start:
    rows = grid.rows[:LONGEST_PREAMBLE]
    if not isinstance(header, bool) and header is not None:
        if header not in grid.lines:
            raise ValueError(f"header={header} names a {notes.place} that is empty or not there.")
        position = grid.lines.index(header)
        return Start(position, position + 1)

    top = _top_of_data(grid, profile)
    above = _names_above(grid, top, profile, notes if header is None else Notes())
    if header is False:
        return Start(None, top if above is None else above)
    if above is not None:
        return Start(above, above + 1)
    if header or not profile.value_columns:
        return Start(top, top + 1)
    if top and _is_commented_header(rows[top - 1], profile):
        return Start(top - 1, top)

    # No row of words stands above the data, but the names may be numbers.
    row, place = rows[top], notes.at([grid.lines[top]])
    below = [other for other in rows[top + 1 : top + 30] if not profile.is_comment(other)]
    tally = profile.tally(row)
    labels = _are_labels(row, below, profile)
    if below and (labels or tally["text"] >= max(tally["value"], 1)):
        notes.add(
            f"Took {place}, {quote(wording(row))}, for the names, although it holds numbers or "
            "dates. If it is data, pass header=False.",
            warn=not (labels and (tally["text"] or tally["value"] > 2)),
        )
        return Start(top, top + 1)
    notes.add(
        f"Found no names, so the columns are numbered from 0. If {place} holds names, "
        "pass header=True.",
        warn=tally["text"] > 0,
    )
    return Start(None, top)


def is_units(row: Row, profile: Profile) -> bool:
    cells = [cell for cell in filled(row) if kind(cell) != "marker"]
    tally = profile.tally(row)
    units = sum(bool(UNIT.fullmatch(cell)) for cell in cells)
    return tally["text"] > 0 and not tally["value"] and 2 * units >= len(cells)


def uncommented(row: Row, separator: str | None) -> Row:
    """The names in a row such as "# x y", which NumPy and gnuplot write."""
    first = row[0].strip().lstrip("#%/").strip()
    if first and re.match(r"\s*(#\s|#\w|//)", row[0]) and not first.startswith("of "):
        return (first, *row[1:])
    return row[1:] if separator == " " and row[0] in ("#", "%", "//") else row


def _top_of_data(grid: Grid, profile: Profile) -> int:
    rows = grid.rows[:LONGEST_PREAMBLE]
    usable = [i for i, row in enumerate(rows) if not profile.is_comment(row)] or [0]
    plain = [i for i in usable if profile.is_plain_data(rows[i])]
    if not plain:
        return next((i for i in usable if profile.could_be_names(rows[i])), usable[0])
    top = plain[0]

    # A few lines such as "Station,42" may come before the real names.
    for i in (i for i in usable[:30] if top < i < plain[-1]):
        tally = profile.tally(rows[i])
        before = [rows[k] for k in plain if k < i]
        set_apart = grid.lines[i] > grid.lines[i - 1] + 1 and 2 * len(before) <= len(plain)
        wider = all(len(filled(row)) < min(len(filled(rows[i])), profile.size) for row in before)
        headed = any(profile.could_be_names(rows[k]) for k in usable if k == top - 1)
        if tally["text"] == len(profile.value_columns) and (wider or set_apart) and not headed:
            top = next(k for k in plain if k > i)
            break

    # The first rows of data may have gaps or stray text.
    for i in reversed([i for i in usable if i < top]):
        tally = profile.tally(rows[i])
        lone = len(filled(rows[i])) == 1 < profile.size and len(rows[i]) < profile.length
        is_title = reads_as_prose(rows[i]) or filled(rows[i])[0].endswith(":")
        is_title |= grid.separator == " " and len(rows[i]) != profile.length
        if not (tally["value"] or tally["marker"]) or (tally["text"] and is_title):
            break
        if tally["text"] > tally["value"] or (lone and not i):
            break
        top = i
    return top


def _names_above(grid: Grid, top: int, profile: Profile, notes: Notes) -> int | None:
    """The row of names among those above the data."""
    rows = grid.rows
    candidates = [
        i
        for i in range(top)
        if profile.could_be_names(rows[i]) and not _is_remark(rows[i], profile, grid.separator)
    ]
    if not candidates:
        return top - 1 if top and _lacks_corner(grid, top, profile) else None
    chosen = candidates.pop()
    if reads_as_prose(rows[chosen]) and len(rows[chosen]) != profile.length:
        return None
    while candidates and grid.lines[candidates[-1]] == grid.lines[chosen] - 1:
        upper, lower = rows[candidates[-1]], rows[chosen]
        tally = profile.tally(lower)
        if len(filled(upper)) < len(filled(lower)) or len(upper) > len(lower):
            break
        if reads_as_prose(upper) and not reads_as_prose(lower):
            break
        wordier = len(wording(upper).split()) > len(wording(lower).split())
        may_be_data = tally["text"] < 2 and (profile.size > 1 or not wordier)
        if profile.tally(upper)["value"] or not (is_units(lower, profile) or may_be_data):
            notes.add(
                f"Took {notes.at([grid.lines[chosen]])} for the names. If they are on the "
                f"{notes.place} above, pass header={grid.lines[candidates[-1]]}.",
                warn=not wordier,
            )
            break
        chosen = candidates.pop()
    if len(filled(rows[top])) > 1 and _are_labels(rows[top], rows[top + 1 : top + 30], profile):
        # Years below a title, or below a row that groups them.
        if len(filled(rows[chosen])) < len(filled(rows[top])) - 1:
            return None
    return chosen


def _is_remark(row: Row, profile: Profile, separator: str | None) -> bool:
    if filled(row)[0].endswith(":") and not all(cell.endswith(":") for cell in filled(row)):
        return True
    if separator == " " and len(row) > 2 * profile.length:
        return True
    is_number_sign = row[0].strip() == "#" and separator != " "
    return bool(COMMENT.match(row[0])) and not is_number_sign and row[0][0] != "%"


def _lacks_corner(grid: Grid, top: int, profile: Profile) -> bool:
    """Whether one name stands above R's row numbers and a single column."""
    numbers = [row[0] for row in grid.rows[top : top + 3]]
    row = grid.rows[top - 1]
    is_word = len(row) == 1 and len(row[0].split()) == 1 and not RULE.fullmatch(row[0])
    return is_word and profile.length == 2 and numbers == ["1", "2", "3"]


def _is_commented_header(row: Row, profile: Profile) -> bool:
    if not COMMENT.match(row[0]):
        return False
    names = filled(row[1:] if not row[0].strip("#%/ ") else row)
    return profile.size <= len(names) <= profile.length and "value" not in map(kind, names)


def _are_labels(row: Row, below: list[Row], profile: Profile) -> bool:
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
    if all(re.fullmatch(r"\s*(1[89]|20)\d\d\s*", row[j]) for j in columns):
        ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
        alike = any(re.fullmatch(r"\s*\d{3,4}\s*", cell) for cell in under)
        return ordered and (even or not alike or profile.tally(row)["text"] > 0)
    pandas_default = not row[0].strip() and numbers == list(range(len(row) - 1))
    counts_rows = [other[0] for other in below[:2]] == ["0", "1"]
    return (pandas_default and counts_rows) or (even and len(numbers) >= 6)
