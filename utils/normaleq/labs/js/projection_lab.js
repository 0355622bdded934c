// ProjectionLab: three examples as a scatter plot, and as vectors in three dimensions.

import { Camera, floorOf, ONES } from "./camera.js";
import { button, labFrame, message, readout, readouts } from "./controls.js";
import { format, formatPair, set, show, svg } from "./dom.js";
import { handle, listenForDrags, onArrows, place } from "./handles.js";
import { fitPolynomial } from "./leastsquares.js";
import { curveOf, drawCurve, familyPath, lineHandles, residualPath, thetaWords } from "./lines.js";
import { arrowPath, Canvas, pathThrough } from "./plot.js";
import { Scatter } from "./scatter.js";
import { LabState } from "./state.js";
import { clamp, columnsOf, dot, largest, minus, norm, plus, range, times, unit } from "./vectors.js";

const ORIGIN = [0, 0, 0];

function geometryOf({ points, trial }) {
  const [x, y] = columnsOf(points);
  const fit = fitPolynomial(points);
  const reached = trial && x.map(curveOf(trial).predict);
  return { x, y, fit, reached, fitted: minus(y, fit.residuals), floor: floorOf(x, fit.singular) };
}

/** A rectangle of the column space that reaches past the vectors; a segment if the rank is 1. */
function patchOf({ floor, fit, x, fitted }, margin) {
  const [[left, right], [near, far]] = floor.map((axis) => {
    const along = [ORIGIN, ONES, x, fitted].map((v) => dot(axis, v));
    return [Math.min(...along) - margin, Math.max(...along) + margin];
  });
  const corners = fit.singular ? [[left, 0], [right, 0]] : [[left, near], [right, near], [right, far], [left, far]];
  return corners.map(([a, b]) => plus(times(a, floor[0]), floor[1], b));
}

/** The corner mark between the residual and the way back to the origin. */
function rightAngle({ fitted, fit, floor }, size) {
  if (norm(fit.residuals) < size) return [];
  const up = times(size, unit(fit.residuals));
  const back = times(-size, norm(fitted) > size ? unit(fitted) : floor[0]);
  return [up, plus(up, back), back].map((offset) => plus(fitted, offset));
}

function spacePanel(state) {
  const canvas = new Canvas(state, "The same data as vectors in three dimensions. Arrow keys turn the view.", 360);
  const camera = new Camera(canvas);
  const scene = canvas.svg.appendChild(svg("g", { "aria-hidden": "true" }));
  const label = (text, kind = "") => scene.appendChild(svg("text", { class: `neq-label ${kind}` }, text));
  const axisLabels = range(3).map((i) => label(`axis ${i + 1}`, "neq-faint"));
  const [axes, plane, span, columns, gap, residual, corner, fittedArrow, target] = [
    "neq-track", "neq-plane-area", "neq-span", "neq-arrow", "neq-guess", "neq-residual-vector", "neq-corner", "neq-best", "neq-target",
  ].map((kind) => scene.appendChild(svg("path", { class: kind })));
  const labels = Object.fromEntries(["1", "x", "y", "ŷ", "r", "Xθ"].map((name) => [name, label(name)]));

  const slide = (from, travel) => {
    const { x, fit, floor } = geometryOf(state.values);
    const moved = plus(from, camera.unshift(travel, floor.slice(0, fit.rank)));
    state.update({ trial: fitPolynomial(x.map((value, i) => [value, moved[i]])).theta });
  };
  let grabbed;
  const onCanvas = ([x, y]) => [clamp(x, 10, canvas.width - 10), clamp(y, 10, canvas.height - 10)];
  const marker = canvas.svg.appendChild(handle("neq-yours", { "data-handle": "theta" }, {
    trait: "trial",
    grab: () => (grabbed = geometryOf(state.values).reached),
    move: (pixel) => slide(grabbed, minus(onCanvas(pixel), camera.toPixel(grabbed))),
    nudge: (right, up) => slide(geometryOf(state.values).reached, [6 * right, -6 * up]),
  }));
  const turn = (yaw, pitch) => {
    camera.turn(yaw, pitch);
    state.draw();
  };
  listenForDrags(canvas, state, { drag: ([right, down]) => turn(right / 120, down / 120) });
  onArrows(set(canvas.svg, { tabindex: 0, "data-space": "" }), (right, up) => turn(right / 12, -up / 12));

  const aim = () => {
    const { floor, x, y, fitted } = geometryOf(state.values);
    camera.aim(floor, y, state.model.get("_view"));
    camera.enclose([ORIGIN, ONES, x, y, fitted]);
  };
  const draw = (geometry) => {
    const { x, y, fitted, reached, fit } = geometry;
    const vectors = [ORIGIN, ONES, x, y, fitted];
    if (!state.held && !vectors.every((v) => camera.holds(v))) camera.enclose(vectors);
    const pixel = (v) => camera.toPixel(v);
    const through = (...corners) => pathThrough(corners.map(pixel));
    const arrow = (from, to) => arrowPath(pixel(from), pixel(to));
    const put = (element, v, [right, down]) => set(element, { x: pixel(v)[0] + right, y: pixel(v)[1] + down });
    const tips = range(3).map((i) => range(3).map((j) => (i === j ? 0.8 * camera.radius : 0)));

    set(axes, { d: tips.map((tip) => through(ORIGIN, tip)).join("") });
    tips.forEach((tip, i) => put(axisLabels[i], times(1.12, tip), [0, 4]));
    set(plane, { d: `${through(...patchOf(geometry, 0.3 * camera.radius))}Z`, "data-collapsed": fit.singular && "" });
    set(span, { d: `${through(ORIGIN, ONES, plus(ONES, x), x)}Z` });
    set(columns, { d: arrow(ORIGIN, ONES) + arrow(ORIGIN, x) });
    set(target, { d: arrow(ORIGIN, y) });
    set(fittedArrow, { d: arrow(ORIGIN, fitted) });
    set(residual, { d: arrow(fitted, y) });
    set(corner, { d: through(...rightAngle(geometry, 0.11 * camera.radius)) });
    put(labels["1"], ONES, [10, 16]);
    put(labels.x, x, [-10, -6]);
    put(labels.y, y, [0, -10]);
    put(labels["ŷ"], fitted, [14, 10]);
    put(labels.r, times(0.5, plus(y, fitted)), [12, 4]);
    for (const element of [marker, gap, labels["Xθ"]]) show(element, reached);
    if (!reached) return;
    set(gap, { d: through(y, reached) + through(reached, fitted) });
    put(labels["Xθ"], reached, [0, 27]);
    place(marker, onCanvas(pixel(reached)), `Xθ, at ${formatPair(reached)}`);
  };
  aim();
  return { element: canvas.element, draw, aim, tilt: (pitch) => turn(0, pitch - camera.pitch) };
}

