// SingularLab: watch the bowl become a valley as two features become one.

import { contourLayer, crossPath } from "./contours.js";
import { button, labFrame, message, readout, readouts, slider } from "./controls.js";
import { format, formatPair, pool, set, show, svg, write } from "./dom.js";
import { handle, listenForDrags, place } from "./handles.js";
import { costOf } from "./leastsquares.js";
import { pathThrough, Plot } from "./plot.js";
import { LabState } from "./state.js";
import { twoFeatures } from "./two_features.js";
import { clamp, dot, minus, plus, range, times } from "./vectors.js";

const TRAITS = ["dependence", "nudge", "along", "ridge", "new_example"];
const TRACK = [1, -1]; // moves weight from θ₂ to θ₁: the null direction once the features are equal
const HEIGHT = innerWidth < 600 ? 215 : 290; // On a phone, all three panels share the screen with the sliders.

// Most of the drama is in the last hundredth, so the slider slows down towards it.
const dependenceAt = (position) => Number((1 - (1 - position / 100) ** 2).toFixed(4));
const dependencePosition = (dependence) => Math.round(100 * (1 - Math.sqrt(1 - dependence)));
const ridgeAt = (position) => (position ? Number((10 ** (position / 10 - 3)).toPrecision(2)) : 0);
const ridgePosition = (ridge) => (ridge ? clamp(Math.round(10 * (Math.log10(ridge) + 3)), 1, 60) : 0);
const hundredths = (value) => Math.round(100 * value) / 100;

function drawDots(group, plot, points) {
  pool(group, points.length, () => svg("circle", { r: 6 })).forEach((element, i) => {
    set(element, { cx: plot.px(points[i][0]), cy: plot.py(points[i][1]) });
  });
}

function featurePanel(state) {
  const plot = new Plot(state, "The two features", ["feature x₁", "feature x₂"], HEIGHT);
  plot.frame([-4, 4], [-4, 4]);
  const dots = plot.layer("neq-dots", "g");
  const label = plot.clipped.appendChild(svg("text", { class: "neq-label" }, "new"));
  const moveTo = (point) => state.update({ new_example: point.map((v) => clamp(Math.round(10 * v) / 10, -4, 4)) });
  const marker = plot.front.appendChild(handle("neq-new", { "data-handle": "new-example" }, {
    trait: "new_example",
    move: (pixel) => moveTo(plot.toData(pixel)),
    nudge: (right, up) => moveTo(plus(state.values.new_example, [right, up], 0.1)),
  }));
  listenForDrags(plot, state);
  const draw = ({ first, second }) => {
    const [x, y] = plot.inside(plot.toPixel(state.values.new_example));
    drawDots(dots, plot, first.map((value, i) => [value, second[i]]));
    place(marker, [x, y], `A new example at ${formatPair(state.values.new_example)}`);
    set(label, { x, y: y + 26 });
  };
  return { element: plot.element, draw };
}

function bowlPanel(state) {
  const plot = new Plot(state, "Contours of the cost J", ["θ₁", "θ₂"], HEIGHT);
  plot.frame([-2.5, 6.5], [-2.5, 6.5], true);
  const drawContours = contourLayer(plot);
  const [track, floor, plumb, ridgePath, ridgeMark, best] =
    ["neq-track", "neq-best", "neq-track", "neq-descent", "neq-ridge-mark", "neq-best"].map((kind) => plot.layer(kind));
  const label = plot.clipped.appendChild(svg("text", { class: "neq-label neq-beside" }));
  let theta;
  const marker = plot.front.appendChild(handle("neq-yours", { "data-handle": "theta" }, {
    trait: "along",
    move: (pixel) => state.update({ along: hundredths(dot(minus(plot.toData(plot.inside(pixel)), theta), TRACK) / 2) }),
    nudge: (right, up) => state.update({ along: hundredths(state.values.along + 0.1 * (right - up)) }),
  }));
  listenForDrags(plot, state);
  const draw = (problem, trial) => {
    const { singular, gram, determinant, ridge, y } = problem;
    const lambda = state.values.ridge;
    const m = y.length;
    theta = problem.theta;
    drawContours({ A: gram.map((row) => times(1 / m, row)), determinant: determinant / m ** 2, centre: theta, spacing: 1.3, rise: 0 });
    set(track, { d: plot.line(theta, TRACK) });
    set(floor, { d: singular ? plot.line(theta, TRACK) : "" });
    set(plumb, { d: singular ? pathThrough([[0, 0], theta].map((at) => plot.toPixel(at))) : "" });
    const [x, top] = plot.inside(plot.toPixel(theta));
    set(best, { d: crossPath([x, top]) });
    write(set(label, { x: x + 13, y: top - 11 }), singular ? "shortest" : "θ̂");
    const path = lambda ? [theta, ...range(161).map((k) => ridge(10 ** (k / 10 - 11)))] : [];
    set(ridgePath, { d: pathThrough(path.filter((at) => plot.holds(at, -5000)).map((at) => plot.toPixel(at))) });
    const [rx, ry] = plot.inside(plot.toPixel(ridge(lambda)));
    set(show(ridgeMark, lambda), { d: `M${rx - 6} ${ry - 6}h12v12h-12z` });
    place(marker, plot.inside(plot.toPixel(trial)), `Your θ: ${formatPair(trial)}`);
  };
  return { element: plot.element, draw, holds: (at) => plot.holds(at) };
}

