"""What every picture keeps to."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gestures import centre, drag, reading, touch_drag

FIT = "FitLab([1, 2, 4, 6], [2, 4, 5, 9], panels=['theta', 'cost', 'X', 'y', 'XtX', 'Xty'])"
COST = "CostLab([0, 1, 2], [2, 1, 6], gradient=True, equations=True, descent=True, steps=4)"
PLANE = "PlaneLab([(1, 1), (2, 2), (4, 4)], [3, 6, 5], swing=1, new_example=(3, 1))"
# A lab, a handle in it, the trait that the handle changes, and a readout that follows.
LABS = {
    "fit": (FIT, '[data-point="1"]', "points", "theta"),
    "cost": (COST, '[data-handle="theta"]', "trial", "trial"),
    "singular": ("SingularLab(dependence=1, ridge=3)", '[data-handle="theta"]', "along", "trial"),
    "projection": ("ProjectionLab()", '[data-handle="theta"]', "trial", "trial"),
    "plane": (PLANE, '[data-handle="new"]', "new_example", "prediction"),
}
pytestmark = pytest.mark.parametrize(("code", "handle", "trait", "shown"), LABS.values(), ids=LABS)


@pytest.mark.parametrize(
    "move",
    [lambda element: touch_drag(element, 35, 25), lambda element: element.press("ArrowDown")],
    ids=["touch", "keyboard"],
)
def test_touch_and_keyboard_move_a_handle(show, workbench, code, handle, trait, shown, move):
    lab = show(code)
    before, was_shown = workbench.value(f"lab.{trait}"), reading(lab, shown)
    move(lab.locator(handle))
    assert workbench.value(f"lab.{trait}") != before
    assert reading(lab, shown) != was_shown
    lab.get_by_role("button", name="Reset").click()
    assert workbench.value(f"lab.{trait}") == before


def test_two_views_agree_and_another_lab_is_left_alone(show, workbench, code, handle, trait, shown):
    labs = show(code, displayed=f"lab, lab, {code}")
    labs.nth(2).locator("[data-theta]").wait_for()
    before = reading(labs.first, shown)
    drag(labs.nth(1).locator(handle), 35, 25)
    workbench.value(f"lab.{trait}")
    assert reading(labs.nth(0), shown) == reading(labs.nth(1), shown) != before
    assert reading(labs.nth(2), shown) == before
    assert labs.locator("[id]").count() == 0


def test_axe_finds_nothing_serious_in_either_theme(show, workbench, code, handle, trait, shown):
    lab = show(code)
    lab.locator(handle).focus()
    backgrounds = set()
    for theme in ["JupyterLab Dark", "JupyterLab Light"]:
        workbench.use_theme(theme)
        found = Axe().run(workbench.page, context=".neq-lab").response["violations"]
        assert [
            (v["id"], v["nodes"]) for v in found if v["impact"] in {"serious", "critical"}
        ] == []
        backgrounds.add(lab.evaluate("(lab) => getComputedStyle(lab).backgroundColor"))
    assert len(backgrounds) == 2


def test_at_700_pixels_it_fits_stays_legible_and_drags(show, workbench, code, handle, trait, shown):
    wide = workbench.page.viewport_size
    workbench.page.set_viewport_size({**wide, "width": 700})
    try:
        lab = show(code)
        assert lab.evaluate("(lab) => lab.scrollWidth <= lab.clientWidth")
        edges = lab.locator("button, input, table, .neq-plot").evaluate_all(
            "(all) => all.map((part) => part.getBoundingClientRect().right)"
        )
        assert max(edges) <= 700
        assert lab.locator(".neq-axis-title").first.bounding_box()["height"] >= 16
        before = centre(lab.locator(handle))
        drag(lab.locator(handle), 25, 25)
        assert centre(lab.locator(handle))[0] > before[0] + 15
    finally:
        workbench.page.set_viewport_size(wide)


def test_after_shift_enter_tab_reaches_the_lab_and_does_not_trap(
    bench_of_two, code, handle, trait, shown
):
    notebook = bench_of_two
    notebook.rewrite(0, f"lab = {code}\nlab")
    notebook.select(0)
    notebook.press("Shift+Enter")
    notebook.wait_until_idle()
    notebook.page.locator(".neq-lab [data-theta]").wait_for()
    assert notebook.selected == 1
    notebook.press("Tab")
    expect(notebook.page.locator(".neq-handle:focus")).to_have_count(1)
    before = notebook.value("lab.get_state()")
    notebook.press("ArrowUp")
    assert notebook.value("lab.get_state()") != before

    notebook.press("Escape", "Tab")
    expect(notebook.page.locator(".neq-handle:focus")).to_have_count(1)
    notebook.press(*["Tab"] * 7)
    assert notebook.page.locator(".neq-lab:focus-within").count() == 0
