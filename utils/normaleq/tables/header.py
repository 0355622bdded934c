"""Find where the table starts, and which row holds its names."""

import re
from dataclasses import dataclass

from .cells import Grid, Row, filled, kind, wording
from .labels import YEAR, are_labels, is_units
from .notes import Notes, quote
from .profile import COMMENT, RULE, Profile, reads_as_prose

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
    labels = are_labels(row, below, profile)
    years = sum(bool(YEAR.fullmatch(cell)) for cell in row)
    if below and (labels or tally["text"] >= max(tally["value"], 1)):
        notes.add(
            f"Took {place}, {quote(wording(row))}, for the names, although it holds numbers or "
            "dates. If it is data, pass header=False.",
            warn=not (labels and (tally["text"] or years > 1 or not row[0].strip())),
        )
        return Start(top, top + 1)
    notes.add(
        f"Found no names, so the columns are numbered from 0. If {place} holds names, "
        "pass header=True.",
        warn=tally["text"] > 0 or (top > 0 and _may_belong(grid, top - 1, profile)),
    )
    return Start(None, top)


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
        dated = len(before) == 1 and any(map(YEAR.fullmatch, before[0]))
        dated &= "value" not in map(kind, rows[i]) and profile.could_be_names(rows[i])
        is_preamble = (wider or set_apart or dated) and not headed
        if is_preamble and tally["text"] == len(profile.value_columns):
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
        # One stray word may be in a row of data, unless a title is the likelier thing above it.
        may_be_data = tally["text"] < 2 and grid.separator != " "
        may_be_data &= profile.size > 1 or not wordier
        if profile.tally(upper)["value"] or not (is_units(lower, profile) or may_be_data):
            notes.add(
                f"Took {notes.at([grid.lines[chosen]])} for the names. If they are on the "
                f"{notes.place} above, pass header={grid.lines[candidates[-1]]}.",
                warn=not wordier,
            )
            break
        chosen = candidates.pop()
    # The names may be years, below a title or a row that groups them.
    too_few = len(filled(rows[chosen])) < len(filled(rows[top])) - 1
    if too_few and are_labels(rows[top], rows[top + 1 : top + 30], profile):
        return None
    return chosen


def _is_remark(row: Row, profile: Profile, separator: str | None) -> bool:
    if filled(row)[0].endswith(":") and not all(cell.endswith(":") for cell in filled(row)):
        return True
    if separator == " " and len(row) > 2 * profile.length:
        return True
    is_number_sign = row[0].strip() == "#" and separator != " "
    return bool(COMMENT.match(row[0])) and not is_number_sign and row[0][0] != "%"


def _may_belong(grid: Grid, i: int, profile: Profile) -> bool:
    """Whether a row that is taken for a title could be too few names, or data with gaps."""
    row = grid.rows[i]
    touches = grid.lines[i + 1] == grid.lines[i] + 1
    return touches and len(row) > 1 and not reads_as_prose(row) and not profile.is_comment(row)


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
