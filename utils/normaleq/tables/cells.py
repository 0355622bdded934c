"""Rows of cells as they come from a file, and a first look at what a cell holds."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from . import dates
from .missing import is_marker
from .numerals import numeral

Row = tuple[str, ...]
Kind = Literal["blank", "marker", "value", "text"]


@dataclass
class Grid:
    """The rows that are not empty, and the line of the file on which each starts."""

    rows: list[Row]
    lines: list[int]
    separator: str | None  # None for a workbook.
    empty_rows: int = 0


@lru_cache(maxsize=4096)
def kind(cell: str) -> Kind:
    if not (cell := cell.strip()):
        return "blank"
    if is_marker(cell):
        return "marker"
    if numeral(cell) or dates.spelling(cell) or re.fullmatch(dates.CLOCK, cell, re.IGNORECASE):
        return "value"
    return "text"


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def extent(row: Row) -> int:
    """The row's length without the empty cells at its end."""
    return next((j for j in range(len(row), 0, -1) if row[j - 1].strip()), 0)


def wording(row: Row) -> str:
    return " ".join(filled(row))
