"""A figure laid out again for a phone, where shrinking it would leave its text unreadable."""

import math
import textwrap
from base64 import b64encode
from copy import deepcopy
from io import BytesIO
from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

WIDTH, PANEL_HEIGHT = 4.2, 2.5  # inches. On a screen of 375 px, 11 pt is then 13 px.
SMALL_PANEL = 2.5  # inches across. Two of these share a row.
DPI = 150
CHARACTERS = 34  # in a line of a title


def narrowed(original: Figure) -> Figure:
    """A copy with its panels stacked, and its legend below them."""
    figure = deepcopy(original)
    plt.close(figure)  # The copy of a pyplot figure joins pyplot, which would show it.
    figure.set_layout_engine("constrained", hspace=0.06)
    places = {axes: place for axes in figure.axes if (place := axes.get_subplotspec())}
    panels = list(places)  # A colour bar has no place.
    width, height = figure.get_size_inches()
    across = places[panels[0]].get_gridspec().ncols
    columns = 2 if width / across < SMALL_PANEL else 1
    rows = math.ceil(len(panels) / columns)
    if len(panels) > 1:
        height = rows * PANEL_HEIGHT * (0.8 if columns == 2 else 1)
        stack(panels, rows, columns)
    for panel in panels:
        panel.title.set_text(textwrap.fill(panel.get_title(), CHARACTERS // columns))
    figure.set_size_inches(WIDTH, height + gather_legends(figure))
    figure.draw_without_rendering()
    for panel in filter(is_crowded, panels):
        panel.tick_params(axis="x", labelrotation=90)
    return figure


def stack(panels: list[Axes], rows: int, columns: int) -> None:
    grid = panels[0].figure.add_gridspec(rows, columns)
    for place, panel in enumerate(panels):
        panel.set_subplotspec(grid[place])
        if place % columns == 0 and panel.get_shared_y_axes().joined(panel, panels[0]):
            panel.tick_params(labelleft=True)
            panel.set_ylabel(panels[0].get_ylabel())


def gather_legends(figure: Figure) -> float:
    """In a narrow panel a legend would hide the data. Gives the inches that it needs below."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        if legend := axes.get_legend():
            labels = [text.get_text() for text in legend.get_texts()]
            entries |= dict(zip(labels, legend.legend_handles, strict=True))
            legend.remove()
    if not entries:
        return 0
    columns = 2 if max(map(len, entries)) < CHARACTERS / 2 else 1
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
    return 0.25 * math.ceil(len(entries) / columns)


def is_crowded(axes: Axes) -> bool:
    boxes = [label.get_window_extent() for label in axes.get_xticklabels() if label.get_text()]
    return any(left.overlaps(right) for left, right in pairwise(boxes))


def stored_form(figure: Figure) -> dict[str, Any] | None:
    """None for a figure that fits already, or that is more than one plain grid of panels."""
    places = [place for axes in figure.axes if (place := axes.get_subplotspec())]
    is_grid = len({place.get_gridspec() for place in places}) == 1
    if figure.get_figwidth() <= WIDTH or not is_grid or len(set(places)) < len(places):
        return None
    narrowed(figure).savefig(picture := BytesIO(), format="webp", dpi=DPI, bbox_inches="tight")
    return {"version": 1, "webp": b64encode(picture.getvalue()).decode()}
