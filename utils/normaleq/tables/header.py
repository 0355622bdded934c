"""Find the names: the row above the data that gives the most columns a word."""

import re
from itertools import pairwise, zip_longest

from .cells import COMMENT, RULE, Grid, Pattern, Row, filled, has_value, is_prose, kind, reach
from .notes import Choices, Notes, quote
from .numerals import UNIT, number

LONGEST_PREAMBLE = 1000
YEAR = re.compile(r"\s*(1[89]|20)\d\d\s*")


def find_header(grid: Grid, pattern: Pattern, header: int | None, notes: Notes) -> range:
    """The positions of the rows of names. The data begin where this ends, even if it is empty."""
    if header is not None and not isinstance(header, bool):
        if header not in grid.lines:
            raise ValueError(f"header={header} names a {notes.place} that is empty or not there.")
        return range(at := grid.lines.index(header), at + 1)
    notes = notes if header is None else Notes()
    rows, top = grid.rows, _first_plain_row(grid, pattern)
    found = _best_row_of_words(grid, top, pattern, notes) if pattern.kinds else top
    while found is None and top and _continues_data(rows[top - 1], pattern):
        top -= 1
    labels = _as_labels(rows[top], rows[top + 1 : top + 30], pattern)
    if labels == "sure" and (found is None or len(filled(rows[found])) < pattern.size - 1):
        found = top
    at = top if found is None else found
    place = f"{notes.at([grid.lines[at]])}, {quote(' '.join(rows[at]))},"
    if header is False or (found is None and not header):
        choices: Choices = {f"read {place} as names": {"header": True}}
        is_close = labels == "perhaps" or pattern.match(rows[at]).strays > 0
        if at and not grid.follows_gap(at) and rows[at - 1][1:] and not _is_remark(rows[at - 1]):
            is_close = True
            choices[f"read the {notes.place} above it"] = {"keep_lines": [grid.lines[at - 1]]}
        notes.add("Found no names, so the columns are numbered from 0.", choices, warn=is_close)
        return range(at, at)
    if pattern.match(rows[at]).values or (pattern.kinds and is_prose(rows[at])):
        is_close = at != top or (len(rows[at]) < 3 and kind(rows[at][0]) == "number")
        finding = f"Took {place} for the names, although it may be data or a title."
        notes.add(finding, {"number the columns": {"header": False}}, warn=is_close)
    for upper in (at, at - 1) if pattern.kinds and grid.separator != " " else ():
        if _name_together(grid, upper, at):
            finding = f"Made the names from {notes.at(grid.lines[upper : upper + 2])}."
            notes.add(finding, {f"use one {notes.place}": {"header": grid.lines[at]}})
            return range(upper, upper + 2)
    return range(at, at + 1)


def is_units(row: Row) -> bool:
    """Such as "cm kg", "(dollars) [%]" or a format's "4s 10d"."""
    words = [cell for cell in filled(row) if kind(cell) != "marker"]
    units = sum(bool(UNIT.fullmatch(word) or re.fullmatch(r"\d+[a-z]", word)) for word in words)
    return set(filled(row)) == {"-"} or (2 * units > len(words) and not has_value(row))


def _first_plain_row(grid: Grid, pattern: Pattern) -> int:
    rows = grid.rows[:LONGEST_PREAMBLE]
    plain = [i for i, row in enumerate(rows) if pattern.is_plain_data(row)]
    wide = [i for i, row in enumerate(rows) if pattern.is_wide(row) and not pattern.is_comment(row)]
    if not plain or plain[0] - 1 in wide:
        return (plain or wide or [0])[0]
    # A few lines such as "Station,42" may come before the real names.
    for i in (i for i in wide[:30] if plain[0] < i < plain[-1] and not has_value(rows[i])):
        before = [rows[k] for k in plain if k < i]
        is_apart = grid.follows_gap(i) and 2 * len(before) <= len(plain)
        is_dated = len(before) == 1 and any(map(YEAR.fullmatch, before[0]))
        if is_apart or is_dated or all(len(filled(row)) < pattern.size for row in before):
            return next(k for k in plain if k > i)
    return plain[0]


def _best_row_of_words(grid: Grid, top: int, pattern: Pattern, notes: Notes) -> int | None:
    rows, scores = grid.rows, {}
    for i in reversed(range(top)):
        if (score := _naming(rows[i], rows[top : top + 3], pattern)) > 0:
            scores[i] = score
        if scores and (i not in scores or grid.follows_gap(i)):
            break
    lower, *uppers = [i for i in scores if scores[i] == max(scores.values())] or [-1]
    if not uppers or _name_together(grid, uppers[0], lower):
        return lower if scores else None
    is_title = len(" ".join(rows[uppers[0]]).split()) > len(" ".join(rows[lower]).split())
    has_one_stray = len(pattern.kinds) == 1 and grid.separator != " "
    is_unit = is_units(rows[lower])
    may_be_name = re.fullmatch(r"\w|\w{4,}", rows[lower][0])  # such as t or year, but not kg
    if is_unit and not (is_title and may_be_name):
        return uppers[0]
    if has_one_stray and (pattern.size > 1 or not is_title):
        return uppers[0 if pattern.size == 1 else -1]
    finding = f"Took {notes.at([grid.lines[lower]])} for the names."
    choices = {f"use the {notes.place} above": {"header": grid.lines[uppers[0]]}}
    notes.add(finding, choices, warn=is_unit or not is_title)
    return lower


