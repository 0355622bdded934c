"""What the caller has settled, checked before the file is opened."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..english import listing
from .notes import quote

Name = str | int


@dataclass(frozen=True)
class Options:
    separator: str | None
    decimal: str | Mapping[Name, str] | None
    day_first: bool | None
    header: bool | int | None
    sheet: str | int | None
    encoding: str | None
    missing: list[str | float] | None
    text_columns: list[Name]
    keep_lines: set[int]
    skip_lines: set[int]
    fill_merged: bool | None

    def __post_init__(self) -> None:
        marks = self.decimal.values() if isinstance(self.decimal, Mapping) else [self.decimal]
        is_character = isinstance(mark := self.separator, str) and re.fullmatch('[^"\r\n]?', mark)
        is_line = self.header is False or (isinstance(self.header, int) and self.header >= 1)
        are_markers = all(isinstance(marker, str | int | float) for marker in self.missing or [])
        for name, is_valid, expected in [
            ("separator", is_character, 'one character, " " for runs of spaces, or "" for none'),
            ("decimal", all(mark in (".", ",") for mark in marks), '"." or ","'),
            ("day_first", isinstance(self.day_first, bool), "True or False"),
            ("fill_merged", isinstance(self.fill_merged, bool), "True or False"),
            ("header", is_line, "True, False, or the line with the names, counted from 1"),
            ("sheet", isinstance(self.sheet, str | int), "a sheet's name, or its number from 1"),
            ("encoding", isinstance(self.encoding, str), 'a name such as "cp1250"'),
            ("missing", are_markers, 'a list of texts and numbers, such as ["NA", -999]'),
        ]:
            if (value := getattr(self, name)) is not None and not is_valid:
                raise ValueError(f"{name} must be {expected}, not {value!r}.")

    def decimal_in(self, column: Name) -> str | None:
        return self.decimal.get(column) if isinstance(self.decimal, Mapping) else self.decimal

    def require_known(self, names: list[Name]) -> None:
        by_column = self.decimal if isinstance(self.decimal, Mapping) else {}
        for option, given in {"text_columns": self.text_columns, "decimal": by_column}.items():
            if unknown := [quote(name) for name in given if name not in names]:
                known = listing(list(map(quote, names)), 20)
                raise ValueError(f"{option} names {listing(unknown)}, but the columns are {known}.")


def as_list(items: Any) -> list[Any]:
    """A lone name or number stands for a list of one."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def as_lines(given: Any, option: str) -> set[int]:
    found = [re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", str(item)) for item in as_list(given)]
    if not all(found):
        raise ValueError(f'{option} must be a list such as [3, "7-9"], not {given!r}.')
    return {line for s in found if s for line in range(int(s[1]), int(s[2] or s[1]) + 1)}
