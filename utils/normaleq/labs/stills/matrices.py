"""X, y, XᵀX and Xᵀy, written out in two rows and two columns."""

import numpy as np
from matplotlib.axes import Axes

from ...inputs import Array
from .captions import number
from .marks import draw_label

Texts = dict[str, list[str]]  # the lines of each matrix
ROWS_SHOWN = 8
LETTER, LINE = 6.1, 12.5  # the width and height of a letter, in points


def matrix_texts(X: Array, targets: Array, panels: list[str]) -> Texts:
    y = targets[:, None]
    every = {"X": X, "y": y, "XtX": products(X, X), "Xty": products(X, y)}
    shown = {name.replace("t", "ᵀ"): every[name] for name in every if name in panels}
    return {name: matrix_lines(name, matrix) for name, matrix in shown.items()}


def products(A: Array, B: Array) -> Array:
    """AᵀB, with 0 where the terms cancel to within rounding."""
    with np.errstate(over="ignore", invalid="ignore"):
        terms = A[:, :, None] * B[:, None, :]
        sums = terms.sum(axis=0)
        return np.where(np.abs(sums) < 1e-13 * np.abs(terms).max(axis=0, initial=0), 0, sums)


def matrix_lines(name: str, matrix: Array) -> list[str]:
    cut = name in ("X", "y") and len(matrix) > ROWS_SHOWN
    shown = matrix[: ROWS_SHOWN - 1] if cut else matrix
    cells = [[number(value, 6) for value in row] for row in shown]
    cells += [[":"] * matrix.shape[1]] * cut  # The monospaced font has no ⋮.
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    rows = ["[" + "  ".join(map(str.rjust, row, widths)) + "]" for row in cells] or ["[ ]"]
    return [name.center(len(rows[0])), *rows]


def extent(texts: Texts, *names: str) -> Array:
    """The width and height, in points, that would hold any one of the named matrices."""
    sizes = [(len(texts[name][0]) + 2, len(texts[name]) + 1) for name in names if name in texts]
    return np.max([(0, 0), *sizes], axis=0) * [LETTER, LINE]


def grid_size(texts: Texts) -> tuple[float, float]:
    width = extent(texts, "X", "XᵀX")[0] + extent(texts, "y", "Xᵀy")[0]
    return width, extent(texts, "X", "y")[1] + extent(texts, "XᵀX", "Xᵀy")[1]


def draw_matrices(axes: Axes, texts: Texts) -> None:
    axes.set_axis_off()
    left, upper = extent(texts, "X", "XᵀX")[0], extent(texts, "X", "y")[1]
    top = grid_size(texts)[1] / 2
    for name, lines in texts.items():
        corner = left * ("y" in name) - 48, top - upper * ("ᵀ" in name)
        style = {"family": "monospace", "size": 10, "ha": "left", "va": "top", "gid": name}
        draw_label(axes, "\n".join(lines), np.array([0, 0.5]), corner, **style)
