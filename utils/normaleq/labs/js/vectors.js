// Vectors as plain arrays.

// These two run hundreds of times in a frame of Huber's fit, where plain loops are much faster.
export function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function plus(a, b, c = 1) {
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] += c * b[i];
  return result;
}

export const sum = (a) => a.reduce((total, v) => total + v, 0);
export const mean = (a) => sum(a) / a.length;
export const norm = (a) => Math.sqrt(dot(a, a));
export const times = (c, a) => a.map((v) => c * v);
export const minus = (a, b) => plus(a, b, -1);
export const unit = (a) => times(1 / norm(a), a);
export const largest = (a) => a.reduce((most, v) => Math.max(most, Math.abs(v)), 0);
export const range = (n) => Array.from({ length: n }, (_, i) => i);
export const clamp = (v, low, high) => Math.min(high, Math.max(low, v));
export const columnsOf = (points) => [0, 1].map((j) => points.map((point) => point[j]));

/** The part of v at right angles to an orthonormal basis, and how much of each was taken out. */
export function orthogonalise(v, basis) {
  const amounts = basis.map(() => 0);
  // A second pass removes what rounding left behind in the first.
  for (let pass = 0; pass < 2; pass++) {
    basis.forEach((q, j) => {
      const amount = dot(q, v);
      amounts[j] += amount;
      v = plus(v, q, -amount);
    });
  }
  return { rest: v, amounts };
}

/** Eigenvalues of a symmetric 2 × 2 matrix, and the angle of the larger one's eigenvector. */
export function eigen([[a, b], [, c]], determinant = a * c - b * b) {
  const large = (a + c) / 2 + Math.hypot((a - c) / 2, b);
  const small = large > 0 ? Math.max(0, determinant) / large : 0;
  return { large, small, angle: Math.atan2(2 * b, a - c) / 2 };
}
