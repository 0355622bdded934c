"""Line the rows up into columns, and give each column a name of its own."""

from unicodedata import normalize

import numpy as np

from .cells import Grid, Row, extent, kind
from .notes import Notes, count, listing, quote
from .numerals import Cells
from .profile import Profile

Name = str | int
MOST_CELLS = 100_000_000


def named_columns(
    body: Grid, header: Row | None, profile: Profile, notes: Notes
) -> dict[Name, Cells]:
    width = max(map(len, body.rows))
    if body.separator is not None:
        width = min(width, max(profile.length, len(header or ())))
        _report_ragged(body, width, profile, notes)
    width = max(width, extent(header or ()))
    if width * len(body.rows) > MOST_CELLS:
        raise ValueError(f"The table has more than {MOST_CELLS:,} cells. Save a part of it.")
    padded = [row if len(row) == width else (row + ("",) * width)[:width] for row in body.rows]
    columns = list(np.array(padded, dtype=object).T)
    used = [any(map(str.strip, column)) for column in columns]

    names = [normalize("NFC", " ".join(cell.split())) for cell in header or ()]
    if names and body.separator is not None:
        if len(names) == width - 1 and used[-1] and _are_row_names(columns[0]):
            names.insert(0, "")
            split = all(cell.isdigit() for column in columns[-2:] for cell in column[:100])
            notes.add(
                "There is one name too few, so the first column is taken for row names. That is "
                "wrong if a separator inside a number, as in 1,200, has split a column in two.",
                warn=split and body.separator == "," and not columns[0][0].isdigit(),
            )
        if any(used[len(names) :]) or _overflows(body, names):
            notes.add(
                f"Found {count(extent(tuple(names)), 'name')} for {count(sum(used), 'column')}. "
                "Check that each name is above its own column.",
                warn=True,
            )
    names += [""] * (width - len(names))
    kept = [j for j in range(width) if used[j] or names[j]]
    if len(kept) < width:
        notes.add(f"Skipped {count(width - len(kept), 'empty column')} with no name.")
    if header is None:
        return {position: columns[j] for position, j in enumerate(kept)}
    unique = _unique([names[j] for j in kept], _are_row_names(columns[kept[0]]), notes)
    return {name: columns[j] for name, j in zip(unique, kept, strict=True)}


def _overflows(body: Grid, names: list[str]) -> bool:
    """Whether names with spaces in them were split, in a table separated by spaces."""
    return body.separator == " " and len(names) > max(map(len, body.rows))


def _are_row_names(column: Cells) -> bool:
    sample = column[:1000]
    plain = all(cell.removesuffix(".0").isdigit() or kind(cell) == "text" for cell in sample)
    return plain and len(set(sample)) == len(sample)


def _report_ragged(body: Grid, width: int, profile: Profile, notes: Notes) -> None:
    odd = [pair for pair in zip(body.rows, body.lines, strict=True) if len(pair[0]) != width]
    expected = min(width, profile.length, max(map(extent, body.rows[:1000])))
    if short := [line for row, line in odd if len(row) < expected]:
        notes.add(
            f"Found too few cells on {notes.at(short)}, and left the last columns missing there.",
            warn=True,
        )
    if long := [line for row, line in odd if extent(row) > width]:
        notes.add(f"Skipped the text beyond the last column on {notes.at(long)}.", warn=True)


def _unique(names: list[str], has_row_names: bool, notes: Notes) -> list[str]:
    unique: dict[str, None] = {}
    given, changes = set(names), []
    for position, name in enumerate(names, 1):
        stem = name or ("row" if position == 1 and has_row_names else f"column {position}")
        new, copy = stem, 1
        while new in unique or (new != name and new in given):
            copy += 1
            new = f"{stem} ({copy})"
        unique[new] = None
        if new != name:
            changes.append(quote(new))
    if changes:
        notes.add(f"Where a name was empty or repeated, used {listing(changes)}.")
    return list(unique)
