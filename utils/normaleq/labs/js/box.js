// @ts-check
// A box with three labelled axes that can be turned. Inside it, each axis runs from −1 to 1.

import { pool, set, svg, write } from "./dom.js";
import { onArrows } from "./handles.js";
import { Canvas, pathThrough, ticks, widest } from "./plot.js";
import { clamp, minus, norm, plus, range, times, unit } from "./vectors.js";

/** @typedef {import("./planes.js").Vector} Vector */
/** @typedef {{ text: string, at: Vector, anchor?: string, angle?: number }} Label */

const MARGIN = { top: 30, right: 22, bottom: 46 };
const STEEPEST = 1.2; // radians; from straight above, no height could be dragged
const GLIDE = 450; // milliseconds

export class Box extends Canvas {
  /** @param {import("./state.js").LabState} state @param {number} height */
  constructor(state, height) {
    super(
      state,
      "The box: the points and the plane in three dimensions. Arrow keys turn it.",
      height,
    );
    this.state = state;
    /** @type {string[]} */
    this.titles = state.model.get("_labels");
    /** @type {Vector[]} */
    this.limits = range(3).map(() => [0, 1]);
    /** @type {{ value: number, text: string }[][]} */
    this.ticks = [];
    this.view = [0, 0];
    this.frameId = 0;
    this.setting = ""; // what the axes were last drawn for
    this.stretch = [1, 1];
    this.middle = [0, 0];
    this.scene = this.svg.appendChild(svg("g", { "aria-hidden": "true" }));
    this.floor = this.layer("neq-floor-area");
    this.walls = this.layer("neq-walls");
    this.marks = this.scene.appendChild(svg("g"));
    this.names = this.scene.appendChild(svg("g"));
    onArrows(set(this.svg, { tabindex: 0, "data-space": "" }), (/** @type {Vector} */ ...keys) =>
      this.turn([keys[0] / 12, -keys[1] / 12]),
    );
    state.cleanups.push(() => this.stop());
  }

  /** @param {string} kind */
  layer(kind, tag = "path") {
    return this.scene.appendChild(svg(tag, { class: kind }));
  }

  stop() {
    cancelAnimationFrame(this.frameId);
    set(this.svg, { "data-turning": null });
  }

  /** @param {Vector} angles */
  turn(angles) {
    this.stop();
    const [yaw, pitch] = plus(this.view, angles);
    this.view = [yaw, clamp(pitch, 0, STEEPEST)];
    this.state.draw();
  }

