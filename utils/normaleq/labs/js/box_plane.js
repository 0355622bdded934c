// @ts-check
// The plane in PlaneLab's box, what is marked on it, and the ring that swings it when it is a door.

import { drawLabels, SQUARE, withinBox } from "./box.js";
import { format, set, show, svg } from "./dom.js";
import { handle, place } from "./handles.js";
import { clamp, dot, minus, norm, plus, range, times, unit } from "./vectors.js";

/** @typedef {import("./planes.js").Vector} Vector */
/** @typedef {import("./plane_lab.js").Scene} Scene */
/** @typedef {import("./box.js").Box} Box */

const WIDEST_SWING = 88; // degrees
const ARM = 0.75; // from the hinge to the ring

/** @param {Box} box @param {import("./planes.js").Plane} plane @param {Vector[]} places */
const onPlane = (box, plane, places) =>
  withinBox(places.map((at) => [...at, box.share(plane.height(box.toData(at)), 2)]));

/** Where a line through a place crosses the floor, from wall to wall. @param {Vector} at @param {Vector} way */
function chord(at, way) {
  const exit = (/** @type {number} */ side) =>
    side * Math.min(...way.map((step, j) => (1 - side * Math.sign(step) * at[j]) / Math.abs(step)));
  return [-1, 1].map((side) => plus(at.slice(0, 2), way, exit(side)));
}

/** @param {Box} box @returns {(scene: Scene) => void} */
export function boxPlane(box) {
  const [sheet, mesh, outline, hinge, slices, alone] = [
    "neq-sheet",
    "neq-mesh",
    "neq-outline",
    "neq-best",
    "neq-slices",
    "neq-rival",
  ].map((kind) => box.layer(kind));
  const heldAt = box.scene.appendChild(svg("g"));
  return ({ points, planes, shown, kind, look }) => {
    const { best, centre, rank } = planes;
    const edge = (/** @type {typeof best} */ plane) => {
      const corners = points.length ? onPlane(box, plane, SQUARE) : [];
      return box.path([[...corners, ...corners.slice(0, 1)]]);
    };
    /** Along feature j, one for each tick of the other. @param {number} j */
    const linesAlong = (j) =>
      (points.length ? box.gridShares(1 - j) : []).map((s) =>
        onPlane(
          box,
          shown,
          [-1, 1].map((end) => (j ? [s, end] : [end, s])),
        ),
      );
    const across = (/** @type {Vector} */ way) =>
      chord(
        box.toBox(centre),
        way.map((step, j) => step / box.half(j)),
      );

    set(sheet, { d: edge(shown) });
    set(mesh, { d: box.path([...linesAlong(0), ...linesAlong(1)]) });
    set(outline, { d: shown === best ? "" : edge(best) });
    set(hinge, {
      d: rank === 2 ? box.path([onPlane(box, shown, across(planes.hinge))]) : "",
    });
    set(box.element, { "data-plane": kind });

    const held = look === null ? [] : linesAlong(look);
    set(slices, { d: box.path(held) });
    drawLabels(
      heldAt,
      "neq-label neq-faint",
      held.flatMap((line, k) => {
        const [end] = line.map((spot) => box.pixel(spot)).sort((p, q) => q[0] - p[0]);
        return end
          ? [{ text: box.ticks[1 - Number(look)][k].text, at: plus(end, [4, 4]), anchor: "start" }]
          : [];
      }),
    );
    if (look === null || !planes.varies[look]) return void set(alone, { d: "" });
    // Fitting one feature alone walks along the plan's trend, on the best plane.
    const trend = [1, planes.alone(look)[1]];
    const ends = [-1, 1].map((end) => {
      const run = box.toData([end, end])[look] - centre[look];
      const at = plus(centre.slice(0, 2), look ? trend.toReversed() : trend, run);
      return box.toBox([...at, best.height(at)]);
    });
    set(alone, { d: box.path([withinBox(ends)]) });
  };
}

/** @param {Box} box @returns {(scene: Scene) => void} */
export function boxExample(box) {
  const stalk = box.layer("neq-stalk");
  const mark = set(box.layer("neq-new", "circle"), { r: 7 });
  return ({ example, shown, points }) => {
    const isShown = example && points.length;
    for (const element of [stalk, mark]) show(element, isShown);
    if (!isShown) return;
    const spot = box.toBox([...example, shown.height(example)]).map((share) => clamp(share, -1, 1));
    set(stalk, { d: box.path([[spot, spot.with(2, -1)]]) });
    place(mark, box.pixel(spot), null);
  };
}

/** @param {import("./state.js").LabState} state @param {Box} box @returns {(scene: Scene) => void} */
export function boxDoor(state, box) {
  const arc = box.layer("neq-own-contour");
  let door = {
    angle: 0,
    spotAt: (/** @type {number} */ _) => [0],
    swingAt: (/** @type {number} */ _) => 0,
  };
  const angles = (/** @type {number} */ step) =>
    range((2 * WIDEST_SWING) / step + 1).map((k) => k * step - WIDEST_SWING);
  const swingTo = (/** @type {number} */ angle) =>
    state.update({ swing: door.swingAt(clamp(angle, -WIDEST_SWING, WIDEST_SWING)) });
  const ring = box.svg.appendChild(
    handle(
      "neq-yours",
      { "data-handle": "swing" },
      {
        trait: "swing",
        move: (/** @type {Vector} */ pixel) => {
          // Of two places on the arc that look alike, stay with the nearer.
          const miss = (/** @type {number} */ angle) =>
            norm(minus(box.pixel(door.spotAt(angle)), pixel)) + 0.05 * Math.abs(angle - door.angle);
          swingTo(angles(0.25).reduce((best, angle) => (miss(angle) < miss(best) ? angle : best)));
        },
        nudge: (/** @type {number} */ right, /** @type {number} */ up) =>
          swingTo(door.angle + 3 * (up + right)),
      },
    ),
  );

  return ({ planes, shown, isDoor }) => {
    for (const element of [arc, ring]) show(element, isDoor);
    if (!isDoor) return;
    const inBox = (/** @type {Vector} */ slopes) =>
      slopes.map((slope, j) => (slope * box.half(j)) / box.half(2));
    const push = inBox(planes.hinged);
    const out = times(push[0] > push[1] ? 1 : -1, unit(push)); // to the right, at first sight
    const tilt = (/** @type {typeof shown} */ plane) => dot(inBox(plane.slopes), out);
    const radians = Math.PI / 180;
    door = {
      angle: Math.atan(tilt(shown)) / radians,
      spotAt: (angle) =>
        plus(
          box.toBox(planes.centre),
          [...times(Math.cos(angle * radians), out), Math.sin(angle * radians)],
          ARM,
        ),
      swingAt: (angle) => (Math.tan(angle * radians) - tilt(planes.best)) / dot(push, out),
    };
    set(arc, { d: box.path([angles(4).map(door.spotAt)]) });
    place(
      ring,
      box.pixel(door.spotAt(door.angle)),
      `The door, swung to ${format(Math.round(door.angle))} degrees`,
    );
  };
}
