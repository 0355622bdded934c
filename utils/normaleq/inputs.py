"""Turn what a user passes into finite float64 arrays, or say which entry is in the way."""

import datetime
import re
import reprlib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

EPSILON = float(np.finfo(np.float64).eps)

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_MISSING = "Drop that row, or fill in the missing value."


def as_numbers(values: ArrayLike, name: str) -> Array:
    """An array of any shape. A float64 array comes back as it is, not as a copy."""
    numbers = _convert(values, name)
    _require_finite(numbers, name, _labels(values))
    return numbers


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,), from (m,) or (m, 1). It may be empty."""
    vector = as_numbers(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        return vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} has shape {vector.shape}. Give one number for each example.")
    return vector


def as_system(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A design matrix and its targets."""
    matrix, vector = as_numbers(X, "X"), as_vector(y, "y")
    if matrix.ndim != 2 or matrix.size == 0:
        raise ValueError(f"X has shape {matrix.shape}. Give a matrix with a row for each example.")
    require_same_rows(X=X, y=y)
    return matrix, vector


@dataclass(frozen=True)
class Features:
    """A table of numbers, with what the conversion to float64 would otherwise forget."""

    values: Array
    labels: list[Any] | None  # The user's column names, if there were any.
    precision: Array  # For each column, the relative spacing of the dtype that it came in.

    def require_finite(self) -> None:
        _require_finite(self.values, "features", self.labels)


def as_features(features: Any) -> Features:
    """Shape (m, n), from (m, n) or (m,).

    Looking for NaN costs a pass over the data, which a caller can often fold into its own work.
    So that is left to `require_finite`.
    """
    if isinstance(features, list | tuple):
        features = _stack(features, "features")
    values = _convert(features, "features")
    if values.ndim not in (1, 2):
        raise ValueError(
            f"features has shape {values.shape}. Give a table with a row for each example."
        )
    values = values[:, None] if values.ndim == 1 else values
    dtypes = features.dtypes if is_frame(features) else [getattr(features, "dtype", None)]
    precision = np.broadcast_to([_precision(dtype) for dtype in dtypes], values.shape[1])
    return Features(values, _labels(features), precision)


def require_same_rows(**inputs: Any) -> None:
    """The inputs have one length, and those from pandas list their rows in one order."""
    (first, rows), *others = ((name, len(v)) for name, v in inputs.items() if v is not None)
    for name, length in others:
        if length != rows:
            raise ValueError(
                f"{first} has {rows} rows but {name} has {length}, so row {min(rows, length)} has "
                "no partner. Give each one row for every example."
            )
    indexed = [(name, values.index) for name, values in inputs.items() if is_pandas(values)]
    for name, index in indexed[1:]:
        first, expected = indexed[0]
        if not index.equals(expected):
            pairs = enumerate(zip(expected, index, strict=True))
            for row, (ours, theirs) in pairs:
                if str(ours) != str(theirs):
                    raise ValueError(
                        f"Row {row} has the index {ours!r} in {first} but {theirs!r} in {name}. "
                        f"Pair rows by index with {name}.loc[{first}.index], or by position with "
                        f"{name}.to_numpy()."
                    )


def _convert(values: Any, name: str) -> Array:
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if np.ma.is_masked(values):
        where = _where(np.argwhere(values.mask)[0], None)
        raise ValueError(f"{name} has a masked entry{where}. {_MISSING}")
    _warn_of_numbered_categories(values, name)
    if is_pandas(values):
        dtypes = values.dtypes if is_frame(values) else [values.dtype]
        if all(dtype.kind in "biuf" for dtype in dtypes):
            return values.to_numpy(dtype=np.float64)  # A nullable column's NA becomes NaN.
        entries = values.to_numpy(dtype=object)
    else:
        entries = _stack(values, name)
    if entries.dtype.kind in "biuf":
        return entries.astype(np.float64, copy=False)
    numbers = np.empty(entries.shape)
    # One word makes a whole column text, and the numbers that come before it are not to blame.
    for place, entry in chain(filter(_is_wordy, np.ndenumerate(entries)), np.ndenumerate(entries)):
        if fault := _fault(entry):
            what, remedy = fault
            raise ValueError(f"{name} has {what}{_where(place, _labels(values))}. {remedy}")
        numbers[place] = _real(entry)
    return numbers


