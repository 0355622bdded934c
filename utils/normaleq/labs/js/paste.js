// @ts-check
// The box in which a reader gives FitLab two columns of their own.

import { readColumns, Unreadable } from "./columns.js";
import { button, message } from "./controls.js";
import { format, html, set, show } from "./dom.js";

/** @param {ReturnType<typeof readColumns>} table */
function accountOf({ points, headings, gaps, hasPercent }) {
  const rows = `${gaps.slice(0, 10).join(", ")}${gaps[10] ? ` and ${gaps.length - 10} more` : ""}`;
  return [
    `Plotted ${format(points.length)} point${points[1] ? "s" : ""}${headings ? "" : ", with no headings"}.`,
    gaps.length && `Left out row${gaps[1] ? "s" : ""} ${rows}, where a value is missing.`,
    hasPercent && "A percentage is read as a fraction: 5% is 0.05.",
  ];
}

/**
 * @param {number} most points
 * @param {(points: number[][], labels: string[]) => void} take
 */
export function pasteBox(most, take) {
  const name = `Two columns, x and then y, of up to ${format(most)} rows`;
  const box = html("textarea", {
    rows: 4,
    wrap: "off",
    style: "field-sizing: fixed", // On the site it would grow, and push the plot off the screen.
    spellcheck: "false",
    "aria-label": name,
    "data-jp-suppress-context-menu": "", // JupyterLab's own menu would paste cells.
  });
  const [note, answers] = [message(), html("div", { class: "neq-row" })];
  const clear = () => {
    note.draw();
    answers.replaceChildren();
  };

  function plot(/** @type {import("./columns.js").Mark | undefined} */ chosen = undefined) {
    if (answers.contains(document.activeElement)) submit.focus();
    clear();
    try {
      const table = readColumns(box.value, most, chosen);
      take(table.points, table.headings ?? ["x", "y"]);
      note.draw(...accountOf(table));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      note.draw(error.message);
      for (const { mark, value } of error.choices) {
        answers.append(button(String(value), () => plot(mark)));
      }
    }
  }
  const submit = button("Plot", () => plot());
  box.addEventListener("input", clear);
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation(); // To the notebook it means "run the cell", which would empty the box.
    plot();
  });

  const element = html("div", { class: "neq-paste" }, name, box, submit, note.element, answers);
  const open = (/** @type {boolean} */ isOpen) => {
    show(element, isOpen);
    set(opener, { "aria-expanded": String(isOpen) });
    if (isOpen) box.select();
    if (isOpen) box.focus();
  };
  const opener = button("Paste data", () => open(element.hasAttribute("data-off")));
  open(false);
  return { opener, element, clear };
}
