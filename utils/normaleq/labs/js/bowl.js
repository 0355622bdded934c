// The cost of a line as a bowl over its two parameters, and gradient descent on it.

import { fitPolynomial } from "./leastsquares.js";
import { columnsOf, dot, eigen, largest, mean, minus, plus } from "./vectors.js";

/** With `scaled`, the bowl is over the parameters of z = (x − mean) / standard deviation. */
export function bowlOf(points, scaled) {
  const fit = fitPolynomial(points);
  const [xs] = columnsOf(points);
  const xMean = xs.length ? mean(xs) : 0;
  const variance = fit.singular ? 0 : mean(xs.map((x) => (x - xMean) ** 2));
  const [shift, spread] = scaled ? [xMean, Math.sqrt(variance) || 1] : [0, 1];
  const zMean = (xMean - shift) / spread;
  const determinant = variance / spread ** 2;
  const A = xs.length ? [[1, zMean], [zMean, determinant + zMean ** 2]] : [[0, 0], [0, 0]];
  const fromTheta = ([bias, slope]) => [bias + slope * shift, slope * spread];
  const centre = fromTheta(fit.theta);
  const gradient = (at) => A.map((row) => dot(row, minus(at, centre)));
  const rise = (at) => {
    const [d0, d1] = minus(at, centre);
    return xs.length ? ((d0 + zMean * d1) ** 2 + determinant * d1 ** 2) / 2 : 0;
  };
  return {
    fit, A, determinant, centre, gradient, rise, fromTheta,
    toTheta: ([bias, slope]) => [bias - (slope * shift) / spread, slope / spread],
    cost: (at) => (xs.length ? fit.cost + rise(at) : null),
    limit: 2 / (eigen(A, determinant).large || 1),
  };
}

/** Every point that descent visits. It stops early only when the numbers are about to overflow. */
export function descend(bowl, start, rate, steps) {
  const path = [start];
  while (path.length <= steps && largest(path.at(-1)) < 1e100) {
    path.push(plus(path.at(-1), bowl.gradient(path.at(-1)), -rate));
  }
  return path;
}
