// An SVG with labelled axes. It is drawn at its real size, so text stays legible when it narrows.

import { format, html, pool, set, svg, write } from "./dom.js";
import { clamp, range } from "./vectors.js";

const FAR = 2e4; // pixels; a browser draws nothing sensible much beyond this
const CHARACTER = 8.6; // the width of a tick label's digit

export function tickStep([low, high], count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
}

export function ticks(domain, count) {
  const step = tickStep(domain, Math.max(2.5, count));
  const first = Math.ceil(domain[0] / step);
  const values = range(Math.min(20, Math.floor(domain[1] / step) - first + 1)).map((k) => (first + k) * step);
  return values.map((value) => ({ value, text: format(value, 14, step * 1e-6) }));
}

export const widest = (marks) => CHARACTER * Math.max(1, ...marks.map((mark) => mark.text.length));

/** An interval that holds the values, with room to drag. */
export function roomFor(values, room = 0.18) {
  if (!values.length) return [0, 10];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const size = Math.max(Math.abs(low), Math.abs(high));
  const margin = high - low > 1e-12 * size ? room * (high - low) : size / 2 || 1;
  return [low - margin, high + margin];
}

export const pathThrough = (pixels) =>
  pixels.map(([x, y], i) => `${i ? "L" : "M"}${clamp(x, -FAR, FAR).toFixed(2)} ${clamp(y, -FAR, FAR).toFixed(2)}`).join("");

export function arrowPath([x0, y0], [x1, y1]) {
  const head = Math.min(11, Math.hypot(x1 - x0, y1 - y0));
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const barb = (turn) => [x1 - head * Math.cos(angle + turn), y1 - head * Math.sin(angle + turn)];
  return pathThrough([[x0, y0], [x1, y1]]) + pathThrough([barb(0.45), [x1, y1], barb(-0.45)]);
}

/** An SVG that follows the width of its place on the page. */
export class Canvas {
  constructor(state, label, height) {
    this.svg = svg("svg", { class: "neq-plot", role: "group", "aria-label": label, height });
    this.element = html("div", { class: "neq-panel" }, this.svg);
    this.height = height;
    this.width = 480;
    const observer = new ResizeObserver(([entry]) => {
      if (entry.contentRect.width < 100) return; // hidden
      this.width = entry.contentRect.width;
      set(this.svg, { viewBox: `0 0 ${this.width} ${height}` }); // so that it scales on paper
      this.resized();
      state.draw();
    });
    observer.observe(this.element);
    state.cleanups.push(() => observer.disconnect());
  }

  resized() {}

  pointer(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }
}

export class Plot extends Canvas {
  constructor(state, label, [xLabel, yLabel], height = 340) {
    super(state, label, height);
    this.grid = svg("path", { class: "neq-grid" });
    this.border = svg("rect", { class: "neq-border" });
    this.marks = svg("g");
    this.titles = [xLabel, yLabel].map((text) => svg("text", { class: "neq-axis-title" }, text));
    this.clipped = svg("svg", { "aria-hidden": "true" }); // a nested svg clips, with no id to clash
    this.front = svg("g");
    this.svg.append(svg("g", { "aria-hidden": "true" }, this.grid, this.border, this.marks, ...this.titles), this.clipped, this.front);
    this.frame([0, 1], [0, 1]);
  }

  layer(kind, tag = "path") {
    return this.clipped.appendChild(svg(tag, { class: kind }));
  }

  /** Set the axes. With `square`, widen one so that a unit is the same length on both. */
  frame(x, y, square = false) {
    this.wanted = { x, y, square };
    this.resized();
  }

