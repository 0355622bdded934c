"""Each still beside its live lab: the same marks in the same places, and the same words."""

import json
import re
from collections import defaultdict

import numpy as np
import pytest
from matplotlib.collections import PolyCollection
from scipy.spatial import KDTree

from normaleq.labs import CostLab, FitLab, PlaneLab, ProjectionLab, SingularLab, assets

X, Y = [0, 1, 2], [2, 1, 6]
AREA, PRICE = [848, 1048, 1232, 1414, 1620, 2230], [145, 129.5, 195, 175, 252, 285]
HOUSES = list(zip(AREA, [1, 2, 2, 3, 2, 4], strict=True))
TEN = list(range(1, 11)), [2.6, 2.9, 3.7, 3.7, 4.8, 4.6, 5.9, 5.5, 13, 6.5]
MATRICES = ["X", "y", "XtX", "Xty"]
STATES = {
    "hidden": lambda: FitLab(AREA, PRICE, guess=(40, 0.09), residuals="squares", bands=True),
    "overlays": lambda: FitLab(*TEN, huber=True, leverage=True, bands=True, y_range=(-2, 15)),
    "polynomial": lambda: FitLab(*TEN, degree=4, panels=["cost", "degree", *MATRICES]),
    "no points": lambda: FitLab([], [], huber=True, bands=True),
    "too few x": lambda: FitLab([1, 1, 3], [1, 2, 4], degree=3, solver=lambda X, y: 1 / 0),
    "at the edge": lambda: FitLab(X, Y, x_range=(0, 9), guess=(9, -7), solver=lambda X, y: [1, 1]),
    "equations": lambda: CostLab(X, Y, trial=(1, 0), gradient=True, equations=True),
    "unscaled": lambda: CostLab(AREA, PRICE, trial=(90, 0.01), gradient=True),
    "scaled": lambda: CostLab(AREA, PRICE, descent=True, scaled=True, rate=0.3, steps=3),
    "diverging": lambda: CostLab(X, Y, descent=True, rate=2, steps=900),
    "valley": lambda: CostLab([50] * 3, Y, trial=(0, 0), gradient=True, equations=True),
    "no bowl": lambda: CostLab([], [], trial=(2, 1), gradient=True, equations=True),
    "ridge": lambda: SingularLab(dependence=1, ridge=10, along=1),
    "thrown": lambda: SingularLab(dependence=0.999, nudge=0.1, ridge=1, new_example=(9, 1)),
    "plane": lambda: ProjectionLab(),
    "collapsed": lambda: ProjectionLab([2, 2, 2], [1, 2, 5], trial=False),
    "houses": lambda: PlaneLab(HOUSES, PRICE, labels=["area (ft²)", "beds", "$"], panels=MATRICES),
    "along area": lambda: PlaneLab(HOUSES, PRICE, look=1, new_example=False),
    "along bedrooms": lambda: PlaneLab(HOUSES, PRICE, look=2, ridge=0.3),
    "loose": lambda: PlaneLab([(1, 1), (2, 2.1), (4, 4)], Y),
    "door": lambda: PlaneLab([(1, 5), (2, 3), (4, -1)], Y, swing=1.5),
    "door closed": lambda: PlaneLab([(1, 1), (2, 2), (4, 4)], Y, ridge=2),
    "constant feature": lambda: PlaneLab([(3, 1), (3, 2), (3, 4)], Y, look=1),
    "one place": lambda: PlaneLab([(2, 3)] * 3, Y, swing=1),
    "no plane": lambda: PlaneLab([], []),
}
# Mounts a lab, gives each plot the shape of the still's, and reads back what is drawn.
READ = """async ([script, state, shapes]) => {
  const source = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const el = document.body;
  el.replaceChildren();
  const model = { get: (name) => state[name], on() {}, off() {} };
  const stop = (await import(source)).default.render({ model, el });
  const settle = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  const all = (root, query) =>
    [...root.querySelectorAll(query)].filter((e) => !e.closest("[data-off]"));
  const texts = (root, query) => all(root, query).map((e) => e.textContent);
  const boxOf = (plot) => plot.querySelector(".neq-border")?.getBBox()
    ?? { x: 0, y: 0, width: plot.parentNode.clientWidth, height: plot.height.baseVal.value };
  const plots = all(el, ".neq-plot");
  await settle();
  const widths = plots.map((plot, i) =>
    plot.parentNode.getBoundingClientRect().width - boxOf(plot).width
    + boxOf(plot).height / shapes[i]);
  plots.forEach((plot, i) => (plot.parentNode.style = `flex: none; width: ${widths[i]}px`));
  await settle();
  stop();
  return {
    plots: plots.map((plot) => ({
      box: ["x", "y", "width", "height"].map((name) => boxOf(plot)[name]),
      labels: texts(plot, ".neq-label, .neq-axis-title, .neq-point-numbers text"),
      marks: all(plot, "path:not(.neq-grid, .neq-grip), ellipse, circle").map((e) => ({
        ...Object.fromEntries([...e.attributes].map((a) => [a.name, a.value])),
        kind: e.closest("[class]").classList.value.split("neq-").at(-1),
      })),
    })),
    readouts: all(el, ".neq-readout")
      .map((e) => texts(e, "strong, span").filter(Boolean).join(": ")),
    sliders: all(el, "[type=range]").map((e) => `${e.ariaLabel}: ${e.ariaValueText}`),
    message: texts(el, ".neq-message")[0],
    cells: texts(el, ".neq-matrix :is(strong, td)"),
  };
}"""


