"""The words round a picture, and numbers written as the live lab writes them."""

import textwrap
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from .marks import AREAS, LINES

Readout = tuple[str, str, str]  # the kind of mark that it explains, if any; a name; its numbers
LETTERS_PER_INCH = 13
LINE_HEIGHT = 0.22  # inches


def number(value: float, digits: int = 4, noise: float = 0) -> str:
    size = abs(value)
    if not np.isfinite(size):
        return "∞" if value == np.inf else "undefined"
    if size <= noise:
        return "0"
    plain = 1e-4 <= size < 1e13
    digits = max(digits, len(str(int(size)))) if plain else digits
    rounded = Context(digits, ROUND_HALF_UP).create_decimal(float(value)).normalize()
    text = format(rounded, "e" if not plain else "f" if size < 1e4 else ",f")
    return text.replace("-", "−").replace("e+", "e")


def vector(values: ArrayLike, noise: float = 1e-11) -> str:
    return f"({', '.join(number(v, 4, noise).replace(',', '') for v in np.ravel(values))})"


def draw_captions(figure: Figure, readouts: Iterable[Readout], notes: Iterable[str]) -> None:
    """A legend below and the lab's message above. The figure grows to hold them."""
    readouts, room = list(readouts), int(figure.get_figwidth() * LETTERS_PER_INCH)
    texts = [f"{name}: {numbers}" if numbers else name for _, name, numbers in readouts]
    texts = [textwrap.fill(text, room - 8) for text in texts]
    swatches = [
        Patch(**AREAS[kind]) if kind in AREAS else Line2D([], [], **LINES.get(kind, {"lw": 0}))
        for kind, _, _ in readouts
    ]
    columns = max(1, room // (max(map(len, texts)) + 6))
    figure.legend(swatches, texts, loc="lower center", ncols=columns, fontsize=10)
    message = textwrap.wrap(" ".join(filter(None, notes)), room)
    if message:
        figure.suptitle("\n".join(message), size=10)
    rows = np.ceil(len("\n".join(texts).splitlines()) / columns)
    above, below = 0.2 + LINE_HEIGHT * len(message), 0.75 + LINE_HEIGHT * rows
    height = above + figure.get_figheight() + below
    figure.set_figheight(height)
    figure.subplots_adjust(bottom=below / height, top=1 - above / height)
