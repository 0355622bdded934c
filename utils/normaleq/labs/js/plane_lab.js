// @ts-check
// PlaneLab: examples with two features, in a box with their plane, and on a plan from above.

import { Box, SQUARE } from "./box.js";
import { boxDoor, boxExample, boxPlane } from "./box_plane.js";
import { boxPoints } from "./box_points.js";
import { button, labFrame, message, slider } from "./controls.js";
import { format, html } from "./dom.js";
import { FloorPlan } from "./floor_plan.js";
import { listenForDrags } from "./handles.js";
import { matrixPanel } from "./matrices.js";
import { firmnessNote, planeReadouts, slopeNote, withoutUnit } from "./plane_words.js";
import { planesOf } from "./planes.js";
import { roomFor } from "./plot.js";
import { LabState } from "./state.js";
import { clamp } from "./vectors.js";

/** @typedef {import("./planes.js").Vector} Vector */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

const RIDGE_STEPS = 60;

/** @param {{ points: Vector[], swing: number, ridge: number, look: number | null, new_example: Vector | null }} values */
function sceneOf({ points, swing, ridge, look, new_example }) {
  const planes = planesOf(points);
  const isDoor = !ridge && planes.rank > 0 && planes.rank < 3;
  const kind = ridge && points.length ? "ridge" : isDoor && swing ? "door" : "best";
  const shown =
    kind === "ridge" ? planes.ridge(ridge) : kind === "door" ? planes.swung(swing) : planes.best;
  return { points, planes, isDoor, kind, shown, look: look && look - 1, example: new_example };
}

/** It runs from 0 through powers of ten that suit the data. @param {LabState} state */
function ridgeSlider(state) {
  const [low, high] = state.model.get("_ridge_powers");
  const perStep = (high - low) / RIDGE_STEPS;
  const control = slider("Ridge λ", [0, RIDGE_STEPS, 1], (/** @type {number} */ position) =>
    state.update({ ridge: position && Number((10 ** (low + position * perStep)).toPrecision(2)) }),
  );
  const draw = () => {
    const { ridge } = state.values;
    control.draw(
      ridge && clamp(Math.round((Math.log10(ridge) - low) / perStep), 1, RIDGE_STEPS),
      format(ridge),
    );
  };
  return { element: control.element, draw };
}

/** @param {{ model: { get: (name: string) => never }, el: HTMLElement }} view */
function render({ model, el }) {
  const state = new LabState(model, ["points", "swing", "ridge", "look", "new_example"]);
  /** @type {string[][]} */
  const [labels, panels] = [model.get("_labels"), model.get("_panels")];
  const scene = () => sceneOf(/** @type {Parameters<typeof sceneOf>[0]} */ (state.values));
  const heightRoom = () => roomFor(scene().points.map((point) => point[2]));
  let heights = heightRoom();

  // On a phone the panels are stacked, and both must share the screen with the readouts.
  const [boxHeight, planHeight] = matchMedia("screen and (max-width: 600px)").matches
    ? [270, 220]
    : [350, 350];
  const box = new Box(state, boxHeight);
  const plan = new FloorPlan(state, planHeight, (at) => {
    const { points, shown } = scene();
    const inside = [0.1, 0.9].map((share) => heights[0] + share * (heights[1] - heights[0]));
    return Number(
      clamp(points.length ? shown.height(at) : 5, inside[0], inside[1]).toPrecision(15),
    );
  });
  const parts = [boxPlane(box), boxExample(box), boxPoints(state, box, plan), boxDoor(state, box)];
  listenForDrags(box, state, {
    drag: (/** @type {Vector} */ [right, down]) => box.turn([right / 120, down / 120]),
  });
  const viewOf = (/** @type {number | null} */ look) =>
    /** @type {Vector[]} */ (model.get("_views"))[look ?? 0];
  box.view = viewOf(state.values.look);

  const lookAlong = (/** @type {number | null} */ look) => {
    state.update({ look });
    box.glideTo(viewOf(look));
  };
  const reframe = () => {
    heights = heightRoom();
    plan.reframe();
  };
  const reset = () => {
    plan.selected = null;
    state.reset();
    reframe();
    box.glideTo(viewOf(state.values.look));
  };
  const [ridge, matrices, lines, note] = [
    ridgeSlider(state),
    matrixPanel(panels),
    planeReadouts(labels),
    message(),
  ];
  labFrame(el, "Plane lab", {
    controls: [
      ...[1, 2].map((j) => button(`Look along ${withoutUnit(labels[j - 1])}`, () => lookAlong(j))),
      button("Corner view", () => lookAlong(null)),
      ...plan.buttons,
      panels.includes("squeeze") && button("Squeeze the plan", () => plan.squeeze()),
      button("Reset", reset),
      panels.includes("ridge") && ridge.element,
    ],
    panels: [box.element, plan.plot.element],
    notes: [
      html(
        "div",
        { class: "neq-row neq-plane-notes" },
        html("div", {}, lines.element, note.element),
        matrices.element,
      ),
    ],
    help: "In the box, drag a point up or down, or the background to turn it; hollow points are under the plane. On the plan, drag a point, or pick a free spot to add one. Keys: Tab, arrows, N and P for next and previous, Delete.",
  }).classList.add("neq-plane-lab");

  state.received = (name = "") => {
    if (name === "points" || name === "new_example") reframe();
    if (name === "look") box.glideTo(viewOf(state.values.look));
  };
  return state.start(() => {
    const now = scene();
    const y = now.points.map((point) => point[2]);
    // The axes hold still during a drag. Afterwards, a point left at the floor or lid earns more room.
    const edge = (heights[1] - heights[0]) / 100;
    if (!state.held && y.some((value) => value < heights[0] + edge || value > heights[1] - edge))
      heights = heightRoom();
    plan.draw(undefined);
    plan.drawLines(now);
    box.draw([...plan.limits, heights]);
    for (const draw of parts) draw(now);
    ridge.draw();
    matrices.draw(
      now.points.map(([a, b]) => [1, a, b]),
      y,
      3,
      plan.selected,
    );
    lines.draw(now);
    note.draw(
      firmnessNote(
        now,
        SQUARE.map((corner) => box.toData(corner)),
      ),
      slopeNote(now, labels.map(withoutUnit)),
      plan.notice,
    );
  });
}

export default { render };