  /** The eye can follow the points through a turn, and would lose them in a jump. @param {Vector} view */
  glideTo(view) {
    this.stop();
    const [yaw, pitch] = minus(this.view, view);
    const away = [Math.atan2(Math.sin(yaw), Math.cos(yaw)), pitch];
    const end = performance.now() + (matchMedia("(prefers-reduced-motion)").matches ? 0 : GLIDE);
    const step = () => {
      const left = Math.max(0, end - performance.now()) / GLIDE;
      this.view = plus(view, away, left ** 2 * (3 - 2 * left));
      set(this.svg, { "data-turning": left ? "" : null });
      this.state.draw();
      if (left) this.frameId = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {number} value @param {number} j */
  share(value, j) {
    const [low, high] = this.limits[j];
    return (2 * (value - low)) / (high - low) - 1;
  }

  /** @param {Vector} point */
  toBox(point) {
    return point.map((value, j) => this.share(value, j));
  }

  /** @param {Vector} spot */
  toData(spot) {
    return spot.map((share, j) => this.limits[j][0] + (share + 1) * this.half(j));
  }

  /** @param {number} j */
  half(j) {
    return (this.limits[j][1] - this.limits[j][0]) / 2;
  }

  /** How far a spot is behind the middle of the box. @param {Vector} spot */
  depth([a, b]) {
    return a * Math.sin(this.view[0]) + b * Math.cos(this.view[0]);
  }

  /** @param {Vector} spot */
  pixel(spot) {
    const [yaw, pitch] = this.view;
    const right = spot[0] * Math.cos(yaw) - spot[1] * Math.sin(yaw);
    const up = spot[2] * Math.cos(pitch) + this.depth(spot) * Math.sin(pitch);
    return [this.middle[0] + this.stretch[0] * right, this.middle[1] - this.stretch[1] * up];
  }

  /** @param {Vector[][]} strokes */
  path(strokes) {
    return strokes.map((spots) => pathThrough(spots.map((spot) => this.pixel(spot)))).join("");
  }

  /** @param {number} j */
  gridShares(j) {
    return this.ticks[j].map(({ value }) => this.share(value, j));
  }

  /** The scale leaves room for every yaw, so that the box turns as a solid thing. @param {Vector[]} limits */
  draw(limits) {
    const setting = `${limits} ${this.view} ${this.width}`;
    if (setting === this.setting) return;
    this.setting = setting;
    this.limits = limits;
    this.ticks = limits.map((domain) => ticks(domain, 6));
    const [yaw, pitch] = this.view;
    const left = 8 + widest(this.ticks[2]);
    const room = [this.width - left - MARGIN.right, this.height - MARGIN.top - MARGIN.bottom];
    this.middle = plus([left, MARGIN.top], room, 0.5);
    this.stretch = [
      room[0] / 2 / Math.SQRT2,
      room[1] / 2 / (Math.cos(pitch) + Math.SQRT2 * Math.sin(pitch)),
    ];

    const [a, b] = [Math.sin(yaw), Math.cos(yaw)].map((away) => (away < 0 ? -1 : 1)); // the far corner
    const strokes = [
      ...[-1, 1, ...this.gridShares(0)].map((s) => [
        [s, -b, -1],
        [s, b, -1],
        [s, b, 1],
      ]),
      ...[-1, 1, ...this.gridShares(1)].map((s) => [
        [-a, s, -1],
        [a, s, -1],
        [a, s, 1],
      ]),
      ...[1, ...this.gridShares(2)].map((s) => [
        [-a, b, s],
        [a, b, s],
        [a, -b, s],
      ]),
    ];
    set(this.floor, { d: `${this.path([SQUARE.map((corner) => [...corner, -1])])}Z` });
    set(this.walls, { d: this.path(strokes) });

    const post = a * b > 0 ? [-a, b] : [a, -b]; // the leftmost upright
    const heights = this.ticks[2].map(({ text, value }) => ({
      text,
      anchor: "end",
      at: plus(this.pixel([...post, this.share(value, 2)]), [-5, 4]),
    }));
    const edges = [this.edgeLabels(0, (s) => [s, -b, -1]), this.edgeLabels(1, (s) => [-a, s, -1])];
    const heading = { text: this.titles[2], at: [6, 18], anchor: "start" };
    drawLabels(this.marks, "neq-label neq-faint", [
      { text: "box", at: [this.width - 8, 18], anchor: "end" },
      ...heights,
      ...edges.flatMap((edge) => edge.slice(1)),
    ]);
    drawLabels(this.names, "neq-axis-title", [
      heading,
      ...edges.flatMap((edge) => edge.slice(0, 1)),
    ]);
  }

  /**
   * The title and then the ticks of an edge of the floor. Seen nearly end on, it has none.
   * @param {number} j @param {(share: number) => Vector} spotAt
   * @returns {Label[]}
   */
  edgeLabels(j, spotAt) {
    const [start, end] = [-1, 1].map((s) => this.pixel(spotAt(s))).sort((p, q) => p[0] - q[0]);
    const length = norm(minus(end, start));
    if (length < 60) return [];
    const [cos, sin] = unit(minus(end, start));
    const width = 0.85 * widest(this.ticks[j]);
    const reach = 10 + (Math.abs(sin) * width) / 2;
    const outside = (/** @type {number} */ s, /** @type {number} */ gap) =>
      plus(this.pixel(spotAt(s)), times(gap, [-sin, cos]));
    const shares = this.gridShares(j);
    const spacing = (length * (shares[1] - shares[0] || 2)) / 2;
    const every = Math.ceil(Math.min((width + 6) / cos, 15 / Math.abs(sin)) / spacing);
    const marks = this.ticks[j].map(({ text }, k) => ({
      text,
      at: plus(outside(shares[k], reach), [0, 5]),
    }));
    const title = {
      text: this.titles[j],
      at: outside(0, 2 * reach + 16),
      angle: (Math.atan2(sin, cos) * 180) / Math.PI,
    };
    return [title, ...marks.filter((_, k) => k % every === 0)];
  }
}

export const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {SVGElement} group @param {string} kind @param {Label[]} labels */
export function drawLabels(group, kind, labels) {
  pool(group, labels.length, () => svg("text", { class: kind })).forEach((element, i) => {
    const { text, at, anchor = "middle", angle = 0 } = labels[i];
    const transform = `translate(${at[0].toFixed(1)} ${at[1].toFixed(1)}) rotate(${angle.toFixed(1)})`;
    write(set(element, { transform, "data-anchor": anchor }), text);
  });
}

/**
 * The part of a segment or a convex outline that lies between the floor and the lid.
 * @param {Vector[]} spots
 */
export function withinBox(spots) {
  for (const side of [-1, 1]) {
    const edges = spots.map((spot, i) => [spot, spots[(i + 1) % spots.length]]);
    const isSegment = spots.length === 2;
    spots = edges.flatMap(([from, to], i) => {
      const [a, b] = [1 - side * from[2], 1 - side * to[2]];
      const crosses = a < 0 !== b < 0 && !(isSegment && i);
      return [
        ...(a < 0 ? [] : [from]),
        ...(crosses ? [plus(from, minus(to, from), a / (a - b))] : []),
      ];
    });
  }
  return spots;
}
