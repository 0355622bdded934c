// @ts-check
// PlaneLab's points seen from above. Here they are added, and moved without a change of height.

import { format, set, show } from "./dom.js";
import { handle, place } from "./handles.js";
import { planesOf } from "./planes.js";
import { roomFor, tickStep } from "./plot.js";
import { Scatter } from "./scatter.js";
import { columnsOf, dot, largest, minus, norm, plus } from "./vectors.js";

/** @typedef {import("./planes.js").Vector} Vector */
/** @typedef {import("./plane_lab.js").Scene} Scene */

const MAGNETIC = 12; // with more points than this, one snaps only if all the others are in line
const SNAP = 6; // pixels

export class FloorPlan extends Scatter {
  /**
   * @param {import("./state.js").LabState} state
   * @param {number} height
   * @param {(at: Vector) => number} heightAt for a point that is added
   */
  constructor(state, height, heightAt) {
    super(state, /** @type {object} */ ({ height }));
    this.state = state;
    this.heightAt = heightAt;
    const { plot } = this;
    set(plot.svg, { "data-plan": "", "aria-label": "The plan: the points seen from above" });
    this.name = plot.layer("neq-label neq-faint", "text");
    this.name.append("plan");
    this.guide = plot.layer("neq-track");
    this.hinge = plot.layer("neq-best");
    this.trend = plot.layer("neq-rival");
    const put = (/** @type {Vector} */ pixel) =>
      state.update({
        new_example: this.snapped(
          plot.tidyData(pixel),
          state.values.new_example,
          this.lineOf(this.points, 0),
        ),
      });
    this.example = handle(
      "neq-new",
      { "data-handle": "new" },
      {
        trait: "new_example",
        move: put,
        nudge: (/** @type {Vector} */ ...steps) => {
          const moves = this.limits.map(([low, high], j) => steps[j] * tickStep([low, high], 80));
          put(
            plot.toPixel(/** @type {[number, number]} */ (plus(state.values.new_example, moves))),
          );
        },
      },
    );
    plot.front.append(this.example);
  }

  get limits() {
    const { x, y } = /** @type {Record<string, Vector>} */ (/** @type {object} */ (this.plot));
    return [x, y];
  }

  /** @param {Vector[]} points */
  reframe(points = this.points, example = this.state.values.new_example) {
    const [x, y] = columnsOf(example ? [...points, example] : points).map((values) =>
      roomFor(values),
    );
    this.plot.frame(x, y);
  }

  /** A point snaps to a line here, and not to another's x. @param {number} _ @param {number} x */
  snap(_, x) {
    return x;
  }

  /**
   * The two points farthest apart, if they are few or in line. They go on being so as others join them.
   * @param {Vector[]} points
   * @returns {Vector[] | null}
   */
  lineOf(points, few = MAGNETIC - 1) {
    // A few points that are not in line settle it for them all.
    if (points.length > MAGNETIC && planesOf(points.slice(0, MAGNETIC)).rank > 2) return null;
    const { rank } = planesOf(points);
    if (rank < 2 || (rank > 2 && points.length > few)) return null;
    /** @param {Vector[]} pair */
    const length = ([a, b]) => norm(minus(this.pixelOf(a), this.pixelOf(b)));
    /** @param {Vector[][]} pairs */
    const longest = (pairs) =>
      pairs.reduce((most, pair) => (length(pair) > length(most) ? pair : most));
    const farthestFrom = (/** @type {Vector} */ a) => longest(points.map((b) => [a, b]));
    const ends =
      rank > 2 ? longest(points.map(farthestFrom)) : farthestFrom(farthestFrom(points[0])[1]);
    return ends.map((end) => end.slice(0, 2));
  }

  /** @param {Vector} at */
  pixelOf(at) {
    return this.plot.toPixel([at[0], at[1]]);
  }

  /**
   * No hand could put a point exactly in line unaided. A key snaps only on the way in, so that it can leave.
   * @param {Vector} to @param {Vector} from @param {Vector[] | null} line
   */
  snapped(to, from, line) {
    if (!line) return to;
    const [start, end, before, after] = [...line, from, to].map((at) => this.pixelOf(at));
    const way = minus(end, start);
    const [was, is] = [before, after].map(
      (pixel) => dot([-way[1], way[0]], minus(pixel, start)) / norm(way),
    );
    const arrives =
      Math.abs(was) > 1e-6 && (was * is <= 0 || Math.abs(is) < Math.min(1, Math.abs(was)));
    if (!(this.state.held ? Math.abs(is) < SNAP : arrives)) return to;
    return plus(line[0], minus(line[1], line[0]), dot(way, minus(after, start)) / dot(way, way));
  }

  /** @param {number} i @param {Vector} to */
  put(i, to) {
    const from = this.points[i];
    super.put(i, [...this.snapped(to, from, this.lineOf(this.points.toSpliced(i, 1))), from[2]]);
  }

  /** @param {Vector} at */
  add(at) {
    super.add([...at, this.heightAt(at)]);
  }

  /** Take x₂ three quarters of the way to its trend, or all the way if the rest could not be seen. */
  squeeze() {
    /** @type {Vector[]} */
    const points = this.points;
    const { centre, alone, rank } = planesOf(points);
    if (rank < 3) return;
    const trend = alone(0)[1];
    const onLine = points.map(([x]) => centre[1] + trend * (x - centre[0]));
    const gaps = minus(columnsOf(points)[1], onLine);
    const share = largest(gaps) < (this.limits[1][1] - this.limits[1][0]) / 60 ? 0 : 1 / 4;
    this.state.update({ points: points.map(([x, , y], i) => [x, onLine[i] + share * gaps[i], y]) });
  }

  /** @param {Scene} scene */
  drawLines({ planes, look, example }) {
    const { plot, selected } = this;
    const { rank, centre } = planes;
    const isMoving = rank > 2 && plot.front.matches(":focus-within") && selected !== null;
    const line = isMoving && this.lineOf(this.points.toSpliced(selected, 1));
    const trend = look === null || !planes.varies[look] ? null : [1, planes.alone(look)[1]];
    const [left, top] = plot.inside([0, 0]);
    set(this.name, { x: left + 22, y: top + 16 });
    set(this.guide, { d: line ? plot.line(line[0], minus(line[1], line[0])) : "" });
    set(this.hinge, { d: rank === 2 ? plot.line(centre, planes.hinge) : "" });
    set(this.trend, { d: trend ? plot.line(centre, look ? trend.toReversed() : trend) : "" });
    show(this.example, example);
    if (!example) return;
    const [x, y] = this.pixelOf(example);
    const words = example.map((value, j) => `${this.labels[j]} ${format(value, 6)}`);
    place(this.example, plot.inside([x, y]), `New example: ${words.join(", ")}`);
  }
}
