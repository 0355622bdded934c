// The reader's points on a plot: drag them, add them, remove them.

import { button } from "./controls.js";
import { format, formatPair, pool, set, show, svg, write } from "./dom.js";
import { handle, listenForDrags, onKeys, place, valueTag } from "./handles.js";
import { Plot, roomFor, tickStep } from "./plot.js";
import { clamp, columnsOf, mean } from "./vectors.js";

const FEW = 12; // up to this many points are numbered, and snap to one another's x

export const POINT_HELP =
  "Drag a point; click or tap to add one; double-click it, or tap it and press Remove point, to remove it. Keys: Tab, arrows to move, N and P for next and previous, Delete.";

export class Scatter {
  constructor(state, { fixedCount = false, numbered = false, height } = {}) {
    Object.assign(this, { state, fixedCount, numbered, selected: null, notice: "" });
    this.labels = state.model.get("_labels");
    this.plot = new Plot(state, `${this.labels[1]} against ${this.labels[0]}`, this.labels, height);
    this.numbers = this.plot.front.appendChild(svg("g", { class: "neq-point-numbers", "aria-hidden": "true" }));
    this.dots = this.plot.front.appendChild(svg("g"));
    this.drawValue = valueTag(this.plot, this.plot.front);
    this.addButton = button("Add point", () => this.add(this.freeSpot()));
    this.removeButton = button("Remove point", () => this.remove(this.selected ?? this.points.length - 1));
    this.buttons = fixedCount ? [] : [this.addButton, this.removeButton];
    this.reframe();
    listenForDrags(this.plot, state, { tap: (pixel) => this.tap(pixel) });
    onKeys(this.dots, ({ key }) => this.press(key.toLowerCase()));
    // Not on the SVG group: Chromium makes an SVG element with a focus listener into a tab stop.
    this.plot.element.addEventListener("focusin", ({ target }) => {
      if (target.parentNode !== this.dots) return;
      this.selected = Number(target.dataset.point);
      state.draw();
    });
  }

  get points() {
    return this.state.values.points;
  }

  rename(labels) {
    if (labels === this.labels) return;
    this.labels = labels;
    labels.forEach((label, axis) => write(this.plot.titles[axis], label));
    set(this.plot.svg, { "aria-label": `${labels[1]} against ${labels[0]}` });
    for (const dot of this.dots.children) dot.look = null;
  }

  reframe(points = this.points) {
    const ranges = this.state.model.get("_ranges");
    this.plot.frame(...columnsOf(points).map((values, axis) => {
      const [low, high] = ranges[axis] ?? [];
      if (ranges[axis] && values.every((v) => low <= v && v <= high)) return ranges[axis];
      return roomFor(values);
    }));
  }

  reset() {
    this.selected = null;
    this.reframe(this.state.model.get("_initial").points);
  }

  /** The axes hold still during a drag. Afterwards, a point left at the edge earns more room. */
  keepInView() {
    if (this.state.held || this.points.every((point) => this.plot.holds(point, 2))) return;
    const wanted = columnsOf(this.points).map((values) => roomFor(values));
    this.plot.frame(...[this.plot.x, this.plot.y].map(([low, high], axis) => {
      const edge = (high - low) / 50;
      const values = this.points.map((point) => point[axis]);
      return [values.some((v) => v < low + edge) ? Math.min(low, wanted[axis][0]) : low,
        values.some((v) => v > high - edge) ? Math.max(high, wanted[axis][1]) : high];
    }));
  }

  /** Singularity needs x values that are exactly equal, which no hand could manage unaided. */
  snap(i, x, reach, home) {
    const others = this.points.filter((_, j) => j !== i).map(([other]) => other);
    const magnetic = others.length < FEW || others.every((other) => other === others[0]);
    const targets = [...(magnetic ? others : []), home];
    return targets.find((target) => Math.abs(target - x) < reach) ?? x;
  }

  put(i, point) {
    this.state.update({ points: this.points.with(i, point) });
  }

