"""PlaneLab's picture."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...figures.style import DATA, FIT, GUESS, OTHER
from ...inputs import Array
from ..planes import Plane, Planes
from .box import FAINT, HEIGHT, SQUARE, WIDTH, Box, within_box
from .captions import draw_captions
from .data import State, frame_round
from .marks import (
    draw_areas,
    draw_label,
    draw_spots,
    draw_whole_line,
    inside,
    set_frame,
    side_by_side,
)
from .matrices import draw_matrices, grid_size, matrix_texts
from .plane_words import Scene, notes, readouts
from .scatter import dot_area

COLOURS = {"best": FIT, "door": GUESS, "ridge": OTHER}
WIDEST_SWING, ARM = 88, 0.75  # in degrees, and from the hinge to the ring


def draw_plane_lab(figure: Figure, state: State, planes: Planes) -> None:
    look, points = state["look"], planes.points
    kind, shown = planes.shown(state["swing"], state["ridge"])
    scene = Scene(planes, kind, shown, look and look - 1, state["new_example"], state["_labels"])
    places = np.vstack([points[:, :2], np.reshape(scene.example or [], (-1, 2))])
    limits = np.vstack([frame_round(places, [None] * 2), frame_round(points[:, 2:], [None])])
    X = np.c_[np.ones(len(points)), points[:, :2]]
    texts = matrix_texts(X, points[:, 2], state["_panels"])
    widths = [4.8, 2.9, *[grid_size(texts)[0] / 72 - 0.6] * bool(texts)]
    left, right, *side = side_by_side(figure, widths, 4.8 * HEIGHT / WIDTH, gap=0.8)
    box = Box(left, limits, state["_views"][look or 0])
    box.draw_axes(scene.labels)
    if planes.rank:
        draw_plane(box, scene)
        draw_slopes(box, scene)
        draw_points(box, scene)
    if planes.rank in (1, 2) and kind != "ridge":
        draw_door(box, scene)
    draw_plan(right, limits[:2], scene)
    for axes in side:
        draw_matrices(axes, texts)
    draw_captions(figure, readouts(state, scene), notes(scene, box.place(SQUARE)))


def on_plane(box: Box, plane: Plane, spots: Array) -> list[Array]:
    places = box.place(spots)
    return within_box(box.to_box(np.c_[places, plane.height(places)]))


def lines_along(box: Box, plane: Plane, j: int) -> list[list[Array]]:
    """One for each tick of the other feature."""
    return [on_plane(box, plane, np.roll([[-1, s], [1, s]], j, axis=1)) for s in box.grid[1 - j]]


def draw_plane(box: Box, scene: Scene) -> None:
    planes, shown, colour = scene.planes, scene.shown, COLOURS[scene.kind]
    if corners := on_plane(box, shown, SQUARE):
        draw_areas(box.axes, "sheet", [box.pixels(corners)], fc=(colour, 0.2), ec=colour)
    for line in lines_along(box, shown, 0) + lines_along(box, shown, 1):
        box.line("mesh", line, color=colour)
    if shown is not planes.best:
        corners = on_plane(box, planes.best, SQUARE)
        box.line("outline", corners + corners[:1])
    if planes.rank == 2:
        at, way = box.to_box(planes.centre)[:2], planes.hinge / box.half[:2]
        with np.errstate(divide="ignore"):
            exits = [side * np.min((1 - side * np.sign(way) * at) / abs(way)) for side in (-1, 1)]
        box.line("best", on_plane(box, shown, at + np.outer(exits, way)))


def draw_slopes(box: Box, scene: Scene) -> None:
    if (j := scene.look) is None:
        return
    for line, text in zip(lines_along(box, scene.shown, j), box.texts[1 - j], strict=True):
        box.line("slices", line, color=COLOURS[scene.kind])
        if line:
            draw_label(
                box.axes, text, np.add(max(box.pixels(line).tolist()), 4), ha="left", **FAINT
            )
    if (planes := scene.planes).varies[j]:
        runs = box.place([[-1], [1]])[:, j] - planes.centre[j]
        places = planes.centre[:2] + np.outer(runs, np.roll([1, planes.alone(j)[1]], j))
        box.line("rival", within_box(box.to_box(np.c_[places, planes.best.height(places)])))


def draw_points(box: Box, scene: Scene) -> None:
    spots, residuals = box.to_box(scene.planes.points), scene.shown.residuals
    feet = np.c_[spots[:, :2], np.clip(spots[:, 2] - residuals / box.half[2], -1, 1)]
    ends = np.stack([box.pixels(spots), box.pixels(feet)], axis=1)
    draw_areas(box.axes, "sticks", ends, 1.5)
    for spot in spots if len(spots) <= 12 else []:
        box.line("track", [spot, [*spot[:2], -1]])
    sizes = (
        -0.15 * spots[:, :2] @ box.away if scene.look is None else 0.6 * spots[:, 1 - scene.look]
    )
    radii = np.clip(10 - 2.4 * np.log10(len(spots) + 1), 2.5, 7.5) * (1 + sizes)
    fills = np.where(residuals < -1e-12 * scene.planes.sizes[2], "white", DATA)
    draw_spots(box.axes, "point", box.pixels(spots), s=1.5 * radii**2, color=fills, ec=DATA, lw=1.2)
    if scene.example:
        spot = np.clip(box.to_box(np.r_[scene.example, scene.shown.height(scene.example)]), -1, 1)
        box.line("stalk", [spot, np.r_[spot[:2], -1]])
        draw_spots(box.axes, "new", box.pixels(spot))


def draw_door(box: Box, scene: Scene) -> None:
    push = scene.planes.hinged * box.half[:2]
    out = push / np.linalg.norm(push) * (1 if push[0] > push[1] else -1)
    tilt = scene.shown.slopes * box.half[:2] / box.half[2] @ out
    angles = np.append(np.radians(np.arange(-WIDEST_SWING, WIDEST_SWING + 1, 4)), np.arctan(tilt))
    spots = (
        box.to_box(scene.planes.centre) + ARM * np.c_[np.outer(np.cos(angles), out), np.sin(angles)]
    )
    box.line("own-contour", spots[:-1])
    draw_spots(box.axes, "yours", box.pixels(spots[-1]))


def draw_plan(axes: Axes, frame: Array, scene: Scene) -> None:
    planes, j = scene.planes, scene.look
    set_frame(axes, frame, (scene.labels[0], scene.labels[1]), 1)
    draw_label(axes, "plan", np.array([frame[0, 0], frame[1, 1]]), (15, -11), **FAINT)
    if planes.rank == 2:
        draw_whole_line(axes, "best", planes.centre[:2], planes.hinge)
    if j is not None and planes.varies[j]:
        draw_whole_line(axes, "rival", planes.centre[:2], np.roll([1, planes.alone(j)[1]], j))
    draw_spots(axes, "point", planes.points[:, :2], s=dot_area(len(planes.points)))
    if scene.example:
        draw_spots(axes, "new", inside(axes, scene.example))
