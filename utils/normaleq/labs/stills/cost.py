"""CostLab's picture."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...inputs import Array
from ..curves import Curve, Scaling, curve_of
from . import marks
from .bowls import FAR, Bowl, draw_contours, draw_rings
from .captions import Readout, draw_captions, number, vector
from .data import Data, State, data_of
from .marks import draw_label, draw_line, draw_spots, draw_whole_line, set_frame
from .phrases import cost_words, singular_note, theta_words
from .scatter import draw_scatter

SHAPE = 0.75  # height over width of both plots
PAGE = np.array([1 / SHAPE, 1])
DIVERGES = "α is past the limit: each step overshoots by more than the last, and descent diverges."
BOUNCES = "α is at the limit: descent bounces across the valley for ever."
SKEWED = "The two axes have different scales, so −∇J does not look square to the contours."


@dataclass(frozen=True)
class CostMap:
    bowl: Bowl
    trial: Array
    downhill: Array  # −∇J at the trial θ, with 0 for what is only rounding
    spacing: float  # of the contours
    halves: Array  # how far the frame reaches from the best θ, along each axis
    equal_scales: bool


def draw_cost_lab(
    figure: Figure, state: State, best: Curve, scaling: Scaling, path: Array, rate_limit: float
) -> None:
    data, path = data_of(state, best), before_overflow(path)
    cost = cost_map(data, scaling, state["trial"])
    descends, yours = state["descent"] and state["steps"], curve_of(state["trial"]).predict
    reached = descends and np.abs(path[-1]).max() < 1e30
    lines = {"descent": scaling.line(path[-1])} if reached else {}
    left, right = marks.side_by_side(figure, [3.4, 3.4], 3.4 * SHAPE)
    draw_scatter(left, data, SHAPE, lines | {"guess": yours}, yours)
    draw_map(right, state, data, cost, path if descends else None)
    legend = readouts(state, data, cost, path, rate_limit)
    draw_captions(figure, legend, notes(state, data, cost, rate_limit))


def before_overflow(path: Array) -> Array:
    overflowing = np.flatnonzero(np.abs(path).max(axis=1) >= 1e100)
    return path[: overflowing[0] + 1] if len(overflowing) else path


def cost_map(data: Data, scaling: Scaling, line: tuple[float, float]) -> CostMap:
    X, singular, has_points = scaling.design(data.x), data.best.singular, len(data.x) > 0
    best, trial = scaling.theta(data.best.theta), scaling.theta(line)
    mean, spread = (X[:, 1].mean(), 0 if singular else X[:, 1].std()) if has_points else (0, 0)
    bowl = Bowl(np.array([[has_points, mean], [0, spread]]), best)
    # The frame holds the contour through the trial θ, or the level line's if that is higher.
    height = max(bowl.rise(trial), data.y.var() / 2 if has_points else 0) or 1
    reach = [2, 2 / (abs(mean) or 1)] if singular else [np.hypot(mean / spread, 1), 1 / spread]
    halves = 1.15 * np.maximum(np.sqrt(2 * height) * np.array(reach), np.abs(trial - best))
    if equal_scales := halves.max() < 8 * halves.min():
        halves = PAGE * np.max(halves / PAGE)
    spacing = np.sqrt(height) / 4.5
    downhill = bowl.root.T @ (bowl.root @ (best - trial))
    noise = data.noise() * np.abs(X).max(axis=0, initial=0)
    real = (np.sqrt(bowl.rise(trial)) > 1e-6 * spacing) & (np.abs(downhill) > noise)
    return CostMap(bowl, trial, np.where(real, downhill, 0), spacing, halves, equal_scales)


def draw_map(axes: Axes, state: State, data: Data, cost: CostMap, path: Array | None) -> None:
    bowl, suffix = cost.bowl, " for scaled x" if state["scaled"] else ""
    frame = bowl.best[:, None] + np.outer(cost.halves, [-1, 1])
    set_frame(axes, frame, (f"θ₀, bias{suffix}", f"θ₁, slope{suffix}"), SHAPE)
    draw_contours(axes, bowl, cost.spacing)
    draw_rings(axes, "own-contour", bowl, np.array([bowl.rise(cost.trial)]))
    if data.best.singular and len(data.x):
        draw_whole_line(axes, "best", bowl.best, [-bowl.root[0, 1], 1])
    if state["equations"]:
        draw_equations(axes, bowl)
    if path is not None:
        draw_descent(axes, cost, path)
    if state["gradient"] and cost.downhill.any():
        draw_gradient(axes, cost)
    if len(data.x):
        draw_spots(axes, "minimum", bowl.best)
    draw_spots(axes, "yours", cost.trial)


def draw_equations(axes: Axes, bowl: Bowl) -> None:
    for kind, (a, b) in zip(["equation", "second"], bowl.root.T @ bowl.root, strict=True):
        if a or b:
            draw_whole_line(axes, kind, bowl.best, [-b, a])


def draw_descent(axes: Axes, cost: CostMap, path: Array) -> None:
    near = (np.abs(path - cost.bowl.best) < FAR * cost.halves).all(axis=1)
    shown = path[np.logical_and.accumulate(near)]
    draw_line(axes, "descent", shown)
    draw_spots(axes, "steps", shown[:200])


def draw_gradient(axes: Axes, cost: CostMap) -> None:
    pixel = cost.downhill / np.linalg.norm(cost.downhill * PAGE / cost.halves) / 132  # of the lab's
    length = min(70, 14 + 14 * np.sqrt(cost.bowl.rise(cost.trial)) / cost.spacing)
    marks.draw_arrow(axes, "arrow", cost.trial, cost.trial + length * pixel)
    draw_label(axes, "−∇J", cost.trial + (length + 22) * pixel)


def readouts(
    state: State, data: Data, cost: CostMap, path: Array, rate_limit: float
) -> Iterator[Readout]:
    least = data.best.cost(data.x, data.y)

    def describe(theta: Array) -> str:
        total = None if least is None else least + cost.bowl.rise(theta)
        return f"{theta_words(data, theta)};  {cost_words(data, total)}"

    yield "guess", "Your θ", describe(cost.trial)
    yield "best", "Best", describe(cost.bowl.best)
    if state["gradient"]:
        yield "arrow", "−∇J", vector(cost.downhill, 0)
    if state["equations"]:
        yield "equation", "∂J/∂θ₀ = 0", ""
        yield "second", "∂J/∂θ₁ = 0", ""
    if state["descent"]:
        yield "descent", "Descent", f"step {len(path) - 1}: {describe(path[-1])}"
        yield "", "Rate α", f"{number(state['rate'], 3)} (limit {number(rate_limit, 3)})"


def notes(state: State, data: Data, cost: CostMap, rate_limit: float) -> Iterator[str]:
    yield singular_note(data)
    excess = state["rate"] / rate_limit - 1
    if state["descent"] and excess >= -1e-9:
        yield DIVERGES if excess > 1e-9 else BOUNCES
    if state["gradient"] and not cost.equal_scales:
        yield SKEWED
