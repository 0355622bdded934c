// @ts-check
// Swap each still picture for its live lab. Those that need Python get the worker's.

import { drawStored } from "../../../labs/js/stored.js";
import { all, PAGE } from "./page.js";
import { askPython, NO_PYTHON } from "./python.js";
import { keep, onWork, recall } from "./work.js";

/** @typedef {Record<string, any>} Traits */

const stateOf = (/** @type {HTMLElement} */ el) =>
  /** @type {Traits} */ (JSON.parse(el.dataset.state ?? "{}"));
const itemFor = (/** @type {Traits} */ state) => `lines ${state._problem.key}`;
const linesOf = (/** @type {Traits} */ state) =>
  recall(PAGE.name, itemFor(state))?.typed.split("\n").filter(Boolean) ?? [];
const derivationLabs = () => all('[data-lab="derivation_lab"]');

export const labItems = () => derivationLabs().map((el) => itemFor(stateOf(el)));

/** The lines in the lab that is the cell before an exercise's, by that cell. */
export const linesAbove = (/** @type {number} */ cell) =>
  Object.fromEntries(
    derivationLabs()
      .filter((el) => Number(el.dataset.cell) === cell - 1)
      .map((el) => [cell - 1, linesOf(stateOf(el))]),
  );

/**
 * A widget's model whose kernel is the worker. Changes that come while Python is busy are merged.
 * @param {Traits} state
 * @param {() => Promise<Traits>} work gives the traits that Python changes
 */
function linkedModel(state, work) {
  const events = new EventTarget();
  let [isBusy, isStale] = [false, false];
  const receive = (/** @type {Traits} */ traits) => {
    Object.assign(state, traits);
    for (const name of Object.keys(traits)) events.dispatchEvent(new Event(`change:${name}`));
  };
  const ask = async () => {
    isStale = true;
    while (isStale && !isBusy) {
      [isBusy, isStale] = [true, false];
      receive(await work());
      isBusy = false;
    }
  };
  return {
    get: (/** @type {string} */ name) => state[name],
    set: (/** @type {string} */ name, /** @type {unknown} */ value) => {
      state[name] = value;
    },
    on: events.addEventListener.bind(events),
    off: events.removeEventListener.bind(events),
    save_changes: ask,
    receive,
  };
}

function derivationModel(/** @type {HTMLElement} */ el, /** @type {Traits} */ state) {
  const cell = Number(el.dataset.cell);
  const model = linkedModel(state, async () => {
    const { lines, _draft: draft } = state;
    const { message, _verdicts, _preview } = await askPython("derive", { cell, lines, draft });
    if (!message) return { _verdicts, _preview };
    const rows = lines.map((/** @type {string} */ typed) => ({
      typed,
      text: typed,
      status: "not checked",
    }));
    return { _verdicts: { rows, assuming: [], reached: false, news: message } };
  });
  el.addEventListener("normaleq:lines", (event) => {
    const { lines } = /** @type {CustomEvent} */ (event).detail;
    if (lines.join("\n") !== linesOf(state).join("\n")) {
      keep(PAGE.name, itemFor(state), { typed: lines.join("\n") });
    }
  });
  el.addEventListener("focusin", model.save_changes, { once: true }); // Load while they think.
  onWork(() => {
    const lines = linesOf(state);
    if (lines.join("\n") !== state.lines.join("\n")) model.receive({ lines });
  });
  return model;
}

function solverModel(
  /** @type {Traits} */ state,
  /** @type {{ lab: number, name: string }} */ solver,
) {
  const model = linkedModel(state, async () => {
    const { degree, points } = state;
    const details = { cell: solver.lab, name: solver.name, degree, points };
    const { message, _solved = { message, problem: [degree, points] } } = await askPython(
      "solve",
      details,
    );
    return { _solved };
  });
  if (recall(PAGE.name, `def ${solver.name}`)) {
    state._solved = { message: "Move a point, and your own function will draw its line." };
  }
  addEventListener("normaleq:edited", model.save_changes);
  return model;
}

/** @param {Record<string, import("../../../labs/js/stored.js").Lab>} labs */
export function drawLabs(labs) {
  for (const el of all("[data-lab]")) {
    const [lab, state] = [labs[el.dataset.lab ?? ""], stateOf(el)];
    const solver = PAGE.solvers?.find(({ lab }) => lab === Number(el.dataset.cell));
    if (NO_PYTHON || !(solver || state._problem)) {
      const typed = state._problem ? { [state._problem.key]: linesOf(state) } : {};
      drawStored(lab, el.dataset.state ?? "", el, NO_PYTHON, typed);
    } else {
      el.replaceChildren();
      lab.render({ model: solver ? solverModel(state, solver) : derivationModel(el, state), el });
    }
  }
}
