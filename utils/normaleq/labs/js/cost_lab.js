// CostLab: the data beside the contours of J. A line on the left is a point on the right.

import { bowlOf, descend } from "./bowl.js";
import { contourLayer, crossPath } from "./contours.js";
import { button, labFrame, message, readout, readouts, slider, toggle } from "./controls.js";
import { format, formatPair, set, show, svg, write } from "./dom.js";
import { handle, listenForDrags, place } from "./handles.js";
import { residualsOf } from "./leastsquares.js";
import { costWords, curveOf, drawCurve, familyPath, lineHandles, residualPath, singularWords, thetaWords } from "./lines.js";
import { arrowPath, pathThrough, Plot, tickStep } from "./plot.js";
import { Scatter } from "./scatter.js";
import { LabState } from "./state.js";
import { columnsOf, largest, mean, norm, plus, times, unit } from "./vectors.js";

const TRAITS = ["points", "trial", "gradient", "equations", "descent", "rate", "steps", "scaled"];
const STEPS_A_RUN = 60;

/** Frame the contour through the trial θ. Returns the spacing of the rings. */
function frameBowl(plot, bowl, trial, points) {
  const { A, determinant, centre, fit } = bowl;
  const [, ys] = columnsOf(points);
  const yMean = mean(ys);
  const height = Math.max(bowl.rise(trial), mean(ys.map((y) => (y - yMean) ** 2)) / 2 || 0) || 1;
  const reach = fit.singular ? [2, 2 / (Math.abs(A[0][1]) || 1)] : [A[1][1], 1].map((a) => Math.sqrt(a / determinant));
  const halves = times(1.15 * Math.sqrt(2 * height), reach).map((half, j) => Math.max(half, 1.15 * Math.abs(trial[j] - centre[j])));
  // Equal scales show the true angles, but only while they leave the bowl visible.
  const square = Math.max(...halves) < 8 * Math.min(...halves);
  plot.frame(...halves.map((half, j) => [centre[j] - half, centre[j] + half]), square);
  return Math.sqrt(height) / 4.5;
}

function descentPath(plot, path) {
  const pixels = path.map((at) => plot.toPixel(at));
  const gone = pixels.findIndex((pixel) => largest(pixel) > 1e4);
  const kept = gone < 0 ? pixels : pixels.slice(0, gone);
  return pathThrough(kept) + kept.slice(0, 200).map(([x, y]) => `M${x - 1.5} ${y}a1.5 1.5 0 1 0 0 -0.1`).join("");
}

