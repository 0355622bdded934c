// @ts-check
// Least squares with two features. Every plane of interest passes through the mean point, so two
// slopes describe it, and a large offset in a feature costs no digits. planes.py is its twin.

import { dot, largest, mean, minus, norm, plus, range, times, unit } from "./vectors.js";

const IN_LINE = 1e-13; // places this near a line, relative to their size, differ from it by rounding

/** @typedef {number[]} Vector */
/** @typedef {ReturnType<typeof planesOf>} Planes */
/** @typedef {ReturnType<Planes["plane"]>} Plane */

/** @param {Vector[]} points each (x₁, x₂, y) */
export function planesOf(points) {
  const m = points.length;
  const raw = range(3).map((j) => points.map((point) => point[j]));
  const sizes = raw.map(largest);
  const centre = raw.map((column) => (m ? mean(column) : 0));
  const isRounding = (/** @type {Vector} */ v, /** @type {number} */ size) =>
    norm(v) <= IN_LINE * size * Math.sqrt(m);
  const centred = raw.map((column, j) => column.map((value) => value - centre[j]));
  const varies = [0, 1].map((j) => !isRounding(centred[j], sizes[j]));
  const features = [0, 1].map((j) => times(Number(varies[j]), centred[j]));
  const y = centred[2];
  /** @param {Vector} v @param {Vector} u */
  const slopeOf = (v, u) => dot(u, v) / dot(u, u) || 0;

  // Fit the leading feature alone, and then what it leaves unexplained of the other.
  const spreads = features.map((column, j) => norm(column) / sizes[j] || 0);
  const [lead, other] = spreads[1] > spreads[0] ? [1, 0] : [0, 1];
  const trend = slopeOf(features[other], features[lead]);
  const [along, across] = [
    [1, 0],
    [-trend, 1],
  ].map((v) => (lead ? v.toReversed() : v));
  const offLine = plus(features[other], features[lead], -trend);
  const inLine = isRounding(offLine, sizes[other] + Math.abs(trend) * sizes[lead]);
  const rank = m ? 1 + Number(varies[lead]) + Number(!inLine) : 0;
  /** @type {Vector} */
  const rest = inLine
    ? times(0, y)
    : plus(offLine, features[lead], -slopeOf(offLine, features[lead]));
  const place = centre.slice(0, 2);
  const fitted = plus(times(slopeOf(y, features[lead]), along), across, slopeOf(y, rest));
  // Swinging the door adds a multiple of this to the slopes.
  const hinged = times(Math.sign(across[1] || across[0]), unit(across));
  const hinge = [hinged[1], -hinged[0]]; // the direction of the line of points

  /** @param {Vector} slopes */
  const plane = (slopes, bias = centre[2] - dot(slopes, place)) => {
    const residuals = plus(plus(y, features[0], -slopes[0]), features[1], -slopes[1]);
    return {
      slopes,
      residuals,
      theta: [bias, ...slopes],
      cost: m ? dot(residuals, residuals) / (2 * m) : null,
      height: (/** @type {Vector} */ at) => centre[2] + dot(slopes, minus(at.slice(0, 2), place)),
    };
  };

  // The data fix the slope along the hinge. The bias and the free slopes share the rest.
  const shortest = () => {
    const fixed = times(dot(fitted, hinge), hinge);
    const free = rank === 2 ? times(dot(place, hinged), hinged) : place;
    const bias = (centre[2] - dot(place, fixed)) / (1 + dot(free, free));
    return plane(plus(fixed, free, bias), bias);
  };
  const best = rank === 3 ? plane(fitted) : shortest();

  /** Cramer's rule, with a determinant that is free of cancellation. @param {number} λ */
  const ridge = (λ) => {
    const determinant = dot(features[lead], features[lead]) * dot(rest, rest);
    const trace = dot(features[0], features[0]) + dot(features[1], features[1]);
    const moment = features.map((column) => dot(column, y));
    return plane(times(1 / (determinant / λ + trace + λ), plus(moment, fitted, determinant / λ)));
  };

  /** The most that the plane moves at a place when one height moves by 1. @param {Vector} at */
  const looseness = (at) => {
    const offset = minus(at, place);
    const [a, b] = [dot(along, offset), dot(across, offset)];
    const pull = times(a / dot(features[lead], features[lead]), features[lead]);
    const perGap = b / dot(rest, rest);
    return largest(rest.map((gap, i) => 1 / m + pull[i] + perGap * gap));
  };

  return {
    rank,
    centre,
    sizes,
    varies,
    hinge,
    hinged,
    best,
    plane,
    ridge,
    looseness,
    swung: (/** @type {number} */ swing) => plane(plus(best.slopes, hinged, swing)),
    /** The slopes of y, and of the other feature, on feature j alone. @param {number} j */
    alone: (j) => [y, features[1 - j]].map((v) => slopeOf(v, features[j])),
  };
}
