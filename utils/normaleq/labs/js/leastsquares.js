// The fit behind each frame. It works in polynomials made orthonormal on the data, so a large
// offset in x (years, timestamps) costs no digits.

import { columnsOf, dot, largest, norm, orthogonalise, plus, range, times, unit } from "./vectors.js";

const SAME_X = 1e-14; // x values this close, relative to their size, differ only by rounding

export const powersOf = (x, degree) => range(degree + 1).map((k) => x ** k);
export const polynomial = (theta) => (x) => theta.reduceRight((value, c) => value * x + c, 0);
export const residualsOf = (points, predict) => points.map(([x, y]) => y - predict(x));
export const costOf = (r) => (r.length ? dot(r, r) / (2 * r.length) : null);

/** The first different values of x, at most `enough` of them. Their count is X's rank. */
function distinctValues(xs, enough) {
  const gap = SAME_X * largest(xs);
  const found = [];
  for (const x of xs) {
    if (found.length < enough && found.every((seen) => Math.abs(x - seen) > gap)) found.push(x);
  }
  return found;
}

/** Arnoldi's recurrence: each column is (x − centre) times the last, made orthonormal. */
function orthonormalBasis(xs, rootWeights, count, degree) {
  const centre = xs[0];
  const first = 1 / norm(rootWeights);
  const columns = [times(first, rootWeights)];
  const coefficients = [range(degree + 1).map((k) => (k ? 0 : first))];
  const recipes = [];
  while (columns.length < count) {
    const shifted = columns.at(-1).map((q, i) => (xs[i] - centre) * q);
    const { rest, amounts } = orthogonalise(shifted, columns);
    const length = norm(rest);
    const raised = coefficients.at(-1).map((c, k, all) => (k ? all[k - 1] : 0) - centre * c);
    const reduced = coefficients.reduce((p, earlier, j) => plus(p, earlier, -amounts[j]), raised);
    columns.push(times(1 / length, rest));
    coefficients.push(times(1 / length, reduced));
    recipes.push({ amounts, length });
  }
  const at = (x) => {
    const q = [first];
    for (const { amounts, length } of recipes) q.push(((x - centre) * q.at(-1) - dot(amounts, q)) / length);
    return q;
  };
  return { columns, coefficients, at };
}

/** Of all the solutions, the shortest is the one that lies in the span of X's rows. */
function shortest(theta, rows) {
  const basis = [];
  for (const row of rows) basis.push(unit(orthogonalise(row, basis).rest));
  return basis.reduce((total, q) => plus(total, q, dot(q, theta)), times(0, theta));
}

export function fitPolynomial(points, degree = 1, weights = points.map(() => 1)) {
  const [xs, ys] = columnsOf(points);
  const nodes = distinctValues(xs, degree + 1);
  const rank = nodes.length;
  const singular = rank <= degree;
  const zeros = range(degree + 1).map(() => 0);
  if (!rank) return { theta: zeros, rank, singular, nodes, residuals: [], cost: null, predict: () => 0 };

  const rootWeights = weights.map(Math.sqrt);
  const basis = orthonormalBasis(xs, rootWeights, rank, degree);
  const { amounts, rest } = orthogonalise(ys.map((y, i) => y * rootWeights[i]), basis.columns);
  const simplest = (x) => dot(amounts, basis.at(x));
  const lowest = basis.coefficients.reduce((total, p, k) => plus(total, p, amounts[k]), zeros);
  const theta = singular ? shortest(lowest, nodes.map((x) => powersOf(x, degree))) : lowest;
  const residuals = rest.map((weighted, i) => weighted / rootWeights[i]);
  return {
    theta, rank, singular, nodes, residuals, simplest,
    cost: costOf(residuals),
    predict: singular ? polynomial(theta) : simplest,
    leverage: (x) => norm(basis.at(x)) ** 2,
  };
}