  resized() {
    let { x, y, square } = this.wanted;
    [this.top, this.bottom, this.right] = [8, this.height - 48, this.width - 12];
    const rows = (this.bottom - this.top) / 45;
    this.left = 34 + Math.max(2 * CHARACTER, widest(ticks(y, rows)));
    const [across, down] = [this.right - this.left, this.bottom - this.top];
    if (square) {
      const perPixel = Math.max((x[1] - x[0]) / across, (y[1] - y[0]) / down);
      const about = ([low, high], pixels) => [-1, 1].map((side) => (low + high + side * perPixel * pixels) / 2);
      [x, y] = [about(x, across), about(y, down)];
    }
    [this.x, this.y] = [x, y];
    this.scale = [across / (x[1] - x[0]), -down / (y[1] - y[0])];
    const box = { x: this.left, y: this.top, width: across, height: down };
    set(this.border, box);
    set(this.clipped, { ...box, viewBox: Object.values(box).join(" ") });
    this.drawAxes(this.xTicks ?? ticks(x, across / (widest(ticks(x, 5)) + 26)), ticks(y, rows));
  }

  drawAxes(xTicks, yTicks) {
    const columns = xTicks.map(({ value, text }) => ({ text, x: this.px(value), y: this.bottom + 19, anchor: "middle" }));
    const rows = yTicks.map(({ value, text }) => ({ text, x: this.left - 6, y: this.py(value) + 5, anchor: "end" }));
    const labels = [...columns.filter((mark) => mark.x + widest([mark]) / 2 < this.width), ...rows];
    pool(this.marks, labels.length, () => svg("text")).forEach((element, i) => {
      write(set(element, { x: labels[i].x, y: labels[i].y, "text-anchor": labels[i].anchor }), labels[i].text);
    });
    const lines = [...columns.map(({ x }) => `M${x} ${this.top}V${this.bottom}`), ...rows.map(({ y }) => `M${this.left} ${y - 5}H${this.right}`)];
    set(this.grid, { d: lines.join("") });
    set(this.titles[0], { x: (this.left + this.right) / 2, y: this.height - 7 });
    set(this.titles[1], { transform: `translate(15 ${(this.top + this.bottom) / 2}) rotate(-90)` });
  }

  px(x) { return this.left + (x - this.x[0]) * this.scale[0]; }
  py(y) { return this.bottom + (y - this.y[0]) * this.scale[1]; }
  toPixel([x, y]) { return [this.px(x), this.py(y)]; }
  toData([px, py]) { return [this.x[0] + (px - this.left) / this.scale[0], this.y[0] + (py - this.bottom) / this.scale[1]]; }
  inside([px, py]) { return [clamp(px, this.left, this.right), clamp(py, this.top, this.bottom)]; }

  holds(point, margin = 0) {
    const [px, py] = this.toPixel(point);
    return px >= this.left + margin && px <= this.right - margin && py >= this.top + margin && py <= this.bottom - margin;
  }

  /** The point under a pixel, kept on the plot, with no more decimals than a pixel can mean. */
  tidyData(pixel) {
    return this.toData(this.inside(pixel)).map((value, axis) => {
      const step = 10 ** Math.floor(Math.log10(2 / Math.abs(this.scale[axis])));
      return Number((Math.round(value / step) * step).toPrecision(15));
    });
  }

  /** Pixels along y = f(x), right across the plot. */
  trace(f, pieces = 300) {
    return range(pieces + 1).map((k) => {
      const x = this.x[0] + (k / pieces) * (this.x[1] - this.x[0]);
      return this.toPixel([x, f(x)]);
    });
  }

  /** The whole line through a point in a direction, however steep. */
  line(point, direction) {
    const [x, y] = this.toPixel(point);
    const angle = Math.atan2(direction[1] * this.scale[1], direction[0] * this.scale[0]);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const nearest = ((this.left + this.right) / 2 - x) * cos + ((this.top + this.bottom) / 2 - y) * sin;
    const reach = Math.hypot(this.width, this.height) / 2;
    return pathThrough([nearest - reach, nearest + reach].map((t) => [x + t * cos, y + t * sin]));
  }

  /** The graph of a polynomial with coefficients theta, whose values `predict` gives. */
  graph({ theta, predict }) {
    if (theta.length > 2) return pathThrough(this.trace(predict));
    return this.line([this.x[0], predict(this.x[0])], [1, theta[1]]);
  }
}
