"""ProjectionLab's picture."""

import math
from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ..curves import Curve, curve_of
from .captions import Readout, draw_captions, number, vector
from .data import Data, State, data_of
from .marks import side_by_side
from .phrases import theta_words
from .scatter import draw_scatter, number_points
from .space import SHAPE, draw_space

COLLAPSED = (
    "XᵀX is singular: x is a multiple of the ones column, so the plane has collapsed to a line. "
    "There is still one ŷ, but many θ reach it."
)


def draw_projection_lab(figure: Figure, state: State, best: Curve) -> None:
    data = data_of(state, best)
    lines = {"guess": curve_of(state["trial"]).predict} if state["trial"] else {}
    reached = lines["guess"](data.x) if lines else None
    left, right = side_by_side(figure, [3.2, 4], 4 * SHAPE)
    draw_scatter(left, data, 1, lines, best.predict)
    number_points(left, data)
    draw_space(right, data, reached, state["_view"])
    draw_captions(figure, readouts(data, state["trial"]), [COLLAPSED] if best.singular else [])


def readouts(data: Data, trial: tuple[float, float] | None) -> Iterator[Readout]:
    fitted = data.best.predict(data.x)
    r, noise = data.y - fitted, 10 * data.noise()
    products = vector([r.sum(), data.x @ r], noise * max(1, *np.abs(data.x)))
    residual = f"r = {vector(r, noise)};  ‖r‖ = {number(math.hypot(*r), 4, noise)}"
    shape = "a line (rank 1)" if data.best.singular else "a plane (rank 2)"
    yield "plane-area", "Column space", shape
    yield "best", "Best", f"{theta_words(data, data.best.theta)};  ŷ = {vector(fitted, noise)}"
    yield "residual-vector", "Residual", f"{residual};  Xᵀr = {products}"
    if trial:
        gap = number(math.dist(data.y, curve_of(trial).predict(data.x)), 4, noise)
        yield "guess", "Your θ", f"{theta_words(data, trial)};  ‖y − Xθ‖ = {gap}"
