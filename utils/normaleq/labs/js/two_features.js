// SingularLab's problem: two centred features, the second sliding into a copy of the first.

import { dot, eigen, norm, orthogonalise, plus, times, unit } from "./vectors.js";

export function twoFeatures({ first, independent, noise, planted, nudged }, { dependence, nudge }) {
  const second = plus(times(dependence, first), independent, 1 - dependence);
  const predict = ([a, b]) => plus(times(a, first), second, b);
  const y = plus(predict(planted), noise).map((value, i) => (i === nudged ? value + nudge : value));

  // X = QR by hand. Forming XᵀX's determinant directly would cancel where it matters most.
  const { rest, amounts: [overlap] } = orthogonalise(second, [unit(first)]);
  const singular = norm(rest) <= 1e-14 * norm(second);
  const determinant = singular ? 0 : (norm(first) * norm(rest)) ** 2;
  const gram = [first, second].map((a) => [first, second].map((b) => dot(a, b)));
  const moment = [dot(first, y), dot(second, y)];
  const trace = gram[0][0] + gram[1][1];
  const { large, small } = eigen(gram, determinant);

  const slope = singular ? 0 : dot(rest, y) / dot(rest, rest);
  const theta = singular ? times(1 / trace, moment) : [(dot(unit(first), y) - overlap * slope) / norm(first), slope];
  // Cramer's rule for (XᵀX + λI)θ = Xᵀy, with adj(XᵀX)Xᵀy written as det(XᵀX)·θ̂.
  const ridge = (lambda) => times(1 / (determinant + lambda * trace + lambda ** 2), plus(times(determinant, theta), moment, lambda));
  return {
    first, second, y, predict, singular, gram, determinant, theta,
    ridge: (lambda) => (lambda > 0 ? ridge(lambda) : theta),
    singularValues: [large, small].map(Math.sqrt),
  };
}
