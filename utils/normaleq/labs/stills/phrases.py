"""What is said about a fit to points."""

import numpy as np
from numpy.typing import ArrayLike

from ..curves import merged
from .captions import number
from .data import Data


def theta_words(data: Data, theta: ArrayLike) -> str:
    entries = enumerate(np.ravel(theta))
    return ", ".join(f"θ{'₀₁₂₃₄₅₆₇₈₉'[k]} = {number(c, 4, data.noise(k))}" for k, c in entries)


def cost_words(data: Data, cost: float | None) -> str:
    return "J is undefined" if cost is None else f"J = {number(cost, 4, data.noise() ** 2)}"


def singular_note(data: Data) -> str:
    if not data.best.singular:
        return ""
    size = len(data.best.theta)
    shape = "curve" if size > 2 else "line"
    if not len(data.x):
        return f"XᵀX is singular: there are no points, so every {shape} is as good as any other."
    rank = len(np.unique(merged(data.x)))
    cause = f"{size} parameters need {size} different x values, and there are {rank}"
    if rank == 1:
        cause = "there is only one point" if len(data.x) == 1 else "every x is the same"
    return (
        f"XᵀX is singular: {cause}. Infinitely many {shape}s fit equally well. "
        "Some are drawn thin; the thick one has the shortest θ."
    )
