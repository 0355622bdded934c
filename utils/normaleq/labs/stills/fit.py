"""FitLab's picture."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...inputs import Array
from ..curves import WHY_UNSETTLED, Curve, band_widths, curve_of, huber_curve, leverage_at
from . import scatter
from .captions import Readout, draw_captions, number
from .data import Data, State, data_of
from .marks import draw_areas, set_frame, side_by_side
from .matrices import draw_matrices, grid_size, matrix_texts
from .phrases import cost_words, singular_note, theta_words

Curves = dict[str, Curve]  # by kind of mark, from back to front
Bands = dict[str, Array]  # an outline for each kind of mark
SHAPE = 0.55  # height over width of the plot
UNSETTLED = (
    "Huber's line is still moving after 200 rounds, so it is only approximate. That happens when "
    f"{WHY_UNSETTLED}."
)
NO_NOISE = (
    "The bands are undefined: the fit passes through every point, so nothing is left to measure "
    "the noise by."
)


def draw_fit_lab(figure: Figure, state: State, best: Curve) -> None:
    data = data_of(state, best)
    curves = other_curves(state, data)
    bands = band_outlines(data) if state["bands"] and shows_best(state) else {}
    X = np.vander(data.x, len(best.theta), increasing=True)
    if texts := matrix_texts(X, data.y, state["_panels"]):
        width, height = grid_size(texts)
        axes, side = side_by_side(figure, [5.2, width / 72], max(5.2 * SHAPE, height / 72))
        draw_matrices(side, texts)
    else:
        (axes,) = side_by_side(figure, [6], 6 * SHAPE)
    draw_plot(axes, state, data, curves, bands)
    draw_captions(figure, readouts(state, data, curves, bands), notes(state, data, curves, bands))


def shows_best(state: State) -> bool:
    return state["revealed"] or not state["guess"]


def other_curves(state: State, data: Data) -> Curves:
    curves = {}
    if state["huber"] and len(data.x):
        curves["rival"] = huber_curve(data.x, data.y, state["degree"])
    if "theta" in state["_solved"]:
        curves["solver"] = curve_of(state["_solved"]["theta"])
    if state["guess"]:
        curves["guess"] = curve_of(state["guess"])
    return curves


def band_outlines(data: Data) -> Bands:
    left, right = data.frame[0]
    across = np.linspace(left, right, 81)
    widths = band_widths(across, data.x, data.y, data.best) or ()
    middle, there_and_back = data.best.predict(across), np.r_[across, across[::-1]]
    return {
        kind: np.c_[there_and_back, np.r_[middle + width, (middle - width)[::-1]]]
        for kind, width in zip(["confidence-band", "prediction-band"], widths, strict=False)
    }


def draw_plot(axes: Axes, state: State, data: Data, curves: Curves, bands: Bands) -> None:
    set_frame(axes, data.frame, data.labels, SHAPE)
    for kind, outline in bands.items():
        draw_areas(axes, kind, [outline])
    measured = curves.get("guess", data.best).predict
    if state["residuals"] == "sticks":
        scatter.draw_sticks(axes, data, measured)
    if state["residuals"] == "squares":
        scatter.draw_squares(axes, data, measured, SHAPE)
    if shows_best(state):
        scatter.draw_best(axes, data)
    for kind, curve in curves.items():
        scatter.draw_curve(axes, kind, curve.predict)
    sized = state["leverage"] and len(data.x)
    scatter.draw_points(axes, data, leverage_at(data.x, data.x, state["degree"]) if sized else None)
    if {"X", "y"} & set(state["_panels"]):
        scatter.number_points(axes, data)


def readouts(state: State, data: Data, curves: Curves, bands: Bands) -> Iterator[Readout]:
    panels = state["_panels"]
    if "degree" in panels:
        yield "", "Degree", str(state["degree"])
    if guess := curves.get("guess"):
        verdict = comparison(data, guess) if "cost" in panels else ""
        yield "guess", "Your line", panel_words(data, guess, panels) + verdict
    if shows_best(state):
        yield "best", "Best fit", panel_words(data, data.best, panels)
    if solved := curves.get("solver"):
        yield "solver", "Your solver", theta_words(data, solved.theta)
    if huber := curves.get("rival"):
        yield "rival", "Huber", theta_words(data, huber.theta) if state["degree"] < 3 else ""
    for kind in bands:
        yield kind, f"95% {kind.replace('-', ' ')}", ""
    if state["leverage"]:
        yield "", "Leverage", "a larger point has more"


def panel_words(data: Data, curve: Curve, panels: list[str]) -> str:
    cost = curve.cost(data.x, data.y)
    parts = {"theta": theta_words(data, curve.theta), "cost": cost_words(data, cost)}
    return ";  ".join(text for panel, text in parts.items() if panel in panels)


def comparison(data: Data, guess: Curve) -> str:
    cost, least = guess.cost(data.x, data.y), data.best.cost(data.x, data.y)
    if cost is None or least is None:
        return ""
    if least <= data.noise() ** 2:
        return ", and the best J is 0"
    verdict = "within 0.5% of" if cost / least < 1.005 else f"{number(cost / least, 3)} times"
    return f", {verdict} the best ({number(least)})"


def notes(state: State, data: Data, curves: Curves, bands: Bands) -> Iterator[str]:
    yield singular_note(data)
    if "rival" in curves and curves["rival"].unsettled:
        yield UNSETTLED
    if state["bands"] and shows_best(state) and not bands:
        yield "The bands are undefined." if data.best.singular else NO_NOISE
    yield state["_solved"].get("message", "")
