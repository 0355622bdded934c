// @ts-check
// The forms: exercises, and the function that drives a lab.

import { asCell, judge } from "./judge.js";
import { linesAbove } from "./labs.js";
import { all, element, PAGE } from "./page.js";
import { askPython } from "./python.js";
import { keep, onWork, recall } from "./work.js";

/** @typedef {import("./page.js").Verdict} Verdict */

/** @type {Verdict} */
const CHANGED = {
  status: "not yet",
  message: "This exercise has changed since you answered it. Check your answer again.",
};

const fields = (/** @type {HTMLElement} */ form) =>
  /** @type {HTMLInputElement[]} */ (all("input, textarea", form));
const isBox = (/** @type {HTMLInputElement} */ field) => /radio|checkbox/.test(field.type);

const typedIn = (/** @type {HTMLElement} */ form) =>
  fields(form)
    .map((field) => (isBox(field) && !field.checked ? "" : field.value))
    .join("");

function fill(/** @type {HTMLElement} */ form, /** @type {string} */ typed) {
  for (const field of fields(form)) {
    if (isBox(field)) field.checked = typed.includes(field.value);
    else if (field.value !== typed) field.value = typed;
    if (field instanceof HTMLTextAreaElement)
      field.rows = Math.min(typed.split("\n").length + 1, 30);
  }
}

function showVerdict(/** @type {HTMLElement} */ form, /** @type {Verdict | undefined} */ verdict) {
  const { status = "not yet", message = "", printed = "" } = verdict ?? {};
  const [place] = all("[role=status]", form);
  form.dataset.status = status;
  if (place.dataset.shown === JSON.stringify(verdict)) return; // A screen reader would say it again.
  place.dataset.shown = JSON.stringify(verdict);
  const title = element("strong", {}, `${status[0].toUpperCase()}${status.slice(1)}.`);
  const words = message
    .split(/`([^`]+)`/)
    .map((part, k) => (k % 2 ? element("code", {}, part) : part));
  place.replaceChildren(
    ...(printed ? [element("pre", { tabIndex: 0 }, printed)] : []),
    ...(message ? [element("p", { className: "verdict" }, title, " ", ...words)] : []),
  );
}

function showWaiting(/** @type {HTMLElement} */ form) {
  const [place] = all("[role=status]", form);
  delete form.dataset.status;
  place.dataset.shown = "waiting";
  place.replaceChildren(element("p", {}, "Checking…"));
}

/** Enter keeps the indentation, and Shift+Enter submits, as in Jupyter. Tab still leaves. */
function helpWithCode(/** @type {HTMLFormElement} */ form) {
  const box = form.querySelector("textarea");
  // A phone's keyboard curls its quotes, and Python needs them straight.
  box?.addEventListener("input", () => {
    for (const { index, 0: quote } of box.value.matchAll(/[“”‘’]/g)) {
      box.setRangeText("“”".includes(quote) ? '"' : "'", index, index + 1, "end");
    }
  });
  box?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) return form.requestSubmit();
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
    const indent = `${/^ */.exec(line)?.[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`;
    document.execCommand("insertText", false, `\n${indent}`); // The only way that keeps Undo.
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} item its name in the stored work
 * @param {string} digest
 * @param {(typed: string) => string} toCell
 * @param {(typed: string) => Verdict | Promise<Verdict>} verdictOn
 */
function wire(form, item, digest, toCell, verdictOn) {
  let pending = 0;
  const save = (
    /** @type {string} */ typed,
    /** @type {Verdict | undefined} */ verdict = undefined,
  ) => keep(PAGE.name, item, { typed, cell: toCell(typed), verdict, digest });
  helpWithCode(form);
  form.addEventListener("input", () => save(typedIn(form)));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = typedIn(form);
    pending++;
    showWaiting(form);
    save(typed);
    const verdict = await verdictOn(typed);
    pending--;
    // A verdict belongs to what was checked, and not to what has been typed since.
    const latest = recall(PAGE.name, item);
    if (latest && latest.typed !== typed) keep(PAGE.name, item, latest);
    else save(typed, verdict);
  });
  onWork(() => {
    const work = recall(PAGE.name, item);
    if (work) fill(form, work.typed);
    form.toggleAttribute("data-edited", Boolean(work));
    if (!pending)
      showVerdict(form, work?.verdict && work.digest !== digest ? CHANGED : work?.verdict);
  });
}

const formWith = (/** @type {string} */ attribute, /** @type {string | number} */ value) =>
  [...document.forms].find((form) => form.getAttribute(attribute) === String(value));

export function wireForms() {
  for (const exercise of PAGE.exercises ?? []) {
    const { name, kind, cell, call, digest } = exercise;
    const form = formWith("data-exercise", name);
    const verdictOn = (/** @type {string} */ code) =>
      kind === "code"
        ? /** @type {Promise<Verdict>} */ (
            askPython("answer", { cell, code, call, lines: linesAbove(cell) })
          )
        : judge(exercise, code);
    if (form) wire(form, name, digest, (typed) => asCell(exercise, typed), verdictOn);
  }
  for (const { cell, name } of PAGE.solvers ?? []) {
    const form = formWith("data-cell", cell);
    const run = async () => {
      const reply = await askPython("run", { cell });
      dispatchEvent(new Event("normaleq:edited"));
      return /** @type {Verdict} */ (reply);
    };
    if (form) wire(form, `def ${name}`, "", (typed) => typed, run);
    // The box gets its original text only after this event.
    form?.addEventListener("reset", () => setTimeout(() => form.requestSubmit()));
  }
}
