// @ts-check
// Typeset a practice problem's text, in which $…$ is mathematics and `…` is code.

import { html } from "./dom.js";
import { typeset } from "./mathml.js";

/** @typedef {import("./mathml.js").MathTree} Tree */

const PIECES = /\d+\/\d+|\d+|⁻¹|[ᵀ²]|[₀-₉]|\S/gu;
const SCRIPTS = /** @type {Record<string, Tree>} */ ({
  ᵀ: ["mi", { mathvariant: "normal" }, "T"],
  "²": ["mn", {}, "2"],
  "⁻¹": ["mn", {}, "−1"],
});
const SPACED = { lspace: "0.25em", rspace: "0.25em" };
const UNSPACED = { stretchy: "false", lspace: "0", rspace: "0" };

/** @returns {Tree} */
function leaf(/** @type {string} */ piece, /** @type {string} */ after) {
  if (/^\d+\//.test(piece)) return ["mfrac", {}, ...piece.split("/").map((n) => ["mn", {}, n])];
  if (/\d/.test(piece)) return ["mn", {}, piece];
  if (/\p{L}/u.test(piece)) return ["mi", piece === "Σ" ? { mathvariant: "normal" } : {}, piece];
  if (/[+−=]/.test(piece) && after === " ") return ["mo", SPACED, piece];
  return ["mo", "()‖∇/−".includes(piece) ? UNSPACED : {}, piece];
}

function formula(/** @type {string} */ text) {
  /** @type {Tree[]} */
  const row = [];
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    if (piece in SCRIPTS) row.push(["msup", {}, row.pop(), SCRIPTS[piece]]);
    else if (/[₀-₉]/.test(piece))
      row.push(["msub", {}, row.pop(), ["mn", {}, piece.normalize("NFKC")]]);
    else row.push(leaf(piece, text[index + 1]));
  }
  const element = typeset({ math: ["mrow", {}, ...row], text }, false);
  element.removeAttribute("displaystyle"); // Its fractions stand in a line of words.
  return element;
}

/** A matrix is a table, since MathML's tall brackets need a font that many systems lack. */
function withMatrix(/** @type {string} */ text) {
  const [before, entries] = text.split(/\[\[(.*)\]\]/);
  // MathML never wraps, so a long sum is set as several formulas.
  const terms = text.length > 22 ? text.split(/(?= [+−] )/) : [text];
  if (!entries) return html("span", {}, ...terms.map(formula));
  const cells = (/** @type {string} */ row) =>
    row.split(", ").map((entry) => html("td", {}, formula(entry)));
  const rows = entries.split("], [").map((row) => html("tr", {}, ...cells(row)));
  return html("span", { class: "neq-matrix" }, formula(before), html("table", {}, ...rows));
}

/** @returns {(Node | string)[]} */
export const prose = (/** @type {string} */ text, marks = /(\$.*?\$|`.*?`)/) =>
  text.split(marks).map((part, k) => {
    if (k % 2 === 0) return part;
    return part[0] === "$" ? withMatrix(part.slice(1, -1)) : html("code", {}, part.slice(1, -1));
  });

/** A line of a question or a solution. One that is all mathematics is set apart. */
export function paragraph(/** @type {string} */ text) {
  const [line, reason] = text.split("  # ");
  if (!/^\$[^$]*\$$/.test(line)) return html("div", { class: "neq-words" }, ...prose(line));
  return html(
    "div",
    { class: "neq-row neq-apart" },
    html("span", { class: "neq-formula" }, ...prose(line)),
    reason && html("span", { class: "neq-reason" }, ...prose(reason)),
  );
}
