"""The residual plots, and a still of the whole explorer for pages with no kernel."""

import textwrap
import warnings
from io import BytesIO

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.image import imread

from .. import figures
from ..figures.style import STYLE
from ..fitting import Fit

WIDTH, LINE, DPI = 900, 19, 100  # in pixels
CHARACTERS = 104


def residual_plots(result: Fit) -> bytes:
    with mpl.rc_context(STYLE):
        return _png(figures.diagnostics(result))


def still(text: str, plots: bytes | None) -> bytes:
    """The text form, above the residual plots."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, CHARACTERS) or [""]]
    image = None if plots is None else imread(BytesIO(plots))
    below = 0 if image is None else WIDTH * image.shape[0] / image.shape[1]
    height = below + LINE * (len(lines) + 1)
    figure = Figure((WIDTH / DPI, height / DPI), DPI, facecolor="white")
    figure.set_layout_engine("none")
    for row, line in enumerate(lines, 1):
        place = 0.01, 1 - row * LINE / height
        figure.text(*place, line, family="monospace", size=10, color="black", parse_math=False)
    if image is not None:
        axes = figure.add_axes((0, 0, 1, below / height))
        axes.imshow(image)
        axes.set_axis_off()
    return _png(figure)


def _png(figure: Figure) -> bytes:
    picture = BytesIO()
    with warnings.catch_warnings():
        # Matplotlib's font lacks some scripts. The panels and the text form show them.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()
