"""What the still pictures plot, against values found without the labs' own arithmetic."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from io import BytesIO
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
import statsmodels.api as sm
from matplotlib.collections import PolyCollection
from numpy.testing import assert_allclose

import normaleq
from normaleq.figures.style import STYLE
from normaleq.labs import CostLab, FitLab, ProjectionLab, SingularLab
from normaleq.labs.stills.captions import number

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

X, Y = np.array([0, 1, 2]), np.array([2, 1, 6])  # The best line is 1 + 2x, with J = 1.
DESIGN = sm.add_constant(X)
TEN_X, TEN_Y = np.arange(1, 11), np.array([2.6, 2.9, 3.7, 3.7, 4.8, 4.6, 5.9, 5.5, 13, 6.5])
TILTS = np.array([-3, -1.4, -0.7, -0.25, 0.25, 0.7, 1.4, 3])


def drawn(axes, kind):
    """The data of each line, outline, set of spots and arrow of one kind."""
    found = [line.get_xydata() for line in axes.lines if line.get_gid() == kind]
    for marks in (marks for marks in axes.collections if marks.get_gid() == kind):
        if isinstance(marks, PolyCollection):
            found += [path.vertices[:-1] for path in marks.get_paths()]
        else:
            found.append(np.array(marks.get_offsets()))
    return found + [np.array([a.xyann, a.xy]) for a in axes.texts if a.get_gid() == kind]


def only(axes, kind):
    (data,) = drawn(axes, kind)
    return data


def kinds(axes):
    return {mark.get_gid() for mark in [*axes.lines, *axes.collections, *axes.texts]} - {None}


def frame(axes):
    return np.array([axes.get_xlim(), axes.get_ylim()])


def labels(axes):
    return {text.get_text(): text.xy for text in axes.texts if text.get_text()}


def legend(figure):
    return [text.get_text() for text in figure.legends[0].texts]


def message(figure):
    return figure.get_suptitle().replace("\n", " ")


def assert_close(actual, expected, atol=1e-9):
    assert np.shape(actual) == np.shape(expected)
    assert_allclose(actual, expected, atol=atol, rtol=1e-9)


def assert_curve(axes, kind, theta, atol=1e-9):
    x, y = only(axes, kind).T
    assert_close(x[[0, -1]], axes.get_xlim())
    assert_close(y, np.polyval(theta[::-1], x), atol)


def assert_sticks(axes, x, y, ends):
    assert_close(drawn(axes, "residuals"), np.transpose([[x, y], [x, ends]], (2, 0, 1)))


def assert_whole_line(axes, ends, row, value):
    """The line row · θ = value, from one side of the frame to the other."""
    assert_close(ends @ row, [value, value])
    assert (np.clip(ends, *frame(axes).T) != ends).any(axis=1).all()
    assert_close(np.clip(ends.mean(axis=0), *frame(axes).T), ends.mean(axis=0))


def assert_rings(rings, design, y, costs):
    """Each ring goes right round the best θ, with J at one height."""
    for ring, cost in zip(rings, costs, strict=True):
        assert_allclose(np.mean((ring @ design.T - y) ** 2, axis=1) / 2, cost, rtol=1e-3)
        assert_close((ring.min(axis=0) + ring.max(axis=0)) / 2, np.linalg.pinv(design) @ y, 1e-6)


def test_points_best_line_and_sticks():
    figure = FitLab(X, Y, x_label="area", y_label="price").still()
    (axes,) = figure.axes
    assert kinds(axes) == {"point", "best", "residuals"}
    assert_close(only(axes, "point"), np.c_[X, Y])
    assert_curve(axes, "best", [1, 2])
    assert_sticks(axes, X, Y, [1, 3, 5])
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("area", "price")
    assert (legend(figure), message(figure)) == (["Best fit: θ₀ = 1, θ₁ = 2;  J = 1"], "")


@pytest.mark.parametrize(
    ("x", "wanted", "expected"),
    [
        (X, None, (-0.36, 2.36)),
        (X, (-5, 5), (-5, 5)),
        (X, (1, 5), (-0.36, 2.36)),
        (X, (0, 5), (-0.36, 5)),
        ([-4], None, (-6, -2)),
        ([0], None, (-1, 1)),
        ([], None, (0, 10)),
        ([], (3, 4), (3, 4)),
    ],
)
def test_the_frame_leaves_room_round_the_points(x, wanted, expected):
    assert_close(FitLab(x, x, x_range=wanted).still().axes[0].get_xlim(), expected)


def test_a_guess_hides_the_best_line_until_it_is_revealed():
    lab = FitLab(X, Y, guess=(4, -2), bands=True)
    figure = lab.still()
    (axes,) = figure.axes
    assert kinds(axes) == {"point", "guess", "yours", "residuals"}
    assert_curve(axes, "guess", [4, -2])
    assert_sticks(axes, X, Y, [4, 2, 0])
    assert_close(only(axes, "yours"), [(-0.2376, 4.4752), (2.2376, 0.1)])  # one waits at the edge
    assert legend(figure) == ["Your line: θ₀ = 4, θ₁ = −2;  J = 6.833, 6.83 times the best (1)"]
    lab.revealed = True
    (axes,) = lab.still().axes
    assert_curve(axes, "best", [1, 2])
    assert_sticks(axes, X, Y, [4, 2, 0])
    assert "confidence-band" in kinds(axes)
    assert "family" not in kinds(FitLab([1], [1], guess=True).still().axes[0])


def test_squares_are_square_on_the_page_and_open_inwards():
    (axes,) = FitLab(X, Y, residuals="squares", x_range=(-1, 4)).still().axes
    axes.apply_aspect()
    squares = np.array(drawn(axes, "residuals"))
    assert_close(squares[:, :2], [[(0, 2), (0, 1)], [(1, 1), (1, 3)], [(2, 6), (2, 5)]])
    assert np.sign(squares[:, 2, 0] - X).tolist() == [1, 1, -1]
    for corners in map(axes.transData.transform, squares):
        sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
        assert_allclose(sides, sides[0])
    assert "residuals" not in kinds(FitLab(X, Y, residuals="none").still().axes[0])


@pytest.mark.parametrize("degree", [1, 3])
def test_bands_and_leverage_agree_with_statsmodels(degree):
    (axes,) = FitLab(TEN_X, TEN_Y, degree=degree, bands=True, leverage=True).still().axes
    fit = sm.OLS(TEN_Y, np.vander(TEN_X, degree + 1, increasing=True)).fit()
    assert_curve(axes, "best", fit.params)
    for kind, of_new_example in [("confidence-band", False), ("prediction-band", True)]:
        upper, lower = np.split(only(axes, kind), 2)
        x = np.linspace(*axes.get_xlim(), len(upper))
        band = fit.get_prediction(np.vander(x, degree + 1, increasing=True))
        low, high = band.conf_int(obs=of_new_example).T
        assert_close([lower[::-1], upper], [np.c_[x, low], np.c_[x, high]])
    (points,) = (marks for marks in axes.collections if marks.get_gid() == "point")
    assert_close(points.get_sizes(), 16 + 300 * fit.get_influence().hat_matrix_diag)


def test_huber_agrees_with_statsmodels():
    figure = FitLab(TEN_X, TEN_Y, huber=True).still()
    theta = sm.RLM(TEN_Y, sm.add_constant(TEN_X)).fit(conv="coefs", tol=1e-12).params
    assert_curve(figure.axes[0], "rival", theta, atol=1e-6)
    assert f"Huber: θ₀ = {theta[0]:.4g}, θ₁ = {theta[1]:.4g}" in legend(figure)


def test_the_solver_has_its_own_line():
    figure = FitLab(X, Y, solver=lambda X, y: [3, 0.5], panels=["cost"]).still()
    assert_curve(figure.axes[0], "solver", [3, 0.5])
    assert legend(figure) == ["Best fit: J = 1", "Your solver: θ₀ = 3, θ₁ = 0.5"]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: FitLab(X, Y, solver=lambda X, y: 1 / 0), "raised ZeroDivisionError"),
        (lambda: FitLab(range(5), [0, 1, 2, 3, 14], huber=True), "only approximate"),
        (lambda: FitLab([0, 1], [0, 1], bands=True), "passes through every point"),
        (lambda: FitLab([1], [1], bands=True), "only one point. Infinitely many lines"),
        (lambda: CostLab(X, Y, descent=True, scaled=True, rate=2), "at the limit"),
        (lambda: CostLab(100 * X, Y, gradient=True), "different scales"),
    ],
)
def test_the_labs_message_is_shown(make, words):
    assert words in message(make().still())


def test_with_no_points_there_is_no_best_line():
    figure = FitLab([], [], huber=True, bands=True, leverage=True).still()
    (axes,) = figure.axes
    assert kinds(axes) == {"point", "residuals", "family"}
    lines = [np.polyfit(line[:, 0] - 5, line[:, 1], 1) for line in drawn(axes, "family")]
    assert_close(lines, np.c_[TILTS, 1.25 * np.array([0, 3, 6, 1, 4, 7, 2, 5]) + 0.625])
    assert "no points" in message(figure)


def test_with_one_x_the_lines_fan_out_from_the_mean():
    figure = FitLab([2, 2, 2], Y).still()
    (axes,) = figure.axes
    assert_curve(axes, "best", [0.6, 1.2])
    lines = [np.polyfit(line[:, 0] - 2, line[:, 1], 1) for line in drawn(axes, "family")]
    assert_close(lines, np.c_[TILTS * 6.8 / 2, [3] * 8])
    assert "every x is the same" in message(figure)


def test_with_too_few_x_values_every_curve_passes_through_the_means():
    figure = FitLab([1, 1, 3], [1, 3, 4], degree=3, x_range=(0, 6), y_range=(0, 8)).still()
    (axes,) = figure.axes
    assert_curve(axes, "best", np.linalg.pinv([[1, 1, 1, 1], [1, 3, 9, 27]]) @ [2, 4])
    for tilt, (x, y) in zip(TILTS, np.transpose(drawn(axes, "family"), (0, 2, 1)), strict=True):
        assert_close(y, 1 + x + tilt * 2 * (x - 1) * (x - 3))
    assert "4 parameters need 4 different x values, and there are 2" in message(figure)


def matrices(lab):
    texts = lab.still().axes[1].texts
    lines = [text.get_text().splitlines() for text in texts]
    return {name.strip(): [row.strip("[]").split() for row in rows] for name, *rows in lines}


def test_matrices_and_the_numbers_of_their_rows():
    lab = FitLab(X, Y, panels=["X", "y", "XtX", "Xty"])
    assert matrices(lab) == {
        "X": [["1", "0"], ["1", "1"], ["1", "2"]],
        "y": [["2"], ["1"], ["6"]],
        "XᵀX": [["3", "3"], ["3", "5"]],
        "Xᵀy": [["9"], ["13"]],
    }
    assert labels(lab.still().axes[0]) == {"1": (0, 2), "2": (1, 1), "3": (2, 6)}
    lab = FitLab([0.1, 0.2, -0.3], Y, panels=["XtX"])
    assert matrices(lab) == {"XᵀX": [["3", "0"], ["0", "0.14"]]}
    assert not labels(lab.still().axes[0])
    assert matrices(FitLab(TEN_X, TEN_X, panels=["y"])) == {"y": [[row] for row in "1234567:"]}


@pytest.mark.parametrize(
    ("value", "text"),
    [(1.0625, "1.063"), (-8e-5, "−8e−5"), (1200, "1200"), (123456.7, "123,457"), (2e20, "2e20")],
)
def test_numbers_are_written_as_in_the_live_lab(value, text):
    assert number(value) == text


def test_contours_gradient_and_normal_equations():
    figure = CostLab(X, Y, trial=(1, 0), gradient=True, equations=True).still()
    data, axes = figure.axes
    assert_curve(data, "best", [1, 2])
    assert_curve(data, "guess", [1, 0])
    assert_sticks(data, X, Y, [1, 1, 1])
    assert_close([only(axes, "minimum"), only(axes, "yours")], [[(1, 2)], [(1, 0)]])
    assert_rings(drawn(axes, "contours"), DESIGN, Y, 1 + 10 / 3 * (np.arange(1, 10) / 4.5) ** 2)
    assert_rings(drawn(axes, "own-contour"), DESIGN, Y, [13 / 3])
    assert_close(frame(axes)[1], 2 + 1.15 * np.sqrt(10) * np.array([-1, 1]))
    width, height = np.ptp(frame(axes), axis=1)
    assert height / width == pytest.approx(axes.get_box_aspect())
    assert_whole_line(axes, only(axes, "equation"), [3, 3], 9)
    assert_whole_line(axes, only(axes, "second"), [3, 5], 13)
    tail, tip = only(axes, "arrow")
    assert_close([tail, tip], [(1, 0), (1, 0) + np.array([3, 5]) / 34**0.5 * height * 70 / 264])
    assert_close(labels(axes)["−∇J"], tail + (tip - tail) * 92 / 70)
    assert "−∇J: (2, 3.333)" in legend(figure)
    assert "−∇J: (0, 1.333)" in legend(CostLab(X, Y, gradient=True).still())


def test_the_bowl_shows_only_what_is_switched_on():
    plain = {"contours", "own-contour", "minimum", "yours"}
    assert kinds(CostLab(X, Y, steps=5).still().axes[1]) == plain
    assert "arrow" not in kinds(CostLab(X, Y, trial=(1, 2), gradient=True).still().axes[1])
    assert kinds(CostLab([], [], gradient=True, equations=True).still().axes[1]) == {"yours"}


@pytest.mark.parametrize("scaled", [False, True])
def test_descent_and_the_line_that_it_has_reached(scaled):
    lab = CostLab(X, Y, trial=(2, -2), descent=True, rate=0.3, steps=4, scaled=scaled)
    data, axes = lab.still().axes
    design = sm.add_constant((X - 1) / X.std()) if scaled else DESIGN
    path = [np.linalg.lstsq(design, 2 - 2 * X)[0]]
    for _ in range(4):
        path.append(path[-1] - 0.3 * design.T @ (design @ path[-1] - Y) / 3)
    assert_close([only(axes, "descent"), only(axes, "steps")], [path, path])
    assert_curve(data, "descent", np.linalg.lstsq(DESIGN, design @ path[-1])[0])
    assert_rings(drawn(axes, "own-contour"), design, Y, [65 / 6])
    assert axes.get_xlabel() == "θ₀, bias" + " for scaled x" * scaled


def test_diverging_descent_leaves_the_frame_where_it_was():
    figure = CostLab(X, Y, descent=True, scaled=True, rate=11, steps=5000).still()
    data, axes = figure.axes
    assert_close(frame(axes), frame(CostLab(X, Y, scaled=True).still().axes[1]))
    assert_close(only(axes, "descent"), [(3, 0), (3, 22 * X.std())])
    assert "descent" not in kinds(data)
    assert "diverges" in message(figure)
    assert legend(figure)[2].startswith("Descent: step 100: ")


def test_with_one_x_the_bowl_is_a_valley():
    axes = CostLab([50] * 3, Y, trial=(0, 0)).still().axes[1]
    assert_whole_line(axes, only(axes, "best"), [1, 50], 3)
    assert_close(np.ptp(frame(axes), axis=1), [13.8, 13.8 / 50])
    heights = only(axes, "own-contour") @ [1, 50]
    assert_close([heights.min(), heights.max()], [0, 6])


def two_features(dependence):
    first, other = np.array([[-3, -2, -1, 1, 2, 3], [3, -1, -2, -2, -1, 3]])
    design = np.c_[first, dependence * first + (1 - dependence) * other]
    return design, design @ [3, 1] + np.array([1, -1, -1, 1, 1, -1]) / 2


def test_features_contours_ridge_and_bars():
    figure = SingularLab(dependence=0.5, along=1, ridge=10).still()
    (features, axes, bars), (design, y) = figure.axes, two_features(0.5)
    assert_close(only(features, "point"), design)
    assert_close([*only(features, "new"), labels(features)["new"]], [(2, -1)] * 2)
    assert_rings(drawn(axes, "contours"), design, y, 0.125 + (1.3 * np.arange(1, 10)) ** 2)
    assert_close([only(axes, "minimum"), only(axes, "yours")], [[(3, 1)], [(4, 0)]])
    assert_whole_line(axes, only(axes, "track"), [1, 1], 4)
    assert (list(labels(axes)), drawn(axes, "best")) == (["θ̂"], [])

    def ridge(penalty):
        return np.linalg.solve(design.T @ design + penalty * np.eye(2), design.T @ y)

    assert_close(only(axes, "descent"), [ridge(p) for p in [0, *np.logspace(-11, 5, 161)]])
    assert_close(only(axes, "ridge-mark"), [ridge(10)])
    outlines = np.array(drawn(bars, "bars") + drawn(bars, "new-bar"))
    assert_close(outlines[..., 1], np.outer([*design @ [4, 0], 8], [0, 1, 1, 0]))
    assert_close(outlines[..., 0].mean(axis=1), bars.get_xticks())
    assert_close(only(bars, "point"), np.c_[1:7, y])
    assert "Your θ: (4, 0);  J = 1.292;  new example 8" in legend(figure)


def test_equal_features_have_a_line_of_best_fits():
    figure = SingularLab(dependence=1).still()
    axes = figure.axes[1]
    assert_whole_line(axes, only(axes, "best"), [1, 1], 4)
    assert_close(drawn(axes, "track")[1], [(0, 0), (2, 2)])
    assert labels(axes) == {"shortest": (2, 2)}
    assert not kinds(axes) & {"descent", "ridge-mark"}
    assert legend(figure)[0] == "X: rank 1;  singular values 7.48 and 0;  condition number ∞"


def test_what_is_thrown_off_the_chart_waits_at_its_edge():
    figure = SingularLab(dependence=0.9999, nudge=0.1, new_example=(9, 1)).still()
    assert_close(only(figure.axes[0], "new"), [(4, 1)])
    assert_close([only(figure.axes[1], kind) for kind in ("minimum", "yours")], [[(-2.5, 6.5)]] * 2)
    assert "off the chart" in message(figure)


def test_vectors_are_seen_from_the_cameras_start():
    data, axes = ProjectionLab([-1, 0, 1], [2, 0, 4], trial=(1, -1)).still().axes
    assert_curve(data, "best", [2, 1])
    assert_curve(data, "guess", [1, -1])
    assert_sticks(data, [-1, 0, 1], [2, 0, 4], [1, 2, 3])
    origin, ones, x, r = np.array([[0, 0, 0], [1, 1, 1], [-1, 0, 1], [1, -2, 1]])
    basis, fitted = np.array([ones / 3**0.5, x / 2**0.5, r / 6**0.5]), 2 * ones + x
    radius = np.linalg.norm([1.5, 1, 2])  # from the middle of the box that holds the vectors

    def assert_seen(kind, *strokes):
        along, across, up = np.moveaxis(np.array(strokes) @ basis.T, -1, 0)
        turned = (along + 1j * across) * np.exp(0.5j)
        page = [turned.real, turned.imag * np.sin(0.45) + up * np.cos(0.45)]
        assert_close(drawn(axes, kind), np.stack(page, axis=-1))

    assert_seen("arrow", [origin, ones], [origin, x])
    assert_seen("target", [origin, fitted + r])
    assert_seen("best", [origin, fitted])
    assert_seen("residual-vector", [fitted, fitted + r])
    assert_seen("guess", [fitted + r, ones - x, fitted])
    assert_seen("yours", [ones - x])
    assert_seen("span", [origin, ones, ones + x, x])
    assert_seen("track", *([origin, tip] for tip in 0.8 * radius * np.eye(3)))
    up, back = 0.11 * radius * basis[2], -0.11 * radius * fitted / 14**0.5
    assert_seen("corner", fitted + np.array([up, up + back, back]))
    margins = 0.3 * radius * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ basis[:2]
    assert_seen("plane-area", np.array([origin, 2 * ones, fitted, x]) + margins)
    assert_close(labels(axes)["y"], only(axes, "target")[1])
    assert_close(labels(axes)["Xθ"], only(axes, "yours")[0])
    assert_close(labels(axes)["axis 2"], 1.12 * drawn(axes, "track")[1][1])


def test_a_far_trial_does_not_shrink_the_vectors():
    far, none = (ProjectionLab(trial=trial).still().axes[1] for trial in [(300, 4), False])
    assert_close(frame(far), frame(none))
    assert kinds(far) - kinds(none) == {"guess", "yours"}


def test_with_one_x_the_plane_is_a_line_along_the_ones():
    figure = ProjectionLab([2, 2, 2], Y).still()
    (_, ones), _ = drawn(figure.axes[1], "arrow")
    start, end = only(figure.axes[1], "plane-area") / ones
    assert start[0] == pytest.approx(start[1])
    assert end == pytest.approx(3 - start)
    assert "collapsed to a line" in message(figure)


@pytest.mark.parametrize(
    "make",
    [
        lambda: FitLab(1e4 * TEN_X, -1e4 * TEN_Y, degree=9, panels=["theta", "X", "XtX", "Xty"]),
        lambda: FitLab([1], [1], guess=True, huber=True, leverage=True, solver=lambda X, y: 1 / 0),
        lambda: CostLab(1e3 * X, Y, gradient=True, equations=True, descent=True, rate=1, steps=9),
    ],
)
def test_words_stay_on_the_picture_and_clear_of_one_another(make):
    figure = make().still()
    with mpl.rc_context(STYLE):  # as in a lesson, whose layout engine must not take over
        figure.savefig(BytesIO(), format="raw")
        figure.draw_without_rendering()
    parts = [*figure.legends, *figure.texts]
    for axes in figure.axes:
        parts += [axes.xaxis.label, axes.yaxis.label] if axes.axison else axes.texts
    boxes = [part.get_window_extent() for part in parts]
    for box in boxes:
        assert figure.bbox.count_contains(box.corners()) == 4
        assert box.count_overlaps(boxes) == 1


@cache
def imports():
    """Each module of the package, and those that it imports, for typing or in a function too."""
    root = Path(normaleq.__file__).parent
    files = {
        ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): file
        for file in root.rglob("*.py")
    }
    graph = {name: set() for name in files}
    for name, file in files.items():
        is_package = file.name == "__init__.py"
        tree = ast.parse(file.read_text(encoding="utf-8"))
        # What a package imports further in than its top level is a lazy re-export.
        for node in tree.body if is_package else ast.walk(tree):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names} & set(files)
            elif isinstance(node, ast.ImportFrom):
                package = name if is_package else name.rpartition(".")[0]
                source = resolve_name("." * node.level + (node.module or ""), package)
                members = [f"{source}.{alias.name}" for alias in node.names]
                graph[name] |= {one if one in files else source for one in members} & set(files)
    return graph


def test_no_modules_import_one_another_in_a_circle():
    graph = imports()
    assert "normaleq.labs.stills.fit" in graph["normaleq.labs.fit_lab"]
    assert "normaleq.labs.stills.scatter" in graph["normaleq.labs.stills.fit"]
    TopologicalSorter(graph).prepare()  # Raises CycleError, which names the circle.


def test_the_stills_import_nothing_from_the_labs():
    drawing = {name for name in imports() if ".labs.stills" in name}
    drawing |= {"normaleq.labs.curves", "normaleq.labs.planes"}  # plain numerics
    used = set().union(*(imports()[name] for name in drawing))
    assert not {name for name in used if ".labs" in name} - drawing