function render({ model, el }) {
  const state = new LabState(model, ["points", "trial"]);
  const scatter = new Scatter(state, { fixedCount: true, numbered: true, height: 360 });
  const { plot } = scatter;
  const [sticks, family, bestLine, trialLine] = ["neq-residuals", "neq-family", "neq-best", "neq-guess"].map((kind) => plot.layer(kind));
  const drawLineHandles = lineHandles(plot, state, "trial");
  const space = spacePanel(state);

  const look = (label, pitch) => button(label, () => {
    space.aim();
    space.tilt(pitch);
  });
  const collapse = button("Make every x equal", () => {
    const { points } = state.values;
    const furthest = points.reduce((far, [x]) => (Math.abs(x) >= Math.abs(far) ? x : far), 0);
    state.update({ points: points.map(([, y]) => [furthest, y]) });
  });
  const reset = button("Reset", () => {
    scatter.reset();
    state.reset();
    space.aim();
    state.draw();
  });
  const lines = {
    plane: readout("neq-plane-area", "Column space"),
    best: readout("neq-best", "Best"),
    residual: readout("neq-residual-vector", "Residual"),
    trial: readout("neq-guess", "Your θ"),
  };
  const note = message();
  labFrame(el, "Projection lab", {
    controls: [look("Look edge on", 0), look("Look from above", Math.PI / 2), collapse, reset],
    panels: [plot.element, space.element],
    notes: [readouts(...Object.values(lines)), note.element],
    help: `Drag a point${state.values.trial ? " or a green ring" : ""}. Drag the 3-D view to turn it; with a finger, begin sideways. Keys: Tab to one and use the arrows; N and P pick a point.`,
  });

  state.received = (name) => name === "points" && scatter.reframe();
  return state.start(() => {
    const { points, trial } = state.values;
    const geometry = geometryOf(state.values);
    const { fit, x, y, fitted, reached } = geometry;
    const r = fit.residuals;
    const noise = 1e-11 * largest(y);
    scatter.draw();
    set(sticks, { d: residualPath(plot, points, r, "sticks") });
    set(family, { d: familyPath(plot, fit) });
    drawCurve(bestLine, plot, fit);
    drawCurve(trialLine, plot, trial && curveOf(trial));
    drawLineHandles();
    space.draw(geometry);

    const distance = reached && norm(minus(y, reached));
    const products = formatPair([dot(ONES, r), dot(x, r)], noise * Math.max(1, largest(x)));
    lines.plane.draw(fit.singular ? "a line (rank 1)" : "a plane (rank 2)", { rank: fit.rank });
    lines.best.draw(`${thetaWords(fit.theta, points)};  ŷ = ${formatPair(fitted, noise)}`, { theta: fit.theta, fitted });
    lines.residual.draw(`r = ${formatPair(r, noise)};  ‖r‖ = ${format(norm(r), 4, noise)};  Xᵀr = ${products}`, { residuals: r });
    lines.trial.draw(trial && `${thetaWords(trial, points)};  ‖y − Xθ‖ = ${format(distance, 4, noise)}`, { trial, distance });
    note.draw(fit.singular && "XᵀX is singular: x is a multiple of the ones column, so the plane has collapsed to a line. There is still one ŷ, but many θ reach it.");
  });
}

export default { render };
