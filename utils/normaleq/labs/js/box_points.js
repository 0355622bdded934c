// @ts-check
// PlaneLab's points in its box, where they are dragged up and down, with their residuals and shadows.

import { format, pool, set, svg } from "./dom.js";
import { handle, onKeys, place, valueTag } from "./handles.js";
import { tickStep } from "./plot.js";
import { clamp } from "./vectors.js";

/** @typedef {import("./planes.js").Vector} Vector */

/**
 * @param {import("./state.js").LabState} state
 * @param {import("./box.js").Box} box
 * @param {import("./floor_plan.js").FloorPlan} plan it knows which point is selected
 * @returns {(scene: import("./plane_lab.js").Scene) => void}
 */
export function boxPoints(state, box, plan) {
  const [plumb, sticks] = ["neq-track", "neq-sticks"].map((kind) => box.layer(kind));
  const dots = box.svg.appendChild(svg("g"));
  const drawValue = valueTag(box, box.svg);
  const focus = (/** @type {number} */ i) =>
    /** @type {SVGElement} */ (dots.children[i] ?? box.svg).focus({ preventScroll: true });

  /** @param {number} i @param {number} height @param {number} step to round it to */
  const lift = (i, height, step) => {
    const tidy = Number((Math.round(height / step) * step).toPrecision(15));
    state.update({ points: plan.points.with(i, plan.points[i].with(2, tidy)) });
  };
  const makeDot = (/** @type {number} */ i) =>
    handle(
      "neq-point",
      { "data-point": i },
      {
        trait: "points",
        move: (/** @type {Vector} */ pixel) => {
          if (i >= plan.points.length) return;
          const spot = box.toBox(plan.points[i]);
          const [floor, lid] = [-1, 1].map((z) => box.pixel(spot.with(2, z))[1]);
          const z = clamp((2 * (pixel[1] - floor)) / (lid - floor) - 1, -1, 1);
          lift(i, box.toData(spot.with(2, z))[2], tickStep([0, 2 * box.half(2)], floor - lid));
        },
        nudge: (/** @type {number} */ right, /** @type {number} */ up) => {
          const step = tickStep([0, 2 * box.half(2)], 80);
          lift(i, plan.points[i][2] + (up + right) * step, step / 1e6);
        },
        remove: () => plan.remove(i),
      },
    );
  box.element.addEventListener("focusin", (/** @type {FocusEvent} */ { target }) => {
    if (!(target instanceof SVGElement && target.parentNode === dots)) return;
    plan.selected = Number(target.dataset.point);
    state.draw();
  });
  onKeys(dots, (/** @type {KeyboardEvent} */ { key }) => {
    const [i, m] = [plan.selected ?? 0, plan.points.length];
    const jump = { n: 1, p: -1 }[key.toLowerCase()];
    if (jump) focus((i + jump + m) % m);
    else if (key === "Delete" || key === "Backspace") {
      plan.remove(i);
      focus(Math.min(i, m - 2));
    } else return false;
    return true;
  });

  // Most points stand still in most frames, so each dot keeps what was worked out for it.
  /** @type {{ point: Vector, spot: Vector, start: string, role: number, isUnder?: boolean }[]} */
  let drawn = [];
  let setting = "";
  return ({ points, shown, look, planes }) => {
    const { selected } = plan;
    const now = `${box.limits} ${box.view} ${box.middle} ${look} ${points.length}`;
    if (now !== setting) [drawn, setting] = [[], now];
    const radius = clamp(10 - 2.4 * Math.log10(points.length + 1), 2.5, 7.5);
    const rise = box.stretch[1] * Math.cos(box.view[1]);

    /** @param {Element} element @param {number} i @param {number} role */
    const drawDot = (element, i, role) => {
      const spot = box.toBox(points[i]);
      const [x, y] = box.pixel(spot);
      // Nearer is larger. Looking along one feature, larger is more of the other.
      const size = look === null ? -0.15 * box.depth(spot) : 0.6 * spot[1 - look];
      const height = `${box.titles[2]} ${format(points[i][2], 6)}`;
      place(element, [x, y], `Height of point ${i + 1}: ${height}`);
      const r = (radius * (1 + size)).toFixed(1);
      set(element, { r, tabindex: role ? 0 : -1, "data-selected": i === selected && "" });
      drawn[i] = { point: points[i], spot, start: `M${x.toFixed(1)} ${y.toFixed(1)}v`, role };
    };
    const strokes = pool(dots, points.length, makeDot).map((element, i) => {
      const role = Number(i === selected) + Number(i === (selected ?? 0));
      if (drawn[i]?.point !== points[i] || drawn[i].role !== role) drawDot(element, i, role);
      const dot = drawn[i];
      const isUnder = shown.residuals[i] < -1e-12 * planes.sizes[2];
      if (isUnder !== dot.isUnder) set(element, { "data-under": isUnder && "" });
      dot.isUnder = isUnder;
      const foot = clamp(dot.spot[2] - shown.residuals[i] / box.half(2), -1, 1);
      return dot.start + Math.round((dot.spot[2] - foot) * rise);
    });
    const held = selected === null ? null : drawn[selected];
    drawValue(held && box.pixel(held.spot), held && format(held.point[2], 6));
    set(sticks, { d: strokes.join("") });
    set(box.svg, { "data-crowded": points.length > 100 && "" });
    const plumbed = drawn.filter((_, i) => points.length <= 12 || i === selected);
    set(plumb, { d: box.path(plumbed.map(({ spot }) => [spot, spot.with(2, -1)])) });
  };
}
