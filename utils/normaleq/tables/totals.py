"""Rows that sum the table up, which would be outliers if they were taken for data."""

import re

import numpy as np
import pandas as pd

from .cells import Grid, Row, filled
from .notes import Notes
from .numerals import number
from .profile import Profile

TOTALS = r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|gesamt|insgesamt|somme|suma)"
TOTAL = re.compile(rf"(?i){TOTALS}(\s*[:(].*)?")
# These are also names and categories: Total Energies, Max, South Dakota's SD.
PERHAPS = re.compile(
    rf"(?i){TOTALS} .*|.* {TOTALS}:?|(mean|average|avg|median|mittelwert|moyenne|min(imum)?"
    r"|max(imum)?|count|overall|sd|std\.?( ?dev)?|standard deviation):?"
)


def is_summary(grid: Grid, profile: Profile, first: int, i: int) -> bool:
    """Whether row i sums up the rows from `first` on."""
    label = filled(grid.rows[i])[0]
    if not profile.value_columns or not _is_label(label):
        return False
    above = grid.rows[first:i]
    if any(filled(row)[0] == label for row in above[-200:-1]):
        return False  # A label that recurs is a category.
    among_names = profile.margin not in profile.value_columns
    set_apart = grid.lines[i] > grid.lines[i - 1] + 1
    if TOTAL.fullmatch(label) or not among_names or set_apart:
        return True
    if len(above) > 3 and _is_label(filled(above[-1])[0]):
        return True  # Two such labels in a row are no accident.
    return any(_agrees(grid.rows[i], above, j) for j in profile.value_columns[:3])


def point_out_totals(body: Grid, profile: Profile, notes: Notes) -> None:
    labels = (row[profile.margin : profile.margin + 1] for row in body.rows)
    lines = [
        line
        for label, line in zip(labels, body.lines, strict=True)
        if label and TOTAL.fullmatch(label[0])
    ]
    if lines and profile.value_columns:
        notes.add(f"Kept what may be a total among the data, on {notes.at(lines)}.", warn=True)


def ends_in_sums(table: pd.DataFrame) -> bool:
    """Whether the last row has no label, and only the sums of its columns."""
    if len(table) < 4 or not pd.isna(table.iloc[-1, 0]) or table.iloc[:-1, 0].hasnans:
        return False
    present = table.loc[:, table.iloc[-1].notna()]
    numbers = present.select_dtypes("number").to_numpy(dtype=float)
    if not numbers.size or numbers.shape != present.shape or np.isinf(numbers).any():
        return False
    sums = np.nansum(numbers[:-1], axis=0)
    return bool(sums.any() and np.allclose(sums, numbers[-1], rtol=1e-9, atol=0))


def _is_label(cell: str) -> bool:
    return bool(TOTAL.fullmatch(cell) or PERHAPS.fullmatch(cell))


def _agrees(row: Row, above: list[Row], j: int) -> bool:
    """Whether cell j is near the sum, mean or median of those above, by either decimal mark."""
    if filled(row)[0].lower() in ("min", "max", "sd", "count") or j >= len(row):
        return False
    for mark in ".,":
        numbers = (number(other[j], mark) for other in above if j < len(other))
        values = [value for value in numbers if value is not None and abs(value) < 1e300]
        if values and (claim := number(row[j], mark)) is not None:
            summaries = [np.sum(values), np.mean(values), np.median(values)]
            if np.isclose(summaries, claim, rtol=0.02, atol=0).any():
                return True
    return False
