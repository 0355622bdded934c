"""What each column holds, and which columns to suggest."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..english import count, listing
from ..fitting import diagnose
from ..fitting.rounded_sums import MOST_COLUMNS, SAMPLE_ROWS, rounded_sum

Kind = Literal["number", "boolean", "date", "duration", "text"]
Choice = tuple[str | None, list[str]]  # a target and its features

MAX_SUGGESTED = 20  # features, and categories in one of them
KINDS: dict[str, Kind] = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal"], "number"),
    **dict.fromkeys(["datetime64", "datetime", "date"], "date"),
    **dict.fromkeys(["timedelta64", "timedelta"], "duration"),
    "boolean": "boolean",
}
# These are matched against a name's words, in lower case with single spaces.
LABEL = re.compile(r"^id\b|\b(id|pid|uid|identifier|sku|isbn|zip|zipcode|postcode|fips|code)$")
SERIAL = re.compile(r"\b(no|nr|number|key|serial)$|^(index|row|rownames|unnamed 0|obs|)$")
AMOUNT = re.compile(r"\b(of|per|in|lines|count|size|length|total) ")  # as in "lines of code"
STEPS = re.compile(r"\b(x|t|time|age|dose|(year|quarter|month|week|day|hour|minute|second)s?)\b")


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    distinct: int
    missing: int
    rows: int
    identifier: bool
    made_from: tuple[str, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "boolean")

    @property
    def drawback(self) -> str:
        """Why it is not suggested as a feature, or nothing."""
        if self.distinct < 2:
            return "constant" if self.distinct else "empty"
        if self.identifier:
            return "identifier"
        if self.made_from:
            return f"made from {listing(self.made_from, 3)}"
        if self.missing > self.rows / 2:  # It would take most of the rows with it.
            return "mostly gaps"
        if self.kind == "text" and self.distinct > MAX_SUGGESTED:
            return f"{self.distinct:,} categories"
        return ""

    @property
    def description(self) -> str:
        usual = f"{self.distinct} categories" if self.kind == "text" else self.kind
        return (self.drawback or usual) + f", {self.missing:,} missing" * (self.missing > 0)


def distinct_names(labels: Iterable[Hashable]) -> list[str]:
    """Labels as text, with a repeated "x" becoming "x (2)"."""
    texts = [str(label) for label in labels]
    taken, names = set(texts), dict[str, None]()
    for text in texts:
        name, copy = text, 1
        while name in names or (copy > 1 and name in taken):
            copy += 1
            name = f"{text} ({copy})"
        names[name] = None
    return list(names)


def describe(table: pd.DataFrame) -> dict[str, Column]:
    if table.empty:
        size = f"{count(len(table), 'row')} and {count(table.shape[1], 'column')}"
        raise ValueError(f"The table has {size}, so there is nothing to fit. Choose another.")
    named = table.set_axis(distinct_names(table.columns), axis=1)
    columns = {str(name): _describe(str(name), values) for name, values in named.items()}
    # 1, 2, 3, … beside a single other column is the x of a small experiment.
    if sum(not column.drawback for column in columns.values()) > 2:
        for name, column in columns.items():
            if column.kind == "number" and _counts_rows(name, named[name]):
                columns[name] = replace(column, identifier=True)
    amounts = [name for name, c in columns.items() if c.kind == "number" and not c.drawback]
    for name, parts in _made_from_others(named[amounts]).items():
        columns[name] = replace(columns[name], made_from=parts)
    return columns


def suggest(columns: dict[str, Column], target: str | None = None) -> Choice:
    """The last column of numbers as the target, and the other ordinary columns as features."""
    if target is None:
        numeric = [c for c in columns.values() if c.is_numeric and not c.identifier]
        numeric.sort(key=lambda c: (not c.drawback, c.kind == "number", c.missing <= c.rows / 4))
        target = numeric[-1].name if numeric else None
    ordinary = [c.name for c in columns.values() if not c.drawback and c.name != target]
    return target, ordinary[:MAX_SUGGESTED]


def left_out(columns: dict[str, Column], chosen: Iterable[str | None]) -> str:
    """What a suggestion does not use, and why."""
    others = [c for c in columns.values() if c.name not in {*chosen}]
    reasons = [f"“{c.name}” ({c.drawback})" for c in others if c.drawback]
    spare = count(len(others) - len(reasons), "more column")
    reasons += [f"{spare}, as it starts with {MAX_SUGGESTED} at most"] * (
        len(others) > len(reasons)
    )
    return f"The first choice of features leaves out {listing(reasons, 12)}." if reasons else ""


def first_choice(
    columns: dict[str, Column], usual: Choice | None, target: Any, features: Any
) -> Choice:
    """What the caller asked for, with suggestions for whatever they left as None."""
    if features is not None:
        names = [features] if isinstance(features, str | int) else features
        features = list(dict.fromkeys(map(str, names)))
    target = None if target is None else str(target)
    for name in [target, *(features or [])]:
        if name is not None and name not in columns:
            known = listing([repr(name) for name in columns], 20)
            raise ValueError(f"There is no column {name!r}. Choose from {known}.")
    if target is not None and not columns[target].is_numeric:
        raise ValueError(f"The target must hold numbers, and {target!r} does not. Choose another.")
    target, suggested = usual if usual and target in (None, usual[0]) else suggest(columns, target)
    return target, suggested if features is None else features


def _made_from_others(amounts: pd.DataFrame) -> dict[str, tuple[str, ...]]:
    """Totals, and columns that earlier ones give exactly. Two columns are left to the fit."""
    rows = amounts.astype(float).replace([np.inf, -np.inf], np.nan).dropna()
    rows, found = rows.iloc[:: max(1, len(rows) // SAMPLE_ROWS)], {}
    while 3 <= rows.shape[1] <= min(MOST_COLUMNS, len(rows) - 2):
        if total := rounded_sum(rows.to_numpy()):
            made, parts = total.total, np.flatnonzero(total.signs).tolist()
        elif (recipes := diagnose(rows).null_space[1:]).size:
            *parts, made = np.flatnonzero(recipes[:, 0]).tolist()
        else:
            break
        found[rows.columns[made]] = tuple(rows.columns[parts])
        rows = rows.drop(columns=rows.columns[made])
    return found


def _describe(name: str, values: pd.Series) -> Column:
    present = values.dropna()
    kind = KINDS.get(pd.api.types.infer_dtype(present), "text")
    distinct = (present.astype(str) if kind == "text" else present).nunique()
    nearly_unique = distinct > max(2, 0.9 * len(present))
    if kind == "number" and _is_whole(present):
        words = _words(name)
        is_named_so = LABEL.search(words) or (nearly_unique and SERIAL.search(words))
        identifier = bool(is_named_so and not AMOUNT.search(words))
    else:
        identifier = kind == "text" and nearly_unique
    return Column(name, kind, distinct, len(values) - len(present), len(values), identifier)


def _is_whole(values: pd.Series) -> bool:
    numbers = values.to_numpy(float)
    return bool(np.all(numbers == np.round(numbers)))


def _counts_rows(name: str, values: pd.Series) -> bool:
    """Whether it goes up by 1 in every row, and is neither a year nor named as a quantity."""
    if len(values) < 5 or values.isna().any() or STEPS.search(_words(name)):
        return False
    numbers = values.to_numpy(float)
    could_be_years = numbers[0] >= 1500 and numbers[-1] <= 2200
    starts_a_count = numbers[0] in (0, 1) or (numbers[0] >= 100 and not could_be_years)
    return starts_a_count and np.array_equal(
        numbers, np.floor(numbers[0]) + np.arange(len(numbers))
    )


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
