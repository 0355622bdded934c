"""Turn each column into numbers, dates or text, and report every cell that was lost."""

import re
from collections import Counter
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..english import count, listing
from ..inputs import Array
from . import dates, doubts
from .extent import Extent
from .missing import ALWAYS, ASKED_FOR, declared_codes, is_name_among, possible_codes
from .notes import quote
from .numerals import Cells, number
from .options import Name
from .shapes import Column, Mask
from .tidying import tidied

CODE_NAME = re.compile(r"(?i)(\b|_)(id|code|zip|fips)(\b|_)")
MOST_CATEGORIES = 200


class Columns:
    """What one column shows, such as a decimal comma, is evidence for the others."""

    def __init__(self, cells: dict[Name, Cells], extent: Extent) -> None:
        self.options, self.separator = extent.options, extent.grid.separator
        self.options.require_known(list(cells))
        lines, missing = [extent.grid.lines[i] for i in extent.kept], self.options.missing
        columns = (Column(name, cells[name], lines, extent.notes) for name in cells)
        self.all = [tidied(column, self.options) for column in columns]
        given = [number(m) if isinstance(m, str) else m for m in missing or []]
        self.codes = [*declared_codes(extent.remarks)] if missing is None else given
        self.marks = sum(map(doubts.marks_shown, self.all), Counter[str]())
        self.markers = {m.strip() for c in self.all if _holds(c) == "numbers" for m in c.markers}

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({column.name: self._read(column) for column in self.all})

    def _read(self, column: Column) -> pd.Series:
        if column.name in self.options.text_columns:
            return _as_words(column)
        read = {"numbers": self._numbers, "dates": self._dates}.get(_holds(column), self._words)
        return read(column)

    def _numbers(self, column: Column) -> pd.Series:
        given = self.options.decimal_in(column.name)
        mark = given or doubts.decimal_mark(column, self.marks, self.separator)
        forms = {s: form for s, form in column.numerals.items() if not given or mark in form.marks}
        values = np.full(len(column.cells), np.nan)
        for shape, positions in column.groups(forms):
            values[positions] = forms[shape].values(column.cells[positions], mark)
        _report_gaps(column, np.isnan(values), "a number")
        _report_style(column, mark)
        self._blank_codes(column, values)
        if np.isinf(values).any():
            column.note(f" is infinite at {column.examples(np.isinf(values))}", warn=True)
        exact = np.all(abs(values) < 2**53) and not np.signbit(values[values == 0]).any()
        whole = exact and all(form.is_whole(mark) for form in forms.values())
        return pd.Series(values.astype(np.int64) if whole else values)

    def _blank_codes(self, column: Column, values: Array) -> None:
        is_declared = self.options.missing is None
        if (coded := np.isin(values, np.array(self.codes, dtype=float))).any():
            values[coded] = np.nan
            why = ", which the file declares missing" * is_declared
            finding = f": blanked {count(coded.sum(), 'cell')} of {column.examples(coded)}{why}"
            column.note(finding, "keep every number", is_declared, missing=[])
        if self.options.missing != [] and (codes := possible_codes(values)):
            shown = column.examples(np.isin(values, codes))
            finding = f": kept {shown}, but it is far from the rest, and may be a code for missing"
            known = self.codes if is_declared else self.options.missing or []
            column.note(finding, "make it missing", True, missing=[*known, *codes])

    def _dates(self, column: Column) -> pd.Series:
        day_first, texts = self.options.day_first, np.full(len(column.cells), None)
        day_first = doubts.day_first(column, self.all) if day_first is None else day_first
        for shape, positions in column.groups(column.dates):
            cells, pattern = column.cells[positions], column.dates[shape].re
            matches = () if dates.ISO.fullmatch(shape) else map(pattern.fullmatch, set(cells))
            iso = {match.string: dates.as_iso(match, day_first) for match in matches if match}
            texts[positions] = [iso[cell] for cell in cells] if iso else cells
        zoned = any(match["zone"] for match in column.dates.values())
        values = pd.to_datetime(pd.Series(texts), format="ISO8601", errors="coerce", utc=zoned)
        if 2 * values.count() < column.where(column.dates).sum():  # such as seasons: 2019-20
            column.note(" stays text: most of it is not in the calendar")
            return self._words(column)
        order = f" with the {'day' if day_first else 'month'} first"
        has_order = any("first" in match.re.groupindex for match in column.dates.values())
        column.note(f": read dates{order * has_order}{', converted to UTC' * zoned}")
        if any(len(match["year"]) == 2 for match in column.dates.values()):
            column.note(": put two-digit years in 1969 to 2068", warn=True)
        _report_gaps(column, values.isna().to_numpy(), "a date")
        return values

    def _words(self, column: Column) -> pd.Series:
        """Here a marker such as NA may be a word like any other."""
        values, missing = _as_words(column), self.options.missing
        if is_codes := _holds(column) == "codes":
            column.note(" stays text: as numbers, it would lose leading zeros or last digits")
        elif column.numerals:
            like = column.examples(column.where(column.words))
            finding = f" has numbers but stays text, since most of it is like {like}"
            column.note(finding, warn=column.share(column.numerals) > 1 / 3)
        words = list(values[~column.where(column.markers)].dropna().unique())
        _point_out_twins(column, words if len(words) <= MOST_CATEGORIES else [])
        for marker in sorted({shape.strip() for shape in column.markers} - {ASKED_FOR}):
            is_usual = (is_codes or marker.lower() in ALWAYS) and not is_name_among(marker, words)
            if is_usual and missing is None:
                values[cells := values == marker] = None
                finding = f": read {quote(marker)} as missing in {count(cells.sum(), 'cell')}"
                column.note(finding, "keep it as text", marker not in self.markers, missing=[])
            elif missing != []:
                finding, more = f": kept {quote(marker)} as text", [*(missing or []), marker]
                column.note(finding, "make it missing", is_usual, missing=more)
        return values


