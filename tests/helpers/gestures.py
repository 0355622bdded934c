"""Take hold of a lab, and read what it shows."""

import json
import re

import numpy as np


def centre(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def point(lab, i):
    return lab.locator(f'[data-point="{i}"]')


def press_and_move(element, right, down):
    """A drag with the button still held."""
    element.scroll_into_view_if_needed()
    mouse, (x, y) = element.page.mouse, centre(element)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=5)


def drag(element, right, down):
    press_and_move(element, right, down)
    element.page.mouse.up()


def touch_drag(element, right, down):
    element.scroll_into_view_if_needed()
    session = element.page.context.new_cdp_session(element.page)
    x, y = centre(element)
    for kind, share in [("Start", 0), *(("Move", k / 5) for k in range(1, 6))]:
        finger = {"x": x + share * right, "y": y + share * down}
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    element.page.evaluate("new Promise(requestAnimationFrame)")


def reading(lab, name):
    """The JSON in the lab's data-NAME attribute."""
    return json.loads(lab.locator(f"[data-{name}]").get_attribute(f"data-{name}"))


def pixels(path):
    """The corners of an SVG path made of moves and lines."""
    numbers = re.findall(r"-?\d+\.?\d*", path.get_attribute("d"))
    return np.array(numbers, dtype=float).reshape(-1, 2)


def drawn(lab, kind, points):
    """The corners of a path on the scatter plot, in data units, measured against the dots."""
    read = "(dots) => dots.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value])"
    dots = np.array(lab.locator("[data-point]").evaluate_all(read))
    corners = pixels(lab.locator(f".neq-plot .{kind}").first)
    scales = [np.polyfit(dots[:, axis], np.array(points)[:, axis], 1) for axis in (0, 1)]
    return [np.polyval(scales[axis], corners[:, axis]) for axis in (0, 1)]


def numpy_fit(points, degree=1):
    x, y = np.transpose(points)
    return np.linalg.lstsq(np.vander(x, degree + 1, increasing=True), y)[0]
