"""What PlaneLab's picture says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...inputs import Array
from ..planes import Plane, Planes
from .captions import Readout, number, vector
from .data import State

LOOSE = 5


@dataclass(frozen=True)
class Scene:
    planes: Planes
    kind: str  # which plane is on show: "best", "door" or "ridge"
    shown: Plane
    look: int | None  # a feature, counted from 0
    example: tuple[float, float] | None
    labels: list[str]

    def name(self, j: int) -> str:
        return re.sub(r"\s+\(.*\)$", "", self.labels[j])

    def noise(self, k: int) -> float:
        """The size of rounding in θₖ."""
        return 1e-11 * self.planes.sizes[2] / ([1, *self.planes.sizes][k] or 1)

    def slope_words(self, slope: float, j: int) -> str:
        return number(slope, 4, self.noise(j + 1))

    def plane_words(self, plane: Plane) -> str:
        theta = [f"θ{'₀₁₂'[k]} = {number(c, 4, self.noise(k))}" for k, c in enumerate(plane.theta)]
        cost = (
            "is undefined"
            if plane.cost is None
            else f"= {number(plane.cost, 4, self.noise(0) ** 2)}"
        )
        return f"{', '.join(theta)};  J {cost}"


def readouts(state: State, scene: Scene) -> Iterator[Readout]:
    planes, shown = scene.planes, scene.shown
    yield "best", "Best" if planes.rank == 3 else "Shortest", scene.plane_words(planes.best)
    if scene.kind != "best":
        yield (
            "guess" if scene.kind == "door" else "descent",
            scene.kind.title(),
            scene.plane_words(shown),
        )
    if scene.example and planes.rank:
        height = number(float(shown.height(scene.example)), 4, scene.noise(0))
        yield "stalk", "New example", f"ŷ = {height} at {vector(scene.example, 0)}"
    if (j := scene.look) is not None:
        alone = planes.alone(j)[0] if planes.varies[j] else np.nan
        yield (
            "slices",
            "Slope in the plane",
            f"{scene.slope_words(shown.slopes[j], j)} for {scene.name(j)}",
        )
        yield "rival", "Slope alone", scene.slope_words(alone, j)
    if "ridge" in state["_panels"]:
        yield "", "Ridge λ", number(state["ridge"])


def notes(scene: Scene, corners: Array) -> list[str]:
    return [firmness_note(scene, corners), slope_note(scene)]


def firmness_note(scene: Scene, corners: Array) -> str:
    rank = scene.planes.rank
    if rank == 0:
        return "XᵀX is singular: there are no points, so every plane is as good as any other."
    if rank == 3:
        most = max(map(scene.planes.looseness, corners))
        warning = (
            f"The plane is loose: raise one point by 1, and a corner can move by {number(most, 2)}."
        )
        return warning if most >= LOOSE and scene.kind != "ridge" else ""
    where = "in line" if rank == 2 else "all in one place"
    cause = f"XᵀX is singular: on the plan the points are {where}"
    if scene.kind == "ridge":
        return f"{cause}. Ridge has closed the door: one plane is best."
    return (
        f"{cause}, so the plane {'is a door on a hinge' if rank == 2 else 'can tip any way'}. "
        "The green ring swings it, and J stays the same. Orange has the shortest θ."
    )


def slope_note(scene: Scene) -> str:
    planes, slopes, j = scene.planes, scene.shown.slopes, scene.look
    if j is None or not planes.varies[j]:
        return ""
    other = scene.name(1 - j)
    key = f"Each solid line holds {other} fixed, at the number beside it. Larger dots have more."
    if scene.kind == "ridge":
        return key
    alone, trend = planes.alone(j)
    more = number(trend, 4, 1e-11 * planes.sizes[1 - j] / planes.sizes[j])
    own, others = scene.slope_words(slopes[j], j), scene.slope_words(slopes[1 - j], 1 - j)
    others = f"({others})" if others.startswith("−") else others
    return (
        f"{key} Along the dashed line, {other} changes by {more} when {scene.name(j)} goes up "
        "by 1. The slope alone counts that too: "
        f"{own} + {more} × {others} = {scene.slope_words(alone, j)}."
    )
