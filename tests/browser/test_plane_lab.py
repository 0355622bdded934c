"""PlaneLab under the hand, with what it shows held against Python."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from gestures import centre, drag, pixels, press_and_move, reading, touch_drag
from normaleq import fit
from normaleq.labs.assets import script
from normaleq.labs.planes import Planes
from plane_cases import CASES

SPREAD = "PlaneLab([(1, 1), (2, 4), (4, 2), (5, 5), (7, 7)], [3, 6, 5, 9, 8], new_example=(6, 1))"
IN_LINE = "PlaneLab([(1, 1), (2, 2), (4, 4), (5, 5), (7, 7)], [3, 6, 5, 9, 8], new_example=(6, 1))"


def in_box(lab, i):
    return lab.locator(f'[data-space] [data-point="{i}"]')


def on_plan(lab, i):
    return lab.locator(f'[data-plan] [data-point="{i}"]')


def press(lab, name):
    lab.get_by_role("button", name=name, exact=True).click()
    expect(lab.locator("[data-turning]")).to_have_count(0)


def checked_points(lab, workbench):
    """The points, after making sure that the page, the kernel and NumPy agree about them."""
    points = np.array(workbench.value("lab.points"))
    X = np.c_[np.ones(len(points)), points[:, :2]]
    theta = np.linalg.lstsq(X, points[:, 2], rcond=1e-12)[0]
    assert_allclose(reading(lab, "theta"), theta, atol=1e-9)
    assert_allclose(workbench.value("lab.theta.tolist()"), theta, atol=1e-9)
    assert reading(lab, "cost") == pytest.approx(np.mean((X @ theta - points[:, 2]) ** 2) / 2)
    cells = lab.locator('[data-matrix="XtX"] td').all_inner_texts()
    assert_allclose(np.array(cells, dtype=float), (X.T @ X).ravel(), rtol=1e-5)
    return points


@pytest.fixture(scope="module")
def blank(browser):
    with browser.new_page() as page:
        yield page


@pytest.mark.parametrize(("points", "rank"), CASES.values(), ids=CASES)
def test_the_browsers_arithmetic_is_pythons(blank, points, rank):
    found = blank.evaluate(
        """async ([code, points]) => {
          const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
          const planes = (await import(address)).planesOf(points);
          const all = [planes.best, planes.ridge(0.5), planes.swung(2)];
          return [planes.rank, all.map(({ theta }) => theta), [0, 1].map(planes.alone)];
        }""",
        [script("planes"), points.tolist()],
    )
    planes = Planes(points)
    expected = planes.best, planes.ridge(0.5), planes.plane(planes.best.slopes + 2 * planes.hinged)
    assert found[0] == rank
    assert_allclose(found[1], [plane.theta for plane in expected], rtol=1e-8, atol=1e-30)
    assert_allclose(found[2], [planes.alone(j) for j in (0, 1)], rtol=1e-9)


@pytest.mark.parametrize(
    "move",
    [
        lambda dot: drag(dot, 30, -30),
        lambda dot: touch_drag(dot, 30, -30),
        lambda dot: [dot.press(key) for key in ("ArrowUp", "ArrowRight")],
    ],
    ids=["mouse", "touch", "keyboard"],
)
def test_the_box_moves_a_height_and_the_plan_a_place(show, workbench, move):
    lab = show(SPREAD)
    start = checked_points(lab, workbench)
    move(in_box(lab, 1))
    lifted = checked_points(lab, workbench)
    assert np.argwhere(lifted != start).tolist() == [[1, 2]]
    assert lifted[1, 2] > start[1, 2]
    move(on_plan(lab, 1))
    moved = checked_points(lab, workbench)
    assert np.argwhere(moved > lifted).tolist() == np.argwhere(moved != lifted).tolist()
    assert np.argwhere(moved != lifted).tolist() == [[1, 0], [1, 1]]


@pytest.mark.parametrize("turn", [(0, 0), (150, 60), (-330, -90), (380, 200)])
def test_from_any_angle_a_point_stays_under_the_pointer(show, workbench, turn):
    lab = show(SPREAD)
    box, mouse = lab.locator("[data-space]"), workbench.page.mouse
    box.hover(position={"x": 200, "y": 8})
    mouse.down()
    mouse.move(box.bounding_box()["x"] + 200 + turn[0], box.bounding_box()["y"] + 8 + turn[1])
    mouse.up()
    before, theta = centre(in_box(lab, 2)), reading(lab, "theta")
    press_and_move(in_box(lab, 2), 0, -20)
    assert_allclose(centre(in_box(lab, 2)) - before, [0, -20], atol=1.5)
    assert reading(lab, "theta") != theta
    mouse.up()


@pytest.mark.parametrize("j", [0, 1])
def test_looking_along_a_feature_draws_its_two_slopes(show, workbench, j):
    lab = show(SPREAD)
    press(lab, f"Look along x{'₁₂'[j]}")
    points = checked_points(lab, workbench)
    alone, together = fit(points[:, j], points[:, 2]).theta, reading(lab, "theta")
    read = "(dots) => dots.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value])"
    dots = np.array(lab.locator("[data-space] [data-point]").evaluate_all(read))
    scales = [np.polyfit(dots[:, 0], points[:, j], 1), np.polyfit(dots[:, 1], points[:, 2], 1)]
    for kind, slope in [("rival", alone[1]), ("slices", together[j + 1])]:
        ends = pixels(lab.locator(f"[data-space] .neq-{kind}"))[:2]
        x, y = (np.polyval(scales[axis], ends[:, axis]) for axis in (0, 1))
        assert np.diff(y) / np.diff(x) == pytest.approx(slope, abs=2e-3)
    assert reading(lab, "alone") == pytest.approx(alone[1])
    assert workbench.value("lab.look") == j + 1
    press(lab, "Corner view")
    expect(lab.get_by_text("Slope alone")).to_be_hidden()


def test_two_drags_snap_the_plan_into_line_and_a_key_leaves_it_and_returns(show, workbench):
    lab = show(SPREAD)
    first, last = centre(on_plan(lab, 0)), centre(on_plan(lab, 4))
    for i, share in [(1, 0.2), (2, 0.45)]:
        near = first + share * (last - first) + [2, 3]
        drag(on_plan(lab, i), *near - centre(on_plan(lab, i)))
    checked_points(lab, workbench)
    assert reading(lab, "rank") == workbench.value("lab.rank") == 2
    expect(lab.get_by_role("status")).to_contain_text("a door on a hinge")
    on_plan(lab, 2).press("ArrowUp")
    expect(lab.get_by_role("status")).to_contain_text("The plane is loose")
    expect(lab.locator('[data-handle="swing"]')).to_be_hidden()
    on_plan(lab, 2).press("ArrowDown")
    assert reading(lab, "rank") == 2


def test_squeezing_loosens_the_plane_until_it_is_a_door(show, workbench):
    lab, ranks = show(SPREAD), []
    for _ in range(4):
        press(lab, "Squeeze the plan")
        checked_points(lab, workbench)
        ranks.append(reading(lab, "rank"))
    assert ranks == [3, 3, 2, 2]


def test_the_door_swings_at_no_cost_and_ridge_closes_it(show, workbench):
    lab = show(IN_LINE)
    ring, predictions = lab.locator('[data-handle="swing"]'), []
    for key in ["Shift+ArrowUp"] * 7 + ["Shift+ArrowDown"] * 13:
        ring.press(key)
        predictions.append(reading(lab, "prediction"))
        assert reading(lab, "shown-cost") == pytest.approx(reading(lab, "cost"))
    assert min(predictions) < -50 < 50 < max(predictions)
    assert predictions[-1] == pytest.approx(workbench.value("lab.prediction"))

    example = lab.locator('[data-handle="new"]')
    drag(example, *(centre(on_plan(lab, 1)) + centre(on_plan(lab, 2))) / 2 - centre(example) + 2)
    on_hinge = reading(lab, "prediction")
    drag(ring, 40, -60)
    assert reading(lab, "prediction") == pytest.approx(on_hinge)

    lab.get_by_role("slider", name="Ridge λ").fill("35")
    expect(ring).to_be_hidden()
    points = checked_points(lab, workbench)
    ridge = fit(points[:, :2], points[:, 2], ridge=workbench.value("lab.ridge"))
    assert_allclose(reading(lab, "shown-theta"), ridge.theta)


def test_points_are_added_on_the_plane_and_removed_down_to_none(show, workbench):
    lab = show(SPREAD)
    theta = reading(lab, "theta")
    workbench.page.mouse.click(*(centre(on_plan(lab, 1)) + centre(on_plan(lab, 4))) / 2)
    assert len(checked_points(lab, workbench)) == 6
    assert_allclose(reading(lab, "theta"), theta)
    in_box(lab, 5).press("n")
    expect(in_box(lab, 0)).to_be_focused()
    for count in range(5, -1, -1):
        workbench.page.keyboard.press("Delete")
        assert reading(lab, "rank") == workbench.value("lab.rank") <= count
        assert "NaN" not in lab.inner_html()
    expect(lab.get_by_role("status")).to_contain_text("there are no points")
    for name in ["Look along x₂", "Squeeze the plan", "Add point"]:
        press(lab, name)
        assert "NaN" not in lab.inner_html()
    assert len(checked_points(lab, workbench)) == 1
    press(lab, "Reset")
    assert reading(lab, "theta") == theta


def test_python_moves_the_view_and_the_points_and_labels_stay_text(show, workbench):
    lab = show("PlaneLab([(1, 1)], [3], labels=['<b>a</b>', '$b$', '<img src=x>'])")
    workbench.value("lab.set_trait('points', [(0, 0, 900), (50, 0, 0), (0, 9, 5)])")
    workbench.value("lab.set_trait('look', 1)")
    expect(lab.get_by_role("status")).to_contain_text("when <b>a</b> goes up by 1")
    expect(in_box(lab, 0)).to_be_in_viewport()
    assert lab.locator("b, img, mjx-container").count() == 0


def test_a_hand_can_bring_a_height_from_eight_and_a_half_to_eight_as_lesson_05_asks(
    show, workbench
):
    features = "[(1, 0), (2, 6), (3, 6), (4, 8), (5, 12), (6, 10)]"
    lab = show(f"PlaneLab({features}, [3.5, 4.5, 4, 5, 7.5, 8.5])")
    tag, (x, y) = lab.locator("[data-space] [data-value]"), centre(in_box(lab, 5))
    press_and_move(in_box(lab, 5), 0, 0)
    expect(tag).to_have_text("8.5")
    for down in range(2, 30):
        if tag.text_content() != "8":
            lab.page.mouse.move(x, y + down)
    lab.page.mouse.up()
    expect(tag).to_have_text("8")
    expect(lab.locator("[data-plan] [data-value]")).to_have_text("(6, 10)")
    assert workbench.value("lab.points")[5] == [6, 10, 8]