def _warn_of_numbered_categories(values: Any, name: str) -> None:
    dtypes: Any = values.dtypes if is_frame(values) else [getattr(values, "dtype", None)]
    for j, dtype in enumerate(dtypes):
        if getattr(dtype, "name", "") == "category" and dtype.categories.dtype.kind in "iuf":
            which = f"The column {values.columns[j]!r}" if is_frame(values) else name
            warnings.warn(
                f"{which} is categorical, but its categories are numbers and were used as amounts. "
                "Make indicators with pandas.get_dummies, or say .astype(float) if you mean that.",
                stacklevel=2,
            )


def _stack(values: Any, name: str) -> NDArray[Any]:
    try:
        entries = np.asarray(values)
    except ValueError:
        shapes = [np.asarray(row, dtype=object).shape for row in values]
        for row, shape in enumerate(shapes):
            if shape != shapes[0]:
                length, expected = (int(np.prod(each)) for each in (shape, shapes[0]))
                raise ValueError(
                    f"{name} has length {length} in row {row} but {expected} in row 0. "
                    "Give every row one number for each column."
                ) from None
        return np.asarray(values, dtype=object)
    # One string in a list makes NumPy turn the numbers into strings too, hiding the culprit.
    return np.asarray(values, dtype=object) if entries.dtype.kind in "SU" else entries


def _is_wordy(found: tuple[Any, Any]) -> bool:
    return isinstance(text := found[1], str) and not re.fullmatch(_NUMBER, text.strip())


def _remedy_for_text(text: str) -> str:
    if re.fullmatch(_NUMBER, text.strip()):
        return "Convert numbers stored as text with pandas.to_numeric."
    if found := re.fullmatch(rf"\s*{_NUMBER}(\s*(?:°|[^\W\d])\D{{0,15}})", text):
        return f"If that is a unit, remove it: column.str.removesuffix({found[1]!r}).astype(float)."
    if re.search(r"\d", text):
        return (
            "If it is a number or a date, read its file with normaleq.read_table, which knows "
            "currencies, percentages and separators. Convert categories with pandas.get_dummies."
        )
    return (
        "Convert categories with pandas.get_dummies. If it marks a gap among numbers, use "
        'pandas.to_numeric(column, errors="coerce"), and drop those rows.'
    )


def _fault(entry: Any) -> tuple[str, str] | None:
    """What is wrong with one entry, and the remedy."""
    if isinstance(entry, str | bytes):
        return f"the text {reprlib.repr(entry)}", _remedy_for_text(str(entry))
    if entry is None or str(entry) in ("<NA>", "NaT"):
        return f"a missing value ({entry})", _MISSING
    if isinstance(entry, datetime.date | datetime.timedelta | np.datetime64 | np.timedelta64):
        return f"the date or time {entry}", (
            "Convert it to a number in a unit that you choose, such as days since the first date."
        )
    if getattr(entry, "imag", 0):
        return f"the complex number {entry}", "Use its real part, imaginary part or magnitude."
    try:
        _real(entry)
    except OverflowError:
        return "a number too large for float64", "Use a larger unit."
    except (TypeError, ValueError):
        return f"a {type(entry).__name__}", "Give numbers, in a list, an array or a DataFrame."
    return None


def _real(entry: Any) -> float:
    return float(getattr(entry, "real", entry))


def _require_finite(numbers: Array, name: str, labels: list[Any] | None) -> None:
    finite = np.isfinite(numbers)
    if finite.all():
        return
    place = np.unravel_index(finite.argmin(), finite.shape)
    where = _where(place, labels)
    if np.isnan(numbers[place]):
        raise ValueError(f"{name} has a missing value (NaN){where}. {_MISSING}")
    raise ValueError(
        f"{name} has an infinite value ({numbers[place]}){where}. Drop that row, or mend the "
        "division by zero, log(0) or overflow behind it."
    )


def _where(place: Sequence[Any], labels: list[Any] | None) -> str:
    if len(place) == 0:
        return ""
    column = place[1] if len(place) > 1 else 0
    label = f" ({labels[column]!r})" if labels else ""
    return f" at row {place[0]}" + (f", column {column}" if len(place) > 1 else "") + label


def _labels(values: Any) -> list[Any] | None:
    if is_frame(values):
        return list(values.columns)
    return [values.name] if is_pandas(values) and values.name is not None else None


def _precision(dtype: Any) -> float:
    is_short_float = getattr(dtype, "kind", "") == "f" and dtype.itemsize < 8
    return float(np.finfo(f"f{dtype.itemsize}").eps) if is_short_float else EPSILON


def is_pandas(values: Any) -> bool:
    return hasattr(values, "iloc")  # Asking pandas itself would mean importing it.


def is_frame(values: Any) -> bool:
    return is_pandas(values) and values.ndim == 2
