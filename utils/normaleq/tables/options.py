"""What the caller has settled, checked before the file is opened."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Options:
    separator: str | None
    decimal: str | None
    day_first: bool | None
    header: bool | int | None
    sheet: str | int | None
    encoding: str | None
    missing: list[str | float] | None
    text_columns: list[str | int]

    def __post_init__(self) -> None:
        separator, header = self.separator, self.header
        one_character = isinstance(separator, str) and len(separator) < 2
        rules = {
            "separator": (
                one_character and separator not in ('"', "\n", "\r"),
                'one character such as ";" or "\\t", " " for runs of spaces, or "" for one column',
            ),
            "decimal": (self.decimal in (".", ","), '"." or ","'),
            "day_first": (isinstance(self.day_first, bool), "True or False"),
            "header": (
                header is False or (isinstance(header, int) and header >= 1),
                "True, False, or the number of the line with the names, counted from 1",
            ),
            "sheet": (isinstance(self.sheet, str | int), "a sheet's name, or its number from 1"),
            "encoding": (isinstance(self.encoding, str), 'a name such as "cp1250"'),
            "missing": (
                all(isinstance(marker, str | int | float) for marker in self.missing or []),
                'a list of texts and numbers, such as ["NA", -999]',
            ),
        }
        for name, (valid, expected) in rules.items():
            if (value := getattr(self, name)) is not None and not valid:
                raise ValueError(f"{name} must be {expected}, not {value!r}.")


def as_list(items: Any) -> list[Any]:
    """A lone name or number stands for a list of one."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
