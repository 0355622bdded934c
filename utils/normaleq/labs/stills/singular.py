"""SingularLab's picture."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...inputs import Array
from ..curves import ridge_fit
from . import marks
from .bowls import Bowl, draw_contours
from .captions import Readout, draw_captions, number, vector
from .data import State
from .marks import draw_label, draw_line, draw_spots, draw_whole_line, inside, set_frame

FRAME = (-2.5, 6.5)  # for θ₁ and for θ₂
TRACK = np.array([1, -1])  # moves weight from θ₂ to θ₁
PENALTIES = np.logspace(-11, 5, 161)  # along the ridge path
THROWN = "The nudge has thrown θ̂ off the chart."
VALLEY = (
    "XᵀX is singular: x₂ = x₁. Every θ on the orange line has the same J and the same six "
    "predictions."
)


@dataclass(frozen=True)
class Solved:
    X: Array
    y: Array
    best: Array
    trial: Array
    ridge: Array
    rank: int
    singular_values: Array
    condition_number: float


def draw_singular_lab(figure: Figure, state: State, solved: Solved) -> None:
    left, middle, right = marks.side_by_side(figure, [2.25] * 3, 2.25, gap=0.75)
    draw_features(left, solved.X, state["new_example"])
    draw_map(middle, state, solved)
    draw_bars(right, solved.y, np.vstack([solved.X, state["new_example"]]) @ solved.trial)
    draw_captions(figure, readouts(state, solved), [note(solved)])


def draw_features(axes: Axes, X: Array, new: tuple[float, float]) -> None:
    set_frame(axes, [(-4, 4)] * 2, ("feature x₁", "feature x₂"), 1)
    draw_spots(axes, "point", X)
    draw_spots(axes, "new", inside(axes, new))
    draw_label(axes, "new", inside(axes, new), (0, -14))


def draw_map(axes: Axes, state: State, solved: Solved) -> None:
    X, best, singular = solved.X, solved.best, solved.rank == 1
    set_frame(axes, [FRAME] * 2, ("θ₁", "θ₂"), 1)
    draw_contours(axes, Bowl(X / np.sqrt(len(X)), best), 1.3)
    draw_whole_line(axes, "track", best, TRACK)
    if singular:
        draw_whole_line(axes, "best", best, TRACK)
        draw_line(axes, "track", [np.zeros(2), best])
    if state["ridge"]:
        draw_line(axes, "descent", [best, *(ridge_fit(X, solved.y, p) for p in PENALTIES)])
        draw_spots(axes, "ridge-mark", inside(axes, solved.ridge))
    draw_spots(axes, "minimum", inside(axes, best))
    draw_label(axes, "shortest" if singular else "θ̂", inside(axes, best), (9, 11), ha="left")
    draw_spots(axes, "yours", inside(axes, solved.trial))


def draw_bars(axes: Axes, y: Array, predictions: Array) -> None:
    """The last of the `predictions` is the new example's."""
    m = len(y)
    places = np.append(np.arange(1, m + 1), m + 1.6)
    set_frame(axes, [(0.3, m + 2.6), (-18, 18)], ("example", "y (dots), prediction (bars)"), 1)
    axes.set_xticks(places, [*map(str, range(1, m + 1)), "new"])
    outlines = [
        [(x - 0.35, 0), (x - 0.35, top), (x + 0.35, top), (x + 0.35, 0)]
        for x, top in zip(places, predictions, strict=True)
    ]
    marks.draw_areas(axes, "bars", outlines[:-1])
    marks.draw_areas(axes, "new-bar", outlines[-1:])
    draw_spots(axes, "point", np.column_stack([places[:-1], y]))


def readouts(state: State, solved: Solved) -> Iterator[Readout]:
    def describe(theta: Array) -> str:
        return f"{vector(theta)};  J = {number(np.mean((solved.y - solved.X @ theta) ** 2) / 2)}"

    large, small, ratio = (number(v, 3) for v in [*solved.singular_values, solved.condition_number])
    conditioning = f"singular values {large} and {small};  condition number {ratio}"
    fresh = number(float(solved.trial @ state["new_example"]), 4, 1e-11)
    yield "", "X", f"rank {solved.rank};  {conditioning}"
    yield "best", "Best", describe(solved.best)
    yield "guess", "Your θ", f"{describe(solved.trial)};  new example {fresh}"
    if state["ridge"]:
        yield "descent", "Ridge", describe(solved.ridge)
    others = f"Nudge y⁽¹⁾: {number(state['nudge'])};  Ridge λ: {number(state['ridge'])}"
    yield "", "Dependence", f"{number(state['dependence'], 6)};  {others}"


def note(solved: Solved) -> str:
    thrown = (solved.best != np.clip(solved.best, *FRAME)).any()
    return VALLEY if solved.rank == 1 else THROWN if thrown else ""