def _holds(column: Column) -> str:
    """What at least half of the cells are, not counting missing ones."""
    if column.share(column.dates) >= 0.5:
        return "dates"
    is_empty = not column.words and "none" not in {s.strip().lower() for s in column.markers}
    if column.share(column.numerals) < 0.5 and not is_empty:
        return "text"
    # Codes would lose something as numbers. Two digits, as in 08, are more often a month.
    shortest, runs = 3 - bool(CODE_NAME.search(str(column.name))), map(str.strip, column.numerals)
    long = column.cells[column.where(s for s in column.numerals if len(s.strip()) > 15)]
    if not all(shape.strip().isdigit() for shape in column.numerals):
        return "numbers"
    loses = any(run[0] == "0" and len(run) >= shortest for run in runs)
    return "codes" if loses or any(float(cell) >= 2**53 for cell in long) else "numbers"


def _as_words(column: Column) -> pd.Series:
    """Words that look the same should compare equal."""
    plain = (c if c.isascii() else normalize("NFC", c).replace("\u00a0", " ") for c in column.cells)
    return pd.Series([word.strip().strip(ASKED_FOR) or None for word in plain], dtype="str")


def _point_out_twins(column: Column, words: list[str]) -> None:
    """A category typed in two ways would become two features."""
    seen: dict[str, str] = {}
    for word in words:
        twin = seen.setdefault(normalize("NFKC", word).casefold().rstrip("."), word)
        if twin != word and len(word) > 1:
            both = f"{quote(twin)} and {quote(word)}"
            return column.note(f" has both {both}. If they are one, spell them alike", warn=True)


def _report_gaps(column: Column, gaps: Mask, expected: str) -> None:
    if (blank := column.where(column.blanks)).any():
        column.note(f" has {count(blank.sum(), 'empty cell')}")
    if (marked := column.where(column.markers - {ASKED_FOR})).any():
        cells = count(marked.sum(), "cell")
        column.note(f" has {cells} marked as missing: {column.examples(marked)}")
    if (stray := gaps & ~column.where(column.blanks | column.markers)).any():
        loss = f"{count(stray.sum(), 'cell')} could not be read as {expected} and became missing"
        column.note(f": {loss}: {column.examples(stray)}", warn=True)


def _report_style(column: Column, mark: str) -> None:
    units = {form.unit for form in column.numerals.values()}
    has_commas = mark == "," and any("," in form.digits for form in column.numerals.values())
    found = ["decimal commas"] * has_commas
    found += ["brackets for negatives"] * any("(" in shape for shape in column.numerals)
    found += ["percentages as fractions (5% is 0.05)"] * ("%" in units)
    found += [f"amounts in {unit}" for unit in sorted(units - {"", "%"})]
    is_mixed = len(units - {""}) > 1 or units == {"", "%"}
    if found:
        caution = ". Its cells are not all in one unit" * is_mixed
        column.note(f": read {listing(found)}{caution}", warn=is_mixed)
