"""Every figure has a copy that can be read on a phone."""

from base64 import b64decode
from io import BytesIO

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from lesson_cells import every_lesson
from normaleq.course.lessons import read
from normaleq.course.refresh import NARROW_KEY
from normaleq.course.site.outputs import picture
from normaleq.figures.narrow import DPI, narrowed, stored_form
from normaleq.figures.style import STYLE

ROOM = 351  # pixels, on a screen of 375


@every_lesson
def test_on_a_phone_the_text_of_every_figure_is_eleven_pixels_or_more(path):
    for output in (output for cell in read(path).cells for output in cell.get("outputs", [])):
        if "image/png" in output.get("data", {}) and output.data["text/plain"].startswith("<"):
            stored = output.metadata[NARROW_KEY]["webp"]
            width = plt.imread(BytesIO(b64decode(stored)), "webp").shape[1]
            assert STYLE["font.size"] / 72 * DPI * ROOM / width >= 11
            assert f'srcset="data:image/webp;base64,{stored}"' in picture(
                output, "image/png", "", 0
            )


def test_stacked_panels_each_have_their_scale_and_the_original_is_untouched():
    figure = Figure((9, 3))
    left, right = figure.subplots(1, 2, sharey=True)
    left.set_ylabel("price")
    right.plot([1, 2], label="a line")
    right.legend()
    upper, lower = (narrow := narrowed(figure)).axes
    assert upper.get_position().y0 > lower.get_position().y1
    assert (lower.get_ylabel(), bool(lower.get_yticklabels())) == ("price", True)
    assert [text.get_text() for text in narrow.legends[0].get_texts()] == ["a line"]
    assert (figure.get_figwidth(), right.get_ylabel(), bool(right.get_legend())) == (9, "", True)


def test_axes_that_lie_on_one_another_are_not_pulled_apart():
    (figure := Figure((9, 3))).subplots().twinx()
    assert stored_form(figure) is None
