// FitLab: points, the best line through them, and whatever a lesson lays beside it.

import { button, labFrame, message, readout, readouts, slider } from "./controls.js";
import { format, set, show, write } from "./dom.js";
import { costOf, fitPolynomial, powersOf, residualsOf } from "./leastsquares.js";
import { costNoise, costWords, curveOf, drawCurve, familyPath, lineHandles, residualPath, singularWords, thetaWords } from "./lines.js";
import { matrixPanel } from "./matrices.js";
import { pasteBox } from "./paste.js";
import { pathThrough, roomFor } from "./plot.js";
import { POINT_HELP, Scatter } from "./scatter.js";
import { solverAnswer } from "./solver_answer.js";
import { LabState } from "./state.js";
import { bandsOf, fitHuber } from "./statistics.js";
import { columnsOf, mean } from "./vectors.js";

const TRAITS = ["points", "residuals", "guess", "revealed", "degree", "leverage", "huber", "bands", "_solved", "_labels"];
const NEXT_STYLE = { sticks: "squares", squares: "sticks" };

function bandPath(plot, fit, halfWidth) {
  const edge = (side) => plot.trace((x) => fit.predict(x) + side * halfWidth(x), 80);
  return `${pathThrough([...edge(1), ...edge(-1).reverse()])}Z`;
}

function guessWords(cost, best, points) {
  if (cost === null) return "";
  if (best <= costNoise(points)) return ", and the best J is 0";
  const ratio = cost / best;
  return ratio < 1.005 ? `, within 0.5% of the best (${format(best)})` : `, ${format(ratio, 3)} times the best (${format(best)})`;
}

function render({ model, el }) {
  const state = new LabState(model, TRAITS);
  const panels = model.get("_panels");
  const matrices = matrixPanel(panels);
  const scatter = new Scatter(state, { numbered: panels.includes("X") || panels.includes("y") });
  const { plot } = scatter;
  const [predictionBand, confidenceBand, residualMarks, family, bestLine, huberLine, solverLine, guessLine] = [
    "neq-prediction-band", "neq-confidence-band", "neq-residuals", "neq-family", "neq-best", "neq-rival", "neq-solver", "neq-guess",
  ].map((kind) => plot.layer(kind));
  const drawGuessHandles = lineHandles(plot, state, "guess");
  const currentAnswer = solverAnswer(state);

  const reveal = button("", () => state.update({ revealed: !state.values.revealed }));
  const restyle = button("", () => state.update({ residuals: NEXT_STYLE[state.values.residuals] }));
  const degreeSlider = slider("Degree", [1, model.get("_max_degree"), 1], (degree) => state.update({ degree }));
  const paste = pasteBox(model.get("_max_points"), (points, _labels) => {
    const [x, y] = columnsOf(points);
    scatter.selected = null;
    plot.frame(roomFor(x), roomFor(y));
    state.update({ points, _labels, guess: state.values.guess && [mean(y), 0] });
  });
  const { _labels } = state.values; // A lab that an older release stored has none among its initial traits.
  const reset = button("Reset", () => {
    paste.clear();
    scatter.reset();
    state.update({ _labels });
    state.reset();
  });
  const lines = {
    guess: readout("neq-guess", "Your line"),
    best: readout("neq-best", "Best fit"),
    solver: readout("neq-solver", "Your solver"),
    huber: readout("neq-rival", "Huber"),
    confidence: readout("neq-confidence-band", "95% confidence band"),
    prediction: readout("neq-prediction-band", "95% prediction band"),
    leverage: readout(null, "Leverage"),
  };
  const note = message();
  labFrame(el, "Fit lab", {
    controls: [reveal, restyle, panels.includes("degree") && degreeSlider.element, ...scatter.buttons, paste.opener, reset],
    panels: [plot.element, matrices.element],
    notes: [readouts(...Object.values(lines)), note.element],
    help: POINT_HELP,
  }).firstChild.after(paste.element);

  const describe = (theta, cost, { points }) =>
    [panels.includes("theta") && thetaWords(theta, points), panels.includes("cost") && costWords(cost, points)].filter(Boolean).join(";  ");

  function drawGuess(fit, values) {
    const { guess, points, revealed } = values;
    const curve = guess && curveOf(guess);
    const residuals = curve ? residualsOf(points, curve.predict) : fit.residuals;
    const cost = costOf(residuals);
    set(residualMarks, { d: residualPath(plot, points, residuals, values.residuals) });
    drawCurve(guessLine, plot, curve);
    drawGuessHandles();
    write(show(reveal, guess), revealed ? "Hide the best line" : "Reveal the best line");
    const comparison = panels.includes("cost") ? guessWords(cost, fit.cost, points) : "";
    lines.guess.draw(guess && describe(guess, cost, values) + comparison, { guess, "guess-cost": cost });
  }

  function drawSolver({ points }) {
    const { theta = null, message } = currentAnswer();
    drawCurve(solverLine, plot, theta && curveOf(theta));
    lines.solver.draw(theta && thetaWords(theta, points), { "solver-theta": theta });
    return message;
  }

  function drawHuber({ huber, points, degree }) {
    const fit = huber && points.length ? fitHuber(points, degree) : null;
    drawCurve(huberLine, plot, fit);
    lines.huber.draw(fit && (degree < 3 ? thetaWords(fit.theta, points) : ""), { "huber-theta": fit?.theta ?? null });
    return fit?.unsettled && "Huber's line is still moving after 200 rounds, so it is only approximate. That happens when most points lie almost exactly on one line, or are very few.";
  }

  function drawBands(fit, wanted) {
    const bands = wanted ? bandsOf(fit) : null;
    for (const [name, element] of [["confidence", confidenceBand], ["prediction", predictionBand]]) {
      set(element, { d: bands ? bandPath(plot, fit, bands[name]) : "" });
      lines[name].draw(bands && "");
    }
    if (!wanted || bands) return "";
    return fit.singular ? "The bands are undefined." : "The bands are undefined: the fit passes through every point, so nothing is left to measure the noise by.";
  }

  function drawLeverage(leverages) {
    const i = scatter.selected;
    const held = i === null ? "" : `; point ${i + 1} has ${format(leverages?.[i], 3)}`;
    lines.leverage.draw(leverages && `a larger point has more${held}`, { leverage: leverages });
  }

  state.received = (name) => name === "points" && scatter.reframe();
  return state.start(() => {
    const { values } = state;
    const { points, degree } = values;
    const fit = fitPolynomial(points, degree);
    const visible = !values.guess || values.revealed;
    const leverages = values.leverage ? points.map(([x]) => fit.leverage(x)) : null;
    scatter.rename(values._labels);
    scatter.draw(leverages?.map((h) => Math.sqrt(16 + 300 * h)));
    drawCurve(bestLine, plot, visible && points.length ? fit : null);
    set(family, { d: visible ? familyPath(plot, fit) : "" });
    lines.best.draw(visible ? describe(fit.theta, fit.cost, values) : null, { theta: fit.theta, cost: fit.cost, rank: fit.rank });
    drawGuess(fit, values);
    drawLeverage(leverages);
    matrices.draw(points.map(([x]) => powersOf(x, degree)), points.map(([, y]) => y), degree + 1, scatter.selected);
    degreeSlider.draw(degree, String(degree));
    write(show(restyle, values.residuals !== "none"), `Show ${NEXT_STYLE[values.residuals]}`);
    note.draw(singularWords(fit), drawHuber(values), drawBands(fit, values.bands && visible), drawSolver(values), scatter.notice);
  });
}

export default { render };
