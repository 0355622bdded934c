// @ts-check
// What PlaneLab says: its readouts and its message.

import { readout, readouts } from "./controls.js";
import { format, formatPair, subscript, write } from "./dom.js";

/** @typedef {import("./plane_lab.js").Scene} Scene */

const LOOSE = 5;

export const withoutUnit = (/** @type {string} */ label) => label.replace(/\s+\(.*\)$/, "");

/** @param {Scene} scene @param {number} k */
const noiseOf = ({ planes: { sizes } }, k) => (1e-11 * sizes[2]) / (sizes[k - 1] || 1);

/** @param {Scene} scene @param {import("./planes.js").Plane} plane */
function planeWords(scene, { theta, cost }) {
  const entries = theta.map((c, k) => `θ${subscript(k)} = ${format(c, 4, noiseOf(scene, k))}`);
  return `${entries.join(", ")};  ${cost === null ? "J is undefined" : `J = ${format(cost, 4, noiseOf(scene, 0) ** 2)}`}`;
}

/** @param {string[]} labels */
export function planeReadouts(labels) {
  const lines = {
    best: readout("neq-best", "Best"),
    door: readout("neq-guess", "Door"),
    ridge: readout("neq-descent", "Ridge"),
    example: readout("neq-stalk", "New example"),
    slope: readout("neq-slices", "Slope in the plane"),
    alone: readout("neq-rival", "Slope alone"),
  };
  const draw = (/** @type {Scene} */ scene) => {
    const { planes, shown, kind, example, look, points } = scene;
    const { best, rank } = planes;
    write(lines.best.element.querySelector("strong"), rank < 3 ? "Shortest" : "Best");
    lines.best.draw(planeWords(scene, best), { theta: best.theta, cost: best.cost, rank });
    lines.door.draw(kind === "door" ? planeWords(scene, shown) : null, {
      "shown-theta": shown.theta,
      "shown-cost": shown.cost,
    });
    lines.ridge.draw(kind === "ridge" ? planeWords(scene, shown) : null);
    const prediction = example && points.length ? shown.height(example) : null;
    lines.example.draw(
      prediction === null
        ? null
        : `ŷ = ${format(prediction, 4, noiseOf(scene, 0))} at ${formatPair(example, 0)}`,
      { prediction },
    );
    const j = look ?? 0;
    const alone = planes.varies[j] ? planes.alone(j)[0] : Number.NaN;
    const words = (/** @type {number} */ slope) => format(slope, 4, noiseOf(scene, j + 1));
    lines.slope.draw(
      look === null ? null : `${words(shown.slopes[j])} for ${withoutUnit(labels[j])}`,
    );
    lines.alone.draw(look === null ? null : words(alone), { alone });
  };
  return { element: readouts(...Object.values(lines)), draw };
}

/** @param {Scene} scene @param {number[][]} corners of the floor */
export function firmnessNote({ planes: { rank, looseness }, kind }, corners) {
  if (rank === 0)
    return "XᵀX is singular: there are no points, so every plane is as good as any other.";
  if (rank === 3) {
    const most = Math.max(...corners.map(looseness));
    const isLoose = most >= LOOSE && kind !== "ridge";
    return isLoose
      ? `The plane is loose: raise one point by 1, and a corner can move by ${format(most, 2)}.`
      : "";
  }
  const cause = `XᵀX is singular: on the plan the points are ${rank === 2 ? "in line" : "all in one place"}`;
  if (kind === "ridge") return `${cause}. Ridge has closed the door: one plane is best.`;
  const freedom = rank === 2 ? "is a door on a hinge" : "can tip any way";
  return `${cause}, so the plane ${freedom}. The green ring swings it, and J stays the same. Orange has the shortest θ.`;
}

/** @param {Scene} scene @param {string[]} labels */
export function slopeNote(scene, labels) {
  const { planes, shown, look, kind } = scene;
  if (look === null || !planes.varies[look]) return "";
  const other = labels[1 - look];
  const key = `Each solid line holds ${other} fixed, at the number beside it. Larger dots have more.`;
  if (kind === "ridge") return key;
  const [alone, trend] = planes.alone(look);
  const own = (/** @type {number} */ slope, j = look) => format(slope, 4, noiseOf(scene, j + 1));
  const more = format(trend, 4, (1e-11 * planes.sizes[1 - look]) / planes.sizes[look]);
  const others = own(shown.slopes[1 - look], 1 - look).replace(/^−.*/, "($&)");
  const total = `${own(shown.slopes[look])} + ${more} × ${others} = ${own(alone)}`;
  return `${key} Along the dashed line, ${other} changes by ${more} when ${labels[look]} goes up by 1. The slope alone counts that too: ${total}.`;
}
