// What goes with a line on a scatter plot: its residuals, its rivals, its handles, its formula.

import { format, set, show, subscript } from "./dom.js";
import { handle, place } from "./handles.js";
import { polynomial } from "./leastsquares.js";
import { pathThrough, tickStep } from "./plot.js";
import { clamp, columnsOf, largest, mean, plus } from "./vectors.js";

export const curveOf = (theta) => ({ theta, predict: polynomial(theta) });

/** Sticks, or squares that are square on the screen, so that area is in proportion to r². */
export function residualPath(plot, points, residuals, style) {
  if (style === "none") return "";
  const middle = (plot.left + plot.right) / 2;
  return points.map((point, i) => {
    const [x, y] = plot.toPixel(point);
    const drop = clamp(-residuals[i] * plot.scale[1], -1e4, 1e4);
    if (style === "sticks") return `M${x.toFixed(1)} ${y.toFixed(1)}v${drop.toFixed(1)}`;
    const side = Math.abs(drop).toFixed(1);
    return `M${(x < middle ? x : x - side).toFixed(1)} ${Math.min(y, y + drop).toFixed(1)}h${side}v${side}h-${side}z`;
  }).join("");
}

/** Some of the curves that fit exactly as well as the best one, when XᵀX is singular. */
export function familyPath(plot, fit) {
  if (!fit.singular) return "";
  const { nodes, simplest = () => mean(plot.y) } = fit;
  const [width, height] = [plot.x[1] - plot.x[0], plot.y[1] - plot.y[0]];
  return [-3, -1.4, -0.7, -0.25, 0.25, 0.7, 1.4, 3].map((tilt, k) => {
    if (!nodes.length) return plot.line([mean(plot.x), plot.y[0] + (height * ((3 * k) % 8 + 0.5)) / 8], [width, tilt * height]);
    if (nodes.length === 1) return plot.line([nodes[0], simplest(nodes[0])], [width, tilt * height]);
    const vanishing = (x) => nodes.reduce((product, node) => (product * 3 * (x - node)) / width, 1);
    return pathThrough(plot.trace((x) => simplest(x) + tilt * height * vanishing(x)));
  }).join("");
}

export function singularWords(fit) {
  if (!fit.singular) return "";
  const m = fit.residuals.length;
  const [size, shape] = [fit.theta.length, fit.theta.length > 2 ? "curve" : "line"];
  if (!m) return `XᵀX is singular: there are no points, so every ${shape} is as good as any other. Add some.`;
  const cause = m === 1 ? "there is only one point" : fit.rank === 1 ? "every x is the same"
    : `${size} parameters need ${size} different x values, and there are ${fit.rank}`;
  return `XᵀX is singular: ${cause}. Infinitely many ${shape}s fit equally well. Some are drawn thin; the thick one has the shortest θ.`;
}

export function thetaWords(theta, points) {
  const [xSize, ySize] = columnsOf(points).map(largest);
  return theta.map((c, k) => `θ${subscript(k)} = ${format(c, 4, (1e-12 * ySize) / (xSize ** k || 1))}`).join(", ");
}

export const costNoise = (points) => (1e-12 * largest(points.map(([, y]) => y))) ** 2;
export const costWords = (cost, points) => (cost === null ? "J is undefined" : `J = ${format(cost, 4, costNoise(points))}`);

/** Two handles that tilt the line held in a trait. Each pivots the line about the other. The line itself slides. */
export function lineHandles(plot, state, trait) {
  const xAt = (end) => plot.x[0] + [0.045, 0.955][end] * (plot.x[1] - plot.x[0]);
  const yAt = (end) => polynomial(state.values[trait])(xAt(end));
  const raise = (end, y) => {
    const slope = (y - yAt(1 - end)) / (xAt(end) - xAt(1 - end));
    state.update({ [trait]: [y - slope * xAt(end), slope] });
  };
  const ends = [0, 1].map((end) => handle("neq-yours", { "data-line-end": end }, {
    trait,
    move: (pixel) => raise(end, plot.toData(plot.inside(pixel))[1]),
    nudge: (right, up) => raise(end, yAt(end) + (up + right) * tickStep(plot.y, 80)),
  }));
  let held; // the height of the pointer above the line
  const above = (pixel) => {
    const [x, y] = plot.toData(plot.inside(pixel));
    return y - polynomial(state.values[trait])(x);
  };
  const grip = Object.assign(plot.layer("neq-grip"), { behaviour: {
    trait,
    grab: (pixel) => (held = above(pixel)),
    move: (pixel) => state.update({ [trait]: plus(state.values[trait], [above(pixel) - held, 0]) }),
  } });
  plot.front.append(...ends);
  return () => {
    drawCurve(grip, plot, state.values[trait] && curveOf(state.values[trait]));
    ends.forEach((element, end) => {
      show(element, state.values[trait]);
      if (!state.values[trait]) return;
      const label = `${["Left", "Right"][end]} end of your line, at height ${format(yAt(end))}`;
      place(element, plot.inside(plot.toPixel([xAt(end), yAt(end)])), label);
    });
  };
}

export const drawCurve = (element, plot, curve) => set(element, { d: curve ? plot.graph(curve) : "" });