  makeDot(i) {
    let home;
    return handle("neq-point", { "data-point": i }, {
      trait: "points",
      grab: () => (home = this.points[i][0]),
      move: (pixel) => {
        const [x, y] = this.plot.tidyData(pixel);
        if (i < this.points.length) this.put(i, [this.snap(i, x, 5 / this.plot.scale[0], home), y]);
      },
      nudge: (right, up) => {
        const [dx, dy] = [this.plot.x, this.plot.y].map((domain) => tickStep(domain, 80));
        const [x, y] = this.points[i];
        const moved = (value, step) => Number((value + step).toPrecision(15));
        this.put(i, [right ? this.snap(i, moved(x, right * dx), 0.51 * dx) : x, up ? moved(y, up * dy) : y]);
      },
      remove: () => this.remove(i),
    });
  }

  press(key) {
    const jump = { n: 1, p: -1 }[key];
    if (jump) this.focus((this.selected + jump + this.points.length) % this.points.length);
    else if (key === "delete" || key === "backspace") this.remove(this.selected);
    else return false;
    return true;
  }

  focus(i) {
    (this.dots.children[i] ?? this.addButton).focus({ preventScroll: true });
  }

  tap(pixel) {
    const [x, y] = this.plot.tidyData(pixel);
    if (this.plot.holds(this.plot.toData(pixel))) this.add([this.snap(-1, x, 5 / this.plot.scale[0]), y]);
  }

  /** Near the middle, and somewhere else each time. */
  freeSpot() {
    const { left, right, top, bottom } = this.plot;
    const turn = 2.4 * this.points.length;
    return this.plot.tidyData([mean([left, right]) + 50 * Math.cos(turn), mean([top, bottom]) + 50 * Math.sin(turn)]);
  }

  add(point) {
    if (this.fixedCount) return;
    const limit = this.state.model.get("_max_points");
    if (this.points.length >= limit) {
      this.notice = `A lab draws at most ${format(limit)} points. Remove one first, or start from a sample.`;
      return this.state.draw();
    }
    this.state.update({ points: [...this.points, point] });
    this.focus(this.points.length - 1);
  }

  remove(i) {
    if (this.fixedCount || !this.points.length) return;
    const hadFocus = this.dots.contains(document.activeElement);
    [this.selected, this.notice] = [null, ""];
    this.state.update({ points: this.points.toSpliced(i, 1) });
    if (hadFocus) this.focus(Math.min(i, this.points.length - 1));
  }

  /** `radii` may size the points, one number for each. */
  draw(radii) {
    this.keepInView();
    const { points, plot } = this;
    if (this.selected >= points.length) this.selected = null;
    const radius = clamp(11 - 2.4 * Math.log10(points.length + 1), 3, 8.5).toFixed(1);
    pool(this.dots, points.length, (i) => this.makeDot(i)).forEach((element, i) => {
      const pixel = plot.toPixel(points[i]);
      const look = `${radii ? Math.round(2 * radii[i]) / 2 : radius} ${i === this.selected} ${i === (this.selected ?? 0)}`;
      if (element.look === look && element.at[0] === pixel[0] && element.at[1] === pixel[1]) return;
      element.look = look;
      const [x, y] = points[i].map((value) => format(value, 6));
      place(element, pixel, `Point ${i + 1}: ${this.labels[0]} ${x}, ${this.labels[1]} ${y}`);
      // One tab stop serves all the points, however many there are.
      set(element, { r: parseFloat(look), tabindex: i === (this.selected ?? 0) ? 0 : -1, "data-selected": i === this.selected && "" });
    });
    const held = points[this.selected];
    this.drawValue(held && plot.toPixel(held), held && formatPair(held.slice(0, 2), 0, 6));
    const numbered = this.numbered && points.length <= FEW ? points : [];
    pool(this.numbers, numbered.length, () => svg("text")).forEach((element, i) => {
      write(set(element, { x: plot.px(points[i][0]) - 19, y: plot.py(points[i][1]) - 9 }), String(i + 1));
    });
    show(this.numbers, numbered.length);
  }
}