def _naming(row: Row, below: list[Row], pattern: Pattern) -> float:
    """A point for each word, up to one a column. Units, numbers and spare words count against."""
    values, markers, strays = pattern.match(row)
    has_sign = row[0] in ("#", "%", "//") and len(row) > pattern.length
    words = sum(kind(cell) == "text" for cell in row) - has_sign
    if _is_remark(row):  # NumPy writes the names in a comment, and some people a space after each.
        fits = pattern.size <= words <= pattern.length and not has_value(row)
        return 0.1 * (fits and ":" not in row[0] and (pattern.size > 1 or len(row[0].split()) < 3))
    is_r = len(row) == 1 and [(r[0], len(r)) for r in below] == [(k, 2) for k in "123"]
    is_data = values + markers > strays
    if is_data or not (pattern.is_wide(row) or is_r) or RULE.fullmatch("".join(row)):
        return 0
    spare = max(0, reach(row) - pattern.length)
    return min(words, pattern.size) - 0.5 * spare - 0.25 * (values + (is_units(row) and words > 1))


def _is_remark(row: Row) -> bool:
    is_name = row[0][:1] == "%" or (row[0].strip() == "#" and len(row) > 1)
    return is_prose(row) or bool(COMMENT.match(row[0]) and not is_name)


def _continues_data(row: Row, pattern: Pattern) -> bool:
    values, markers, strays = pattern.match(row)
    is_title = _is_remark(row) or pattern.is_comment(row) or len(row) == 1 < pattern.size
    is_sentence = len(filled(row)) > 2 * pattern.length and strays > 0
    return values + markers > 0 and values >= strays and not (is_title or is_sentence)


def _name_together(grid: Grid, upper: int, at: int) -> bool:
    """Whether a neighbour groups the names, or fills their gaps, as merged cells do."""
    if not 0 <= upper < len(grid.rows) - 2 or grid.follows_gap(upper + 1):
        return False
    names, other = grid.rows[at], grid.rows[2 * upper + 1 - at]
    if len(filled(other)) < 2 or has_value(other) or is_units(other) or _is_remark(other):
        return False
    pairs = [(a.strip(), b.strip()) for a, b in zip_longest(names, other, fillvalue="")]
    has_repeats = upper < at and len(set(filled(names))) < len(filled(names))
    return other != names and (has_repeats or any(b and a in ("", b) for a, b in pairs))


def _as_labels(row: Row, below: list[Row], pattern: Pattern) -> str:
    """Whether the values label columns, as years and wavelengths do: "sure", "perhaps" or ""."""
    columns = [j for j in pattern.kinds if has_value(row[j : j + 1])]
    under = [[other[j] for j in columns] for other in below if len(other) > max(columns, default=0)]
    cells, beneath = [row[j] for j in columns], [cell for cells in under for cell in cells]

    def is_alone(spelling: str) -> bool:
        here, there = ([bool(re.fullmatch(spelling, c)) for c in some] for some in (cells, beneath))
        return all(here) and 3 * sum(there) < len(there)

    if beneath and all(kind(cell) == "date" for cell in cells):
        return "" if "date" in map(kind, beneath) else "sure"
    if not beneath or not _is_ordered(cells):
        return ""
    is_even = len(_steps(cells)) == 1 and (len(_steps(under[0])) > 1 or not row[0].strip())
    has_corner = kind(row[0]) != "number"
    if is_alone(YEAR.pattern) and (len(cells) + has_corner > 2 or is_alone(r"\s*\d{3,4}\s*")):
        return "sure"
    if is_even and (len(cells) > 5 or not row[0].strip() or (has_corner and is_alone(r"\d+"))):
        return "sure"
    stands_out = is_even or is_alone(r"\d+") or 2 * sum(map(_is_ordered, under)) < len(under)
    return "perhaps" if len(cells) + (has_corner or is_even) > 3 and stands_out else ""


def _steps(cells: list[str]) -> set[float]:
    return {b - a for a, b in pairwise(number(cell) or 0.0 for cell in cells)}


def _is_ordered(cells: list[str]) -> bool:
    return min(_steps(cells), default=1) > 0 or max(_steps(cells)) < 0
