"""Columns that stay text, where a marker such as NA may be a word like any other."""

from unicodedata import normalize

import pandas as pd

from .column import Column
from .missing import ALWAYS, is_name_among
from .notes import Notes, count, quote
from .options import Options

MOST_CATEGORIES = 200


def as_words(column: Column, known_markers: set[str], options: Options, notes: Notes) -> pd.Series:
    """`known_markers` are those that the file also uses among numbers."""
    values = pd.Series([_tidy(cell) or None for cell in column.cells], dtype="str")
    values[column.chosen_markers] = None
    if column.name in options.text_columns:
        return values
    _explain_numbers(column, int(values.count()), notes)
    words = list(values[~column.where(column.markers)].dropna().unique())
    _point_out_twins(column, words, notes)
    if options.missing is not None:
        return values

    for marker in sorted({shape.strip() for shape in column.markers}):
        is_marker = marker.lower() in ALWAYS or column.holds == "identifiers"
        if is_marker and not is_name_among(marker, words):
            cells = values == marker
            values[cells] = None
            notes.add(
                f"{column.title}: read {quote(marker)} as missing in "
                f"{count(cells.sum(), 'cell')}. To keep it as text, pass missing=[].",
                warn=marker not in known_markers,
            )
        else:
            notes.add(
                f"{column.title}: kept {quote(marker)} as text. If it means missing, pass "
                f"missing=[{quote(marker)}]."
            )
    return values


def _tidy(cell: str) -> str:
    """Words that look the same should compare equal."""
    return (cell if cell.isascii() else normalize("NFC", cell).replace("\u00a0", " ")).strip()


def _explain_numbers(column: Column, present: int, notes: Notes) -> None:
    if column.holds == "identifiers":
        notes.add(
            f"{column.title} stays text: as numbers, its cells would lose leading zeros or "
            "last digits."
        )
    elif numbers := column.size(column.numerals):
        words = ~column.where({*column.numerals, *column.blanks, *column.markers})
        notes.add(
            f"{column.title} has {count(numbers, 'number')} but stays text, since most of it "
            f"is like {column.examples(words, notes)}.",
            warn=3 * numbers > present,
        )


def _point_out_twins(column: Column, words: list[str], notes: Notes) -> None:
    """A category typed in two ways would become two features."""
    if len(words) > MOST_CATEGORIES:
        return
    seen: dict[str, str] = {}
    for word in words:
        twin = seen.setdefault(normalize("NFKC", word).casefold().rstrip("."), word)
        if twin != word and len(word) > 1:
            notes.add(
                f"{column.title} has both {quote(twin)} and {quote(word)}, and keeps them apart. "
                "If they are one category, spell them alike.",
                warn=True,
            )
            return
