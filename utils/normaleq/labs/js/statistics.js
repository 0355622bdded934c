// What FitLab lays over a fit: Huber's line, and the 95% bands.

import { fitPolynomial } from "./leastsquares.js";
import { largest, minus } from "./vectors.js";

const HUBER_CORNER = 1.345; // in standard deviations
const NORMAL_MEDIAN_SIZE = 0.6744897501960817; // the median of |z| for a standard normal z

function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** Weighted least squares, repeated: a residual past the corner gets less weight next round. */
export function fitHuber(points, degree) {
  const noise = 1e-12 * largest(points.map(([, y]) => y));
  let fit = fitPolynomial(points, degree);
  let change;
  for (let round = 0; round < 200; round++) {
    const sizes = fit.residuals.map(Math.abs);
    const corner = (HUBER_CORNER * median(sizes)) / NORMAL_MEDIAN_SIZE;
    if (!(corner > noise)) return fit;
    const before = fit.residuals;
    fit = fitPolynomial(points, degree, sizes.map((size) => Math.min(1, corner / size)));
    change = largest(minus(fit.residuals, before)) / corner;
    if (change < 1e-8) return fit;
  }
  return { ...fit, unsettled: change > 1e-5 };
}

/** P(|t| < √ν tan(angle)) for Student's t with ν degrees of freedom: a finite series. */
function studentMass(angle, freedom) {
  const odd = freedom % 2;
  const cos = Math.cos(angle);
  let series = 0;
  for (let k = odd, term = odd ? cos : 1; k <= freedom - 2; k += 2) {
    series += term;
    term *= (cos * cos * (k + 1)) / (k + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const knownQuantiles = new Map();

export function student95(freedom) {
  if (!knownQuantiles.has(freedom)) knownQuantiles.set(freedom, bisectStudent(freedom));
  return knownQuantiles.get(freedom);
}

function bisectStudent(freedom) {
  let [low, high] = [0, Math.PI / 2];
  for (let halving = 0; halving < 52; halving++) {
    const middle = (low + high) / 2;
    if (studentMass(middle, freedom) < 0.95) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

/** Half-widths of the bands as functions of x, or null where the bands are undefined. */
export function bandsOf(fit) {
  const m = fit.residuals.length;
  if (fit.singular || m <= fit.rank) return null;
  const reach = student95(m - fit.rank) * Math.sqrt((2 * m * fit.cost) / (m - fit.rank));
  return {
    confidence: (x) => reach * Math.sqrt(fit.leverage(x)),
    prediction: (x) => reach * Math.sqrt(1 + fit.leverage(x)),
  };
}