@pytest.fixture(scope="module")
def page(browser):
    blank = browser.new_page()
    blank.set_content(f"<style>{assets.stylesheet()}</style>")
    yield blank
    blank.close()


def corners_of(stroke):
    corners = []
    for command, numbers in re.findall(r"([MLhvZz])([^MLhvZz]*)", stroke):
        values = np.array(numbers.split(), dtype=float)
        if command in "hv":
            values = corners[-1] + values * [command == "h", command == "v"]
        corners.append(corners[0] if command in "Zz" else values)
    return np.array(corners)


def live_strokes(mark):
    """A mark's kind and corners. Crosses and squares count as their middles, arrows as shafts."""
    kind, strokes = mark["kind"], re.findall(r"M[^M]*", mark.get("d", ""))
    if "cx" in mark:
        yield kind.replace("dots", "point"), np.array([[mark["cx"], mark["cy"]]], dtype=float)
    if "transform" in mark and float(mark["rx"]):
        x, y, turn = map(float, re.findall(r"-?\d[\d.e+-]*", mark["transform"]))
        angles = np.linspace(0, 2 * np.pi, 241)
        ring = float(mark["rx"]) * np.cos(angles) + 1j * float(mark["ry"]) * np.sin(angles)
        ring = ring * np.exp(1j * np.radians(turn))
        yield kind, np.column_stack([x + ring.real, y + ring.imag])
    for stroke in strokes:
        has_arrows = kind in ("arrow", "target", "residual-vector", "best")
        if "l" in stroke:
            yield "minimum", corners_of(stroke.partition("l")[0]) + 7
        elif "a" in stroke:
            yield "steps", corners_of(stroke.partition("a")[0]) + np.array([1.5, 0])
        elif kind == "ridge-mark":
            yield kind, corners_of(stroke)[:1] + 6
        elif not (has_arrows and stroke.count("L") == 2):
            yield kind, corners_of(stroke)


def still_strokes(axes):
    for line in axes.lines:
        yield line.get_gid(), line.get_xydata()
    for marks in axes.collections:
        if isinstance(marks, PolyCollection):
            yield from ((marks.get_gid(), path.vertices) for path in marks.get_paths())
        else:
            yield from ((marks.get_gid(), [spot]) for spot in marks.get_offsets())
    for arrow in axes.texts:
        if arrow.arrow_patch:
            yield arrow.get_gid(), [arrow.xyann, arrow.xy]


def ink(strokes, size):
    """For each kind of mark, places along it at most a pixel apart, in and just round the plot."""
    places = defaultdict(list)
    for kind, corners in strokes:
        corners = np.clip(corners, -2e4, 2e4)
        along = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
        steps = np.append(np.arange(0, along[-1]), along[-1])
        dense = np.column_stack([np.interp(steps, along, values) for values in corners.T])
        places[kind].append(dense[(np.abs(dense - size / 2) < size / 2 + 5).all(axis=1)])
    return {kind: np.vstack(parts) for kind, parts in places.items() if sum(map(len, parts))}


def assert_same_marks(axes, plot):
    corner, size = np.reshape(plot["box"], (2, 2))
    strokes = [stroke for mark in plot["marks"] for stroke in live_strokes(mark)]
    live = ink([(kind, corners - corner) for kind, corners in strokes], size)
    shares = [(kind, axes.transLimits.transform(data)) for kind, data in still_strokes(axes)]
    still = ink([(kind, (at - [0, 1]) * size * [1, -1]) for kind, at in shares], size)
    assert set(still) == set(live)
    for kind in live:
        for one, other in [(live[kind], still[kind]), (still[kind], live[kind])]:
            shown = one[(np.abs(one - size / 2) < size / 2 + 1).all(axis=1)]
            assert KDTree(other).query(shown)[0].max(initial=0) < 1.5, kind


@pytest.mark.parametrize("make", STATES.values(), ids=STATES)
def test_a_still_shows_what_its_live_lab_shows(page, make):
    lab = make()
    figure = lab.still()
    plots = [axes for axes in figure.axes if axes.get_box_aspect()]
    state = json.loads(json.dumps(lab.get_state()))
    live = page.evaluate(READ, [lab._esm, state, [axes.get_box_aspect() for axes in plots]])

    for axes, plot in zip(plots, live["plots"], strict=True):
        assert_same_marks(axes, plot)
        labels = [axes.get_xlabel(), axes.get_ylabel(), *(text.get_text() for text in axes.texts)]
        assert sorted(filter(None, labels)) == sorted(plot["labels"])
    legend = {text.get_text().replace("\n", " ") for text in figure.legends[0].texts}
    assert legend == {*live["readouts"], ";  ".join(live["sliders"])} - {""}
    message = live["message"].replace(" Add some.", "")  # A picture cannot be added to.
    assert figure.get_suptitle().split() == message.split()
    matrices = [text.get_text() for axes in figure.axes[len(plots) :] for text in axes.texts]
    assert re.findall(r"[^][\s]+", " ".join(matrices).replace(":", "⋮")) == live["cells"]
