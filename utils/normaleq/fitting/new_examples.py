"""Match the examples that are given to `predict` with the features of the fit."""

from collections import Counter
from typing import Any

import numpy as np

from ..english import count, listing
from ..inputs import Array, as_features, is_frame, is_pandas


def read_examples(features: Any, labels: list[Any] | None, names: list[str]) -> Array:
    """`labels` are the columns' own, if they had any."""
    given: Any = [features] if np.isscalar(features) else features
    if is_pandas(given) and not is_frame(given):
        given = _as_row_or_column(given, labels, len(names))
    if labels and is_frame(given) and list(given.columns) != labels:
        given = _select(given, labels)
    table = as_features(given)
    table.require_finite()
    values = table.values.T if len(names) > 1 and np.ndim(given) == 1 else table.values
    if values.shape[1] != len(names):
        raise ValueError(
            f"features has {count(values.shape[1], 'column')}, but the fit has "
            f"{count(len(names), 'feature')}. Give {listing(names)} for each "
            "example, without a ones column."
        )
    return values


def _as_row_or_column(series: Any, labels: list[Any] | None, n: int) -> Any:
    """A Series is a table's row or its column. Its labels tell which, if it has any."""
    if labels and set(labels) <= set(series.index) and (n > 1 or series.name != labels[0]):
        return series.to_frame().T
    has_words = series.index.inferred_type == "string"
    if has_words and n > 1 and series.name not in (labels or []):
        return series.to_frame().T
    is_column = isinstance(series.name, str) or (n == 1 and series.name is not None)
    return series.to_frame() if is_column else series


def _select(frame: Any, labels: list[Any]) -> Any:
    available = Counter(frame.columns)
    if missing := [repr(label) for label in labels if label not in available]:
        raise ValueError(
            f"features has no column for {listing(missing)}. Use the names that the fit "
            "was given, or pass an array to match columns by position."
        )
    wanted = Counter(labels)
    if repeated := [repr(label) for label in wanted if max(available[label], wanted[label]) > 1]:
        raise ValueError(
            f"More than one column is named {listing(repeated)}, so names cannot match "
            "them. Rename them, or pass an array to match columns by position."
        )
    return frame[labels]
