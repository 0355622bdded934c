"""What a `Fit` and its summary show: rounded, and with whatever is only rounding shown as 0."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from ..english import count
from ..inputs import EPSILON, Array
from . import display
from .columns import root_mean_square
from .inference import UndefinedError

MAX_ROWS_SHOWN = 20


class Result(Protocol):
    """What a report reads from a `Fit`, whose module imports this one."""

    theta: Array
    names: list[str]
    rank: int
    route: Literal["cholesky", "qr"]
    cost: float
    _has_level: bool
    _ridge: float
    _R: Array
    _weights: Array | None
    _rms_residual: float

    @property
    def r_squared(self) -> float: ...
    @property
    def _spread(self) -> float: ...
    @property
    def degrees_of_freedom(self) -> int: ...
    @property
    def sigma(self) -> float: ...
    @property
    def standard_errors(self) -> Array: ...
    def confidence_intervals(self, level: float) -> Array: ...
    def _counted(self) -> tuple[Array, Array | None]: ...


@dataclass(frozen=True, repr=False)
class Report:
    """A table that draws itself in a notebook, and prints as plain text."""

    _title: str
    _headings: tuple[str, ...]
    _rows: display.Rows
    _notes: list[str]

    def __repr__(self) -> str:
        rows = [self._headings, *self._rows] if len(self._headings) > 2 else self._rows
        return "\n".join([self._title, display.text_table(rows), *self._notes])

    def _repr_html_(self) -> str:
        table = display.html_table(self._headings, self._rows)
        return display.html_card(self._title, table, *map(display.html_text, self._notes))


def without_rounding(result: Result) -> tuple[Array, bool]:
    """θ with 0 for each entry that is only rounding, and whether the residuals are only that."""
    y, weights = result._counted()
    rms_y = root_mean_square(y, weights)
    root_count = np.sqrt(len(y)) if weights is None else np.hypot.reduce(np.sqrt(weights))
    lengths = np.hypot.reduce(result._R, axis=0, initial=0.0)
    effects = np.abs(result.theta) * (lengths / root_count)
    sigma = np.linalg.svd(result._R / np.where(lengths > 0, lengths, 1), compute_uv=False)
    # Rounding y moves θ by up to 1/σmin times as much. The cap keeps real terms in sight.
    precision = EPSILON * (8 if result.route == "qr" else 400)
    rounding = precision * rms_y / max(sigma[max(result.rank - 1, 0)], 1e-4)
    exact = result._rms_residual <= precision * max(rms_y, min(effects.max(), 1e4 * rms_y))
    return np.where(effects <= rounding, 0.0, result.theta), bool(exact)


def overview(result: Result, *more_notes: str) -> Report:
    theta, exact = without_rounding(result)
    size = len(theta)
    rows = [(name, display.number(t)) for name, t in zip(result.names, theta, strict=True)]
    if size > MAX_ROWS_SHOWN:
        rows[10:] = [(f"… {size - 10:,} more in .theta", "")]
    notes = [
        f"Cost J = {display.number(0 if exact else result.cost)}, {_r_squared(result)}",
        f"Rank {result.rank:,} of {size:,}, by the {result.route} route",
    ]
    if result.rank < size and not result._ridge:
        notes.append("The columns are dependent: this is the shortest of many equally good θ")
    return Report(
        _title(result), ("Column", "θ"), rows, [*notes, *_on_rounding(result, theta), *more_notes]
    )


def summary(result: Result, level: float) -> Report:
    try:
        errors, intervals = result.standard_errors, result.confidence_intervals(level)
    except UndefinedError as reason:
        return overview(result, str(reason))
    theta, exact = without_rounding(result)
    if exact:
        errors, intervals = np.zeros_like(theta), np.column_stack([theta, theta])
    rows = [
        (name, display.number(t), display.number(error, 4), *map(display.number, interval))
        for name, t, error, interval in zip(result.names, theta, errors, intervals, strict=True)
    ]
    freedom = f"{count(result.degrees_of_freedom, 'degree')} of freedom"
    noise = f"Noise σ ≈ {display.number(0 if exact else result.sigma, 4)}"
    noise += " at weight 1" * (result._weights is not None)
    spread = "one variance" if result._weights is None else "variance σ²/weight"
    caution = f"Intervals assume the right model, and independent normal noise of {spread}."
    if exact:
        caution = "The fit is exact, so these rows show no noise and the intervals have no width."
    percent = f"{100 * float(level):.10g}%"
    headings = ("Column", "θ", "Standard error", f"{percent} low", f"{percent} high")
    notes = [f"{noise} on {freedom}, {_r_squared(result)}", caution]
    return Report(_title(result), headings, rows, notes + _on_rounding(result, theta))


def _on_rounding(result: Result, theta: Array) -> list[str]:
    """Large terms that nearly cancel need more digits than are printed."""
    y, weights = result._counted()
    printed = np.array([float(display.number(t)) for t in theta])
    with np.errstate(all="ignore"):
        shift = np.hypot.reduce(result._R @ (printed - result.theta), initial=0.0)
        miss = shift / np.sqrt(len(y) if weights is None else weights.sum())
    if not miss > max(0.05 * result._rms_residual, 1e-4 * result._spread) > 0:
        return []
    return [
        "As rounded here, these θ do not reproduce the fit. Use .theta or .predict, or centre "
        "the features and y."
    ]


def _title(result: Result) -> str:
    y, weights = result._counted()
    title = "Least squares fit" if weights is None else "Weighted least squares fit"
    title += f" to {count(len(y), 'row')}"
    return title + f", with ridge {display.number(result._ridge)}" * (result._ridge > 0)


def _r_squared(result: Result) -> str:
    if np.isnan(result.r_squared):
        return f"R² is undefined (y is {'constant' if result._has_level else 'all 0'})"
    remark = "" if result._has_level else " (uncentred, as there is no intercept)"
    return f"R² = {display.number(round(result.r_squared, 6))}{remark}"
