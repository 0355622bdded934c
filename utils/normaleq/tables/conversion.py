"""Turn each column into numbers, dates or text, and report every cell that was lost."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import dates
from .column import Column, Mask
from .doubts import Conventions
from .missing import USUAL_CODES, declared_codes
from .notes import count, listing
from .numerals import number
from .words import as_words


class Converter:
    def __init__(self, conventions: Conventions, remarks: list[str]) -> None:
        self.conventions = conventions
        self.options, self.notes = conventions.options, conventions.notes
        self.codes = declared_codes(remarks)
        if self.options.missing is not None:
            given = (number(m) if isinstance(m, str) else m for m in self.options.missing)
            self.codes = {float(code) for code in given if code is not None}
        self.markers_among_numbers = {
            marker.strip()
            for column in conventions.columns
            if column.holds == "numbers"
            for marker in column.markers
        }

    def convert(self, column: Column) -> pd.Series:
        if column.chosen_markers.any():
            self._report(column, column.chosen_markers, "marked as missing")
        if column.holds == "numbers":
            return self._numbers(column)
        if column.holds == "dates":
            return self._dates(column)
        return self._text(column)

    def _numbers(self, column: Column) -> pd.Series:
        mark = self.conventions.decimal_mark(column)
        forms = {
            shape: form
            for shape, form in column.numerals.items()
            if mark in form.marks or not self.options.decimal
        }
        values = np.full(len(column.cells), np.nan)
        for shape, positions in column.groups(forms):
            values[positions] = forms[shape].values(column.cells[positions], mark)
        self._report_gaps(column, np.isnan(values), "a number")
        self._report_style(column, mark)
        self._blank_codes(column, values)
        if np.isinf(values).any():
            where = column.examples(np.isinf(values), self.notes)
            self.notes.add(f"{column.title} is infinite at {where}.", warn=True)
        exact = np.all(abs(values) < 2**53) and not np.signbit(values[values == 0]).any()
        whole = exact and all(form.is_whole(mark) for form in forms.values())
        return pd.Series(values.astype(np.int64) if whole else values)

    def _report_style(self, column: Column, mark: str) -> None:
        forms = column.numerals.values()
        units = sorted({form.unit for form in forms})
        other = "," if mark == "." else "."
        features = {
            "decimal commas": mark == "," and any("," in form.digits for form in forms),
            "thousands marks": any(
                form.digits.replace(mark, "").strip("01") and mark in form.marks
                for form in forms
                if not form.digits.isalpha() and (other in form.digits or not form.plain)
            ),
            "brackets for negatives": any("(" in shape for shape in column.numerals),
            "percentages as fractions (5% is 0.05)": "%" in units,
        }
        currencies = [unit for unit in units if unit not in ("", "%")]
        found = [name for name, present in features.items() if present]
        found += [f"amounts in {listing(currencies)}"] if currencies else []
        mixed = len(currencies) > 1 or ("%" in units and len(units) > 1)
        if found:
            caution = " Its cells are not all in one unit." * mixed
            self.notes.add(f"{column.title}: read {listing(found)}.{caution}", warn=mixed)

    def _blank_codes(self, column: Column, values: NDArray[np.float64]) -> None:
        declared = self.options.missing is None
        if (coded := np.isin(values, list(self.codes))).any():
            values[coded] = np.nan
            why = "that the file declares missing" if declared else "marked as missing"
            self._report(column, coded, why, warn=declared)
        suspect = np.isin(values, USUAL_CODES)
        if declared and suspect.any() and not (values[~suspect] < values[suspect].max() / 4).any():
            self.notes.add(
                f"{column.title}: kept {column.examples(suspect, self.notes)} as a number. If it "
                f"means missing, pass missing=[{values[suspect][0]:g}].",
                warn=True,
            )

    def _dates(self, column: Column) -> pd.Series:
        day_first = self.conventions.day_first(column)
        texts = np.full(len(column.cells), None, dtype=object)
        for shape, positions in column.groups(column.dates):
            cells, pattern = column.cells[positions], column.dates[shape].re
            if dates.ISO.fullmatch(shape):
                texts[positions] = cells
                continue
            matches = ((cell, pattern.fullmatch(cell)) for cell in set(cells))
            iso = {cell: dates.as_iso(match, day_first) for cell, match in matches if match}
            texts[positions] = [iso[cell] for cell in cells]
        zoned = any(match["zone"] for match in column.dates.values())
        values = dates.from_iso(texts, zoned)
        if 2 * values.count() < column.size(column.dates):  # Part numbers, or seasons: 2019-20.
            self.notes.add(f"{column.title} stays text: most of it is not in the calendar.")
            return self._text(column)
        self.notes.add(f"{column.title}: read dates{', converted to UTC' * zoned}.")
        if any(len(match["year"]) == 2 for match in column.dates.values()):
            self.notes.add(f"{column.title}: put two-digit years in 1969 to 2068.", warn=True)
        self._report_gaps(column, values.isna().to_numpy(), "a date")
        return values

    def _text(self, column: Column) -> pd.Series:
        return as_words(column, self.markers_among_numbers, self.options, self.notes)

    def _report_gaps(self, column: Column, gaps: Mask, expected: str) -> None:
        blank, marked = column.where(column.blanks), column.where(column.markers)
        if empty := int((blank & ~column.chosen_markers).sum()):
            self.notes.add(f"{column.title} has {count(empty, 'empty cell')}.")
        if marked.any():
            self._report(column, marked, "marked as missing")
        if (stray := gaps & ~blank & ~marked).any():
            self.notes.add(
                f"{column.title}: {count(stray.sum(), 'cell')} could not be read as {expected} "
                f"and became missing: {column.examples(stray, self.notes)}. To keep the column "
                f"as text, pass text_columns=[{column.name!r}].",
                warn=True,
            )

    def _report(self, column: Column, cells: Mask, why: str, *, warn: bool = False) -> None:
        examples = column.examples(cells, self.notes)
        self.notes.add(
            f"{column.title} has {count(cells.sum(), 'cell')} {why}: {examples}.", warn=warn
        )