function render({ model, el }) {
  const state = new LabState(model, TRAITS);
  const { values } = state;
  const currentBowl = () => bowlOf(values.points, values.scaled);
  const scatter = new Scatter(state, { height: 320 });
  const data = scatter.plot;
  const [sticks, family, bestLine, reachedLine, trialLine] =
    ["neq-residuals", "neq-family", "neq-best", "neq-descent", "neq-guess"].map((kind) => data.layer(kind));
  const drawLineHandles = lineHandles(data, state, "trial");

  const map = new Plot(state, "Contours of the cost J", ["θ₀", "θ₁"], 320);
  const drawContours = contourLayer(map);
  const [floor, firstEquation, secondEquation, trail, arrow, minimum] =
    ["neq-best", "neq-equation", "neq-equation neq-second", "neq-descent", "neq-arrow", "neq-best"].map((kind) => map.layer(kind));
  const arrowLabel = map.clipped.appendChild(svg("text", { class: "neq-label" }, "−∇J"));
  const moveTo = (at) => state.update({ trial: currentBowl().toTheta(at) });
  const marker = map.front.appendChild(handle("neq-yours", { "data-handle": "theta" }, {
    trait: "trial",
    move: (pixel) => moveTo(map.tidyData(pixel)),
    nudge: (right, up) => moveTo(plus(currentBowl().fromTheta(values.trial), [right * tickStep(map.x, 80), up * tickStep(map.y, 80)])),
  }));
  listenForDrags(map, state, { tap: (pixel) => moveTo(map.tidyData(pixel)) });

  let spacing = null; // null asks for new axes
  let timer = null;
  const stop = () => (timer = clearInterval(timer) ?? null);
  const step = () => state.update({ steps: Math.min(model.get("_max_steps"), values.steps + 1) });
  state.cleanups.push(stop);
  const run = button("Run", () => {
    let left = STEPS_A_RUN;
    stop();
    timer = setInterval(() => (left-- ? step() : stop()), 50);
  });
  const rewind = button("Back to start", () => {
    stop();
    state.update({ steps: 0 });
  });
  const rate = slider("Rate α", [1, 120, 1], (percent) => state.update({ rate: (currentBowl().limit * percent) / 100 }));
  const switches = {
    gradient: toggle("−∇J", (gradient) => state.update({ gradient })),
    equations: toggle("Normal equations", (equations) => state.update({ equations })),
    descent: toggle("Gradient descent", (descent) => state.update({ descent })),
    scaled: toggle("Centre and scale x", (scaled) => {
      spacing = null;
      // The limit on the rate changes with the scale, so keep the same share of it.
      state.update({ scaled, rate: (values.rate * bowlOf(values.points, scaled).limit) / currentBowl().limit });
    }),
  };
  const offered = Object.keys(switches).filter((name) => model.get("_switches").includes(name));
  const descentControls = [rate.element, button("Step", step), run, rewind];
  const reset = button("Reset", () => {
    stop();
    scatter.reset();
    spacing = null;
    state.reset();
  });
  const lines = {
    trial: readout("neq-guess", "Your θ"),
    best: readout("neq-best", "Best"),
    gradient: readout("neq-arrow", "−∇J"),
    first: readout("neq-equation", "∂J/∂θ₀ = 0"),
    second: readout("neq-equation neq-second", "∂J/∂θ₁ = 0"),
    descent: readout("neq-descent", "Descent"),
  };
  const note = message();
  labFrame(el, "Cost lab", {
    controls: [...offered.map((name) => switches[name].element), ...scatter.buttons, reset, ...descentControls],
    panels: [data.element, map.element],
    notes: [readouts(...Object.values(lines)), note.element],
    help: "Drag a green ring or a point. Keys: Tab to one, arrows move it, N and P pick the next and previous point.",
  });

  function drawGradient(bowl, trial) {
    const downhill = times(-1, bowl.gradient(trial));
    const onScreen = downhill.map((v, j) => v * map.scale[j]);
    const steepness = Math.sqrt(bowl.rise(trial)) / spacing;
    const drawn = values.gradient && steepness > 1e-6 && norm(onScreen) > 0;
    lines.gradient.draw(values.gradient ? formatPair(drawn ? downhill : [0, 0], 1e-12 * largest(downhill)) : null, { gradient: times(-1, downhill) });
    show(arrow, drawn);
    show(arrowLabel, drawn);
    if (!drawn) return;
    const from = map.toPixel(trial);
    const length = Math.min(70, 14 + 14 * steepness);
    const [x, y] = plus(from, unit(onScreen), length + 22);
    set(arrow, { d: arrowPath(from, plus(from, unit(onScreen), length)) });
    set(arrowLabel, { x, y: y + 5 });
  }

  function drawEquations({ A, centre }) {
    [[firstEquation, lines.first], [secondEquation, lines.second]].forEach(([element, line], j) => {
      set(element, { d: values.equations && norm(A[j]) ? map.line(centre, [-A[j][1], A[j][0]]) : "" });
      line.draw(values.equations ? "" : null);
    });
  }

  function drawDescent(bowl, trial, describe) {
    const path = descend(bowl, trial, values.rate, values.descent ? values.steps : 0);
    const reached = path.at(-1);
    const share = values.rate / bowl.limit;
    descentControls.forEach((control) => show(control, values.descent));
    rate.draw(Math.round(100 * share), `${format(values.rate, 3)} (limit ${format(bowl.limit, 3)})`);
    set(trail, { d: path.length > 1 ? descentPath(map, path) : "" });
    drawCurve(reachedLine, data, path.length > 1 && largest(reached) < 1e30 ? curveOf(bowl.toTheta(reached)) : null);
    lines.descent.draw(values.descent ? `step ${path.length - 1}: ${describe(reached)}` : null, { reached });
    if (!values.descent || share < 1 - 1e-9) return "";
    return share > 1 + 1e-9 ? "α is past the limit: each step overshoots by more than the last, and descent diverges."
      : "α is at the limit: descent bounces across the valley for ever.";
  }

  state.received = (name) => {
    if (name === "points") scatter.reframe();
    if (name === "points" || name === "scaled") spacing = null;
  };
  return state.start(() => {
    const { points } = values;
    const bowl = currentBowl();
    const { fit, centre } = bowl;
    const trial = bowl.fromTheta(values.trial);
    const describe = (at) => `${thetaWords(at, points)};  ${costWords(bowl.cost(at), points)}`;
    const lost = !state.held && !(map.holds(centre) && map.holds(trial, -1));
    if (spacing === null || lost) spacing = frameBowl(map, bowl, trial, points);

    scatter.draw();
    set(sticks, { d: residualPath(data, points, residualsOf(points, curveOf(values.trial).predict), "sticks") });
    set(family, { d: familyPath(data, fit) });
    drawCurve(bestLine, data, points.length ? fit : null);
    drawCurve(trialLine, data, curveOf(values.trial));
    drawLineHandles();

    ["θ₀", "θ₁"].forEach((name, j) => write(map.titles[j], `${name}, ${["bias", "slope"][j]}${values.scaled ? " for scaled x" : ""}`));
    drawContours({ ...bowl, spacing, rise: bowl.rise(trial) });
    set(minimum, { d: points.length && map.holds(centre, -20) ? crossPath(map.toPixel(centre)) : "" });
    set(floor, { d: fit.rank === 1 ? map.line(centre, [-bowl.A[0][1], 1]) : "" });
    place(marker, map.inside(map.toPixel(trial)), `Your θ: ${describe(trial)}`);
    drawGradient(bowl, trial);
    drawEquations(bowl);

    offered.forEach((name) => switches[name].draw(values[name]));
    lines.trial.draw(describe(trial), { trial: values.trial, "trial-cost": bowl.cost(trial) });
    lines.best.draw(describe(centre), { theta: fit.theta, cost: fit.cost });
    const skewed = values.gradient && !map.wanted.square && "The two axes have different scales, so −∇J does not look square to the contours.";
    note.draw(singularWords(fit), drawDescent(bowl, trial, describe), skewed, scatter.notice);
  });
}

export default { render };
