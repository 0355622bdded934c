"""Every lesson, run in real JupyterLab and presented at 1280 × 720."""

import pytest

from gestures import drag, point, reading
from jupyter_lab import open_notebook
from normaleq.course.lessons import lesson_paths
from slides import SHOWN, walk

SCREEN = (1280, 720)


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_slide_fits(browser, server, path):
    notebook = open_notebook(browser, server, path.name, size=SCREEN)
    notebook.run_all()
    slides = list(walk(notebook, path))
    broken = '.jp-RenderedText[data-mime-type*="stderr"], mjx-merror, .Toastify__toast'
    troubles = notebook.page.locator(broken).all_text_contents() + notebook.errors
    notebook.close()
    assert len(slides) >= 4
    assert [(title, problem) for title, problem in slides if problem] == []
    assert troubles == []


def test_a_point_is_dragged_inside_a_slide(browser, server):
    path = lesson_paths()[0]
    notebook = open_notebook(browser, server, path.name, size=SCREEN)
    notebook.run_all()
    next(walk(notebook, path))
    lab = notebook.page.locator(f"{SHOWN} .neq-lab")
    drag(point(lab, 0), -200, 0)  # to the left edge, where the deck has an invisible overlay
    before = reading(lab, "theta")
    drag(point(lab, 0), 0, -100)
    assert reading(lab, "theta")[1] < before[1]
    lab.get_by_role("button", name="Show squares").click()
    assert lab.get_by_role("button", name="Show sticks").is_visible()
    notebook.close()