function predictionPanel(state, m) {
  const plot = new Plot(state, "Predictions from your θ", ["example", HEIGHT < 290 ? "y (dots), Xθ (bars)" : "y (dots), prediction (bars)"], HEIGHT);
  plot.xTicks = [...range(m).map((i) => ({ value: i + 1, text: String(i + 1) })), { value: m + 1.6, text: "new" }];
  plot.frame([0.3, m + 2.6], [-18, 18]);
  const [bars, newBar] = ["neq-bars", "neq-bars neq-new-bar"].map((kind) => plot.layer(kind));
  const dots = plot.layer("neq-dots", "g");
  const bar = (x, height) => `${pathThrough([[x - 0.35, 0], [x - 0.35, height], [x + 0.35, height], [x + 0.35, 0]].map((at) => plot.toPixel(at)))}Z`;
  const draw = (y, predictions, fresh) => {
    set(bars, { d: predictions.map((height, i) => bar(i + 1, height)).join("") });
    set(newBar, { d: bar(m + 1.6, fresh) });
    drawDots(dots, plot, y.map((value, i) => [i + 1, value]));
  };
  return { element: plot.element, draw };
}

function render({ model, el }) {
  const state = new LabState(model, TRAITS);
  const recipe = model.get("_recipe");
  const [features, bowl, predictions] = [featurePanel(state), bowlPanel(state), predictionPanel(state, recipe.first.length)];
  const sliders = {
    dependence: slider("Dependence", [0, 100, 1], (position) => state.update({ dependence: dependenceAt(position) })),
    nudge: slider("Nudge y⁽¹⁾", [-0.1, 0.1, 0.005], (nudge) => state.update({ nudge })),
    ridge: slider("Ridge λ", [0, 60, 1], (position) => state.update({ ridge: ridgeAt(position) })),
  };
  const lines = {
    matrix: readout(null, "X"),
    best: readout("neq-best", "Best"),
    trial: readout("neq-guess", "Your θ"),
    ridge: readout("neq-descent", "Ridge"),
  };
  const note = message();
  labFrame(el, "Singular lab", {
    controls: [...Object.values(sliders).map((control) => control.element), button("Reset", () => state.reset())],
    panels: [features.element, bowl.element, predictions.element],
    notes: [readouts(...Object.values(lines)), note.element],
    help: "Synthetic data, with no bias term. Drag the green ring along its track, or drag the new example. Keys: Tab to one, and use the arrows.",
  });

  return state.start(() => {
    const { dependence, nudge, along, ridge, new_example } = state.values;
    const problem = twoFeatures(recipe, state.values);
    const { theta, singular, singularValues: [large, small], y, predict } = problem;
    const trial = plus(theta, TRACK, along);
    const fresh = dot(trial, new_example);
    const describe = (at) => `${formatPair(at)};  J = ${format(costOf(minus(y, predict(at))))}`;
    features.draw(problem);
    bowl.draw(problem, trial);
    predictions.draw(y, predict(trial), fresh);

    sliders.dependence.draw(dependencePosition(dependence), format(dependence, 6));
    sliders.nudge.draw(nudge, format(nudge));
    sliders.ridge.draw(ridgePosition(ridge), format(ridge));
    const rank = singular ? 1 : 2;
    const conditioning = `rank ${rank};  singular values ${format(large, 3)} and ${format(small, 3)};  condition number ${format(large / small, 3)}`;
    lines.matrix.draw(conditioning, { rank, "singular-values": [large, small] });
    lines.best.draw(describe(theta), { theta });
    lines.trial.draw(`${describe(trial)};  new example ${format(fresh, 4, 1e-11)}`, { trial, predictions: predict(trial), "new-prediction": fresh });
    lines.ridge.draw(ridge ? describe(problem.ridge(ridge)) : null, { "ridge-theta": problem.ridge(ridge) });
    note.draw(
      singular && "XᵀX is singular: x₂ = x₁. Every θ on the orange line has the same J and the same six predictions.",
      !bowl.holds(theta) && "The nudge has thrown θ̂ off the chart.",
    );
  });
}

export default { render };
