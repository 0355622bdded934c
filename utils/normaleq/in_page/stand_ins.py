"""The little of pandas, scikit-learn and the labs that a lesson uses, for a Python with none."""

import csv
import sys
from functools import partial
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import numpy as np

from .. import datasets, labs
from ..inputs import Array

ONLY = 'This page has a small stand-in for pandas: table["a"], table[["a", "b"]] and .to_numpy().'
# Only the review page fetches what the real one imports.
REVIEWING = ModuleType("normaleq.derivation.reviewing")
# What can be imported, besides the standard library.
OFFERED = """
    numpy sympy mpmath IPython.display.display sklearn.preprocessing.add_dummy_feature
    normaleq.check normaleq.load_checkers normaleq.practice
    normaleq.datasets normaleq.derivation normaleq.exercises normaleq.labs
"""
# A lab's mind takes the lab's arguments. It has a `key`, and `respond(traits)` gives new traits.
MINDS = {"DerivationLab": "normaleq.labs.sheet:Sheet", "PracticeLab": "normaleq.practising.box:Box"}
minds: dict[str, Any] = {}  # by key
typed_into: dict[str, dict[str, Any]] = {}  # the traits that an answer finds in each lab, by key


class Column(np.ndarray):
    def to_numpy(self, dtype: Any = None) -> Array:
        return np.array(self, dtype=dtype)

    values = iloc = property(to_numpy)

    def std(self, *, ddof: int = 1, **options: Any) -> Any:  # type: ignore[override]
        return self.to_numpy().std(ddof=ddof, **options)  # pandas divides by m − 1

    def var(self, *, ddof: int = 1, **options: Any) -> Any:  # type: ignore[override]
        return self.to_numpy().var(ddof=ddof, **options)


class Table:
    def __init__(self, columns: dict[str, Column]) -> None:
        self._columns = columns

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    def __getitem__(self, names: Any) -> Any:
        if isinstance(names, list):
            return Table({name: self[name] for name in names})
        if not isinstance(names, str):
            raise TypeError(ONLY)
        if names not in self._columns:
            raise KeyError(f"There is no column {names}. There are: {', '.join(self._columns)}")
        return self._columns[names]

    def __setitem__(self, name: str, values: Any) -> None:
        self._columns[name] = np.array(np.broadcast_to(values, len(self))).view(Column)

    def __getattr__(self, name: str) -> Any:
        if name in ("T", "shape"):
            return getattr(self.to_numpy(), name)
        if name.startswith("_") or name not in self._columns:
            raise AttributeError(f"There is no `.{name}` here. {ONLY}")
        return self._columns[name]

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    def to_numpy(self, dtype: Any = None) -> Array:
        return np.column_stack([column.to_numpy(dtype) for column in self._columns.values()])

    values = property(to_numpy)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return self.to_numpy(dtype)

    def __matmul__(self, other: Any) -> Array:
        return np.asarray(self.to_numpy() @ np.asarray(other))

    def rows(self, chosen: Any) -> "Table":
        return Table({name: c[chosen].view(Column) for name, c in self._columns.items()})

    def head(self, count: int = 5) -> "Table":
        return self.rows(slice(count))

    def tail(self, count: int = 5) -> "Table":
        return self.rows(slice(-count, None))

    def reset_index(self, drop: bool = True) -> "Table":
        return self

    @property
    def loc(self) -> "Rows":
        return Rows(self)

    def describe(self) -> "Table":
        facts: dict[str, Any] = {"mean": np.nanmean, "min": np.nanmin, "max": np.nanmax}
        summary = {
            name: np.round([fact(column.to_numpy()) for fact in facts.values()], 6).view(Column)
            for name, column in self._columns.items()
            if column.dtype == float
        }
        return Table({"": column_of(tuple(facts))} | summary)

    def __repr__(self) -> str:
        shown = ([name, *column[:60].tolist()] for name, column in self._columns.items())
        lines = [" ".join(f"{entry!s:>16}" for entry in row) for row in zip(*shown, strict=True)]
        return "\n".join(lines + [f"… of {len(self)} rows"] * (len(self) > 60))


class Rows:
    """`table.loc[rows]` and `table.loc[rows, names]`, for a list or a mask of rows."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __getitem__(self, key: Any) -> Any:
        rows, names = key if isinstance(key, tuple) else (key, self.table.columns)
        if not isinstance(rows, list | np.ndarray):
            raise TypeError(ONLY)
        return self.table.rows(rows)[names]


def column_of(texts: tuple[str, ...]) -> Column:
    try:
        return np.array([float(text or "nan") for text in texts]).view(Column)
    except ValueError:
        return np.array(texts).view(Column)


def load(name: str) -> Table:
    names, *rows = csv.reader(datasets.path_of(name).read_text(encoding="utf-8").splitlines())
    return Table(dict(zip(names, map(column_of, zip(*rows, strict=True)), strict=True)))


def add_dummy_feature(features: Any) -> Array:
    table = np.asarray(features, dtype=float)
    if table.ndim != 2:
        raise ValueError('Expected a 2D array. Pick one column as table[["a"]].')
    return np.column_stack([np.ones(len(table)), table])


def mind_of(lab: str, *arguments: Any, **options: Any) -> Any:
    """A cell that makes a lab gets its mind, with what the reader has done in it."""
    made = resolve_name(MINDS[lab])(*arguments, **options)
    mind = minds.setdefault(made.key, made)  # An earlier one has checked the lines already.
    if mind.key in typed_into:
        mind.respond(typed_into[mind.key])
    return mind


def no_review(*_: Any, **__: Any) -> None:
    raise ImportError(name="review")


def install() -> None:
    sys.modules[REVIEWING.__name__] = REVIEWING
    vars(REVIEWING).update(review=no_review, Report=None)
    vars(datasets)["load"] = load
    vars(labs).update({lab: partial(mind_of, lab) for lab in MINDS})
    for name in ("sklearn", "sklearn.preprocessing", "IPython", "IPython.display"):
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["IPython.display"])["display"] = print
    vars(sys.modules["sklearn.preprocessing"])["add_dummy_feature"] = add_dummy_feature
