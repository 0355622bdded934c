"""CostLab, SingularLab and ProjectionLab: what each shows, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from gestures import centre, drag, drawn, numpy_fit, pixels, point, reading, touch_drag

TOY = "[0, 1, 2], [2, 1, 6]"


def ring(lab):
    return lab.locator('[data-handle="theta"]')


def system(workbench):
    x, y = np.transpose(workbench.value("lab.points"))
    return np.column_stack([np.ones(len(x)), x]), y


def ring_pixel(lab):
    return np.array([float(ring(lab).get_attribute(name)) for name in ("cx", "cy")])


def test_dragging_theta_moves_the_line_and_the_gradient(show, workbench):
    lab = show(f"CostLab({TOY}, trial=(4, -1), gradient=True)")
    drag(ring(lab), -90, -20)
    X, y = system(workbench)
    trial = np.array(workbench.value("lab.trial"))
    assert trial[0] < 4
    gradient = X.T @ (X @ trial - y) / 3
    assert_allclose(reading(lab, "gradient"), gradient)
    assert reading(lab, "trial-cost") == pytest.approx(np.mean((X @ trial - y) ** 2) / 2)
    across, height = drawn(lab, "neq-guess", workbench.value("lab.points"))
    assert_allclose(height, trial[0] + trial[1] * across, atol=0.01)
    tail, tip = pixels(lab.locator(".neq-plot .neq-arrow"))[:2]
    arrow = (tip - tail) * [1, -1]
    assert_allclose(arrow / np.linalg.norm(arrow), -gradient / np.linalg.norm(gradient), atol=0.01)


def test_dragging_a_point_reshapes_the_bowl_and_the_equations_cross_at_its_bottom(show, workbench):
    lab = show(f"CostLab({TOY}, trial=(4, -1), equations=True)")
    drag(point(lab, 1), 60, -50)
    X, y = system(workbench)
    assert_allclose(reading(lab, "theta"), np.linalg.lstsq(X, y)[0])
    contour = lab.locator(".neq-own-contour")
    short, long = (float(contour.get_attribute(radius)) for radius in ("rx", "ry"))
    assert long / short == pytest.approx(np.linalg.cond(X), rel=1e-3)
    bottom = pixels(lab.locator(".neq-plot .neq-best").last)[0] + 7
    for line, row in zip(lab.locator(".neq-plot .neq-equation").all(), X.T @ X, strict=True):
        normal = row * [1, -1] / np.linalg.norm(row)
        assert_allclose((pixels(line) - bottom) @ normal, 0, atol=0.05)


def test_descent_converges_below_the_limit_and_diverges_past_it(show, workbench):
    lab = show(f"CostLab({TOY}, trial=(4, -1), descent=True)")
    lab.get_by_role("button", name="Run").click()
    expect(lab).to_contain_text("step 60:", timeout=60_000)
    assert_allclose(reading(lab, "reached"), workbench.value("lab.path[-1]"))
    assert_allclose(reading(lab, "reached"), [1, 2], atol=0.01)
    lab.get_by_role("slider").fill("110")
    expect(lab.get_by_role("status")).to_contain_text("diverges")
    assert workbench.value("lab.rate / lab.rate_limit") == pytest.approx(1.1)
    assert_allclose(reading(lab, "reached"), workbench.value("lab.path[-1]"))
    assert np.abs(reading(lab, "reached")).max() > 1000


def test_scaling_makes_the_bowl_round_and_one_step_enough(show, workbench):
    lab = show("CostLab([848, 1050, 1618, 2225], [144, 129, 252, 285], descent=True)")
    best = reading(lab, "theta")
    lab.get_by_label("Centre and scale x").check()
    lab.get_by_role("button", name="Step").click()
    contour = lab.locator(".neq-own-contour")
    assert contour.get_attribute("rx") == contour.get_attribute("ry")
    x, y = np.transpose(workbench.value("lab.points"))
    wanted = numpy_fit(np.column_stack([(x - x.mean()) / x.std(), y]))
    assert_allclose([reading(lab, "reached"), workbench.value("lab.path[-1]")], [wanted] * 2)
    assert reading(lab, "theta") == best


@pytest.mark.parametrize("points", ["[], []", "[0], [0]", "[3, 3], [1, 2]"])
@pytest.mark.parametrize("scaled", [False, True])
def test_a_singular_cost_lab_says_so(show, workbench, points, scaled):
    options = f"gradient=True, equations=True, descent=True, steps=5, scaled={scaled}"
    lab = show(f"CostLab({points}, {options})")
    drag(ring(lab), 20, 20)
    expect(lab.get_by_role("status")).to_contain_text("XᵀX is singular")
    assert "NaN" not in lab.inner_html()
    assert_allclose(reading(lab, "reached"), workbench.value("lab.path[-1]"), atol=1e-12)


@pytest.mark.parametrize("position", ["0", "60", "95", "99", "100"])
def test_singular_labs_numbers_are_numpys(show, workbench, position):
    lab = show("SingularLab()")
    for name, value in {"Dependence": position, "Nudge": "0.1", "Ridge": "30"}.items():
        lab.get_by_role("slider", name=name).fill(value)
    X, y = map(np.array, workbench.value("[lab.X, lab.y]"))
    ridge = np.linalg.solve(X.T @ X + np.eye(2), X.T @ y)
    wanted = {
        "rank": np.linalg.matrix_rank(X),
        "singular-values": np.linalg.svd(X, compute_uv=False),
        "theta": np.linalg.lstsq(X, y)[0],
        "ridge-theta": ridge,
    }
    for name, value in wanted.items():
        assert_allclose(reading(lab, name), value, rtol=1e-8, atol=1e-12)
        assert_allclose(workbench.value(f"lab.{name.replace('-', '_')}"), value, 1e-8, 1e-12)


def test_along_the_valley_only_an_example_that_breaks_the_dependency_moves(show, workbench):
    lab = show("SingularLab(dependence=1, ridge=5)")
    training, new, shortest = (
        reading(lab, "predictions"),
        reading(lab, "new-prediction"),
        ring_pixel(lab),
    )
    assert_allclose(pixels(lab.locator(".neq-plot .neq-descent"))[1], shortest, atol=0.1)
    drag(ring(lab), 40, 40)
    trial = workbench.value("lab.trial")
    assert trial[0] > 2.5
    assert_allclose(reading(lab, "predictions"), training)
    assert reading(lab, "new-prediction") == pytest.approx(np.dot(trial, [2, -1]))
    assert reading(lab, "new-prediction") > new + 1
    drag(lab.locator('[data-handle="new-example"]'), 0, -60)
    assert workbench.value("lab.new_example")[1] > 0
    expect(lab).to_contain_text("shortest")


def test_moving_a_point_moves_the_vectors_and_keeps_the_right_angle(show, workbench):
    lab = show("ProjectionLab()")
    target = lab.locator(".neq-target")
    before = pixels(target)
    drag(point(lab, 1), 40, -30)
    X, y = system(workbench)
    assert not np.allclose(pixels(target), before)
    assert_allclose(reading(lab, "fitted"), X @ np.linalg.lstsq(X, y)[0])
    assert_allclose(reading(lab, "residuals"), workbench.value("lab.residuals"))
    residual = lab.locator(".neq-plot .neq-residual-vector")
    lab.get_by_role("button", name="Look from above").click()
    assert_allclose(*pixels(residual)[:2], atol=0.02)
    lab.get_by_role("button", name="Look edge on").click()
    assert np.ptp(pixels(lab.locator(".neq-plot .neq-plane-area"))[:, 1]) < 0.02
    assert np.ptp(pixels(residual)[:2, 0]) < 0.02


def test_a_trial_theta_follows_the_pointer_and_is_never_nearer_than_the_projection(show, workbench):
    lab = show("ProjectionLab()")
    X, y = system(workbench)
    for travel in [(-50, 10), (20, -35), (45, 20)]:
        before = centre(ring(lab))
        drag(ring(lab), *travel)
        assert_allclose(centre(ring(lab)) - before, travel, atol=1)
        distance = np.linalg.norm(y - X @ workbench.value("lab.trial"))
        assert reading(lab, "distance") == pytest.approx(distance)
        assert distance > np.sqrt(6)


def test_the_view_turns_and_the_plane_collapses(show, workbench):
    lab = show("ProjectionLab()")
    space, plane = lab.locator("[data-space]"), lab.locator(".neq-plot .neq-plane-area")
    views = [pixels(plane)]
    corner = space.bounding_box()
    mouse = workbench.page.mouse
    mouse.move(corner["x"] + 20, corner["y"] + 20)
    mouse.down()
    mouse.move(corner["x"] + 90, corner["y"] + 40, steps=3)
    mouse.up()
    views.append(pixels(plane))
    space.press("ArrowLeft")
    assert not np.allclose(views[0], views[1])
    assert not np.allclose(views[1], pixels(plane))
    lab.get_by_role("button", name="Make every x equal").click()
    assert (len(pixels(plane)), reading(lab, "rank")) == (2, 1)
    assert_allclose([reading(lab, "fitted"), workbench.value("lab.fitted")], 2)
    drag(ring(lab), 30, 0)
    assert "NaN" not in lab.inner_html()


@pytest.mark.parametrize("move", [drag, touch_drag])
@pytest.mark.parametrize(
    ("code", "trait"),
    [
        ("FitLab([0, 1, 3], [2, 1, 6], guess=(4, 0.2))", "guess"),
        ("CostLab([0, 1, 3], [2, 1, 6], trial=(4, 0.2))", "trial"),
        ("ProjectionLab([0, 1, 3], [2, 1, 6], trial=(4, 0.2))", "trial"),
    ],
)
def test_grabbing_your_line_slides_it_and_adds_no_point(show, workbench, code, trait, move):
    lab = show(code)
    line, unit = lab.locator(".neq-grip"), (centre(point(lab, 1)) - centre(point(lab, 0)))[1]
    workbench.page.mouse.click(*centre(line))
    move(line, 0, -30)
    x, (bias, slope) = workbench.value(f"[lab.x, lab.{trait}]")
    assert (x, slope) == ([0, 1, 3], 0.2)
    assert bias == pytest.approx(4 + 30 / unit, abs=0.05)


def test_a_point_on_your_line_is_grabbed_before_the_line(show, workbench):
    lab = show("FitLab([0, 1, 3], [2, 4, 6], guess=(4, 0))")
    x, y = centre(point(lab, 1))
    workbench.page.mouse.move(x + 11, y)
    workbench.page.mouse.down()
    workbench.page.mouse.move(x + 11, y - 40)
    workbench.page.mouse.up()
    assert workbench.value("[lab.guess, bool(lab.y[1] > 4)]") == [[4, 0], True]
