// X, y, XᵀX and Xᵀy as they stand, with the entries that the held point feeds marked.

import { format, html, pool, set, write } from "./dom.js";
import { clamp, largest, range, sum } from "./vectors.js";

const ROWS_SHOWN = 8;
const TITLES = { X: "X", y: "y", XtX: "XᵀX", Xty: "Xᵀy" };

/** Row numbers about the held one; null stands for a run of rows left out. */
function rowsAbout(held, m) {
  if (m <= ROWS_SHOWN) return range(m);
  const first = clamp((held ?? 0) - ROWS_SHOWN / 2, 0, m - ROWS_SHOWN);
  return range(ROWS_SHOWN).map((k) => {
    const i = first + k;
    return (k === 0 && i > 0) || (k === ROWS_SHOWN - 1 && i < m - 1) ? null : i;
  });
}

function entriesOf(name, X, y, size, held) {
  const total = (term, marked) => {
    const terms = X.map(term);
    return { text: format(sum(terms), 6, 1e-13 * largest(terms)), marked: marked && held !== null };
  };
  if (name === "XtX") return range(size).map((j) => range(size).map((k) => total((x) => x[j] * x[k], j + k > 0)));
  if (name === "Xty") return range(size).map((j) => [total((x, i) => x[j] * y[i], true)]);
  const row = name === "X" ? (i) => X[i] : (i) => [y[i]];
  return rowsAbout(held, X.length).map((i) =>
    row(i ?? 0).map((value) => ({ text: i === null ? "⋮" : format(value, 6), marked: i !== null && i === held })));
}

export function matrixPanel(panels) {
  const matrices = Object.keys(TITLES).filter((name) => panels.includes(name)).map((name) => {
    const body = html("tbody");
    const table = html("table", { "data-matrix": name, "aria-label": TITLES[name] }, body);
    return { name, body, element: html("div", { class: "neq-matrix" }, html("strong", {}, TITLES[name]), table) };
  });
  const pair = (...names) => html("div", { class: "neq-row" }, ...matrices.filter((m) => names.includes(m.name)).map((m) => m.element));
  const draw = (X, y, size, held) => {
    for (const { name, body } of matrices) {
      const entries = entriesOf(name, X, y, size, held);
      pool(body, entries.length, () => html("tr")).forEach((row, i) => {
        pool(row, entries[i].length, () => html("td")).forEach((cell, j) => {
          write(set(cell, { "data-held": entries[i][j].marked && "" }), entries[i][j].text);
        });
      });
    }
  };
  const attributes = { class: "neq-matrices", tabindex: 0, role: "group", "aria-label": "Matrices" };
  return { element: matrices.length ? html("div", attributes, pair("X", "y"), pair("XtX", "Xty")) : null, draw };
}
