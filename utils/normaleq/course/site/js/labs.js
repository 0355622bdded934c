// @ts-check
// Swap each still picture for its live lab. Those that need Python get the worker's.

import { drawStored } from "../../../labs/js/stored.js";
import { askLesson, linesIn } from "./lesson.js";
import { all, element, PAGE } from "./page.js";
import { NO_PYTHON } from "./python.js";
import { keep, onWork, recall } from "./work.js";

/** @typedef {Record<string, any>} Traits */

const stateOf = (/** @type {HTMLElement} */ el) =>
  /** @type {Traits} */ (JSON.parse(el.dataset.state ?? "{}"));
const areAlike = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  JSON.stringify(a) === JSON.stringify(b);
const kindOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value);

/** Python takes seconds to start, so it does while the reader takes the lab in. */
function whenSeen(/** @type {HTMLElement} */ el, /** @type {() => void} */ act) {
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    act();
  });
  watcher.observe(el);
}

/**
 * A widget's model whose kernel is the worker. Changes that come while Python is busy are merged.
 * @param {HTMLElement} el
 * @param {Traits} state
 * @param {() => Promise<string | undefined>} exchange gives the reason, if Python did not answer
 */
function linkedModel(el, state, exchange) {
  const events = new EventTarget();
  const trouble = element("p", { className: "trouble mathjax_ignore", role: "status" });
  let [isBusy, isStale] = [false, false];
  const receive = (/** @type {Traits} */ traits) => {
    const changed = Object.keys(traits).filter((name) => !areAlike(traits[name], state[name]));
    Object.assign(state, traits);
    for (const name of changed) events.dispatchEvent(new Event(`change:${name}`));
  };
  const ask = async () => {
    isStale = true;
    while (isStale && !isBusy && !NO_PYTHON) {
      [isBusy, isStale] = [true, false];
      trouble.replaceChildren();
      const reason = await exchange();
      isBusy = false;
      if (!reason) continue;
      const again = element("button", { type: "button", onclick: ask }, "Try again");
      return trouble.replaceChildren(`${reason} `, again);
    }
  };
  el.after(trouble);
  whenSeen(el, ask);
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

/**
 * For a lab with a mind in Python. Three things are kept: its `lines`, the other traits that it has
 * set, and the replies to those, so that it can come back with no Python.
 * @param {HTMLElement} el
 * @param {Traits} state
 */
function mindfulModel(el, state) {
  const [first, { key }] = [stateOf(el), state._problem];
  /** @type {Set<string>} */
  const names = new Set(["lines"]);
  const own = () => Object.fromEntries([...names].sort().map((name) => [name, state[name]]));
  const question = () => PAGE.edition + JSON.stringify(changedIn(own()));
  const changedIn = (/** @type {Traits} */ traits) =>
    Object.fromEntries(Object.entries(traits).filter(([k, value]) => !areAlike(value, first[k])));
  let [asked, replies, isSaving] = [question(), {}, false];

  const model = linkedModel(el, state, async () => {
    const details = { cell: Number(el.dataset.cell), key, traits: own() };
    asked = question();
    const { traits, message } = await askLesson("respond", details);
    if (!traits) return message;
    replies = { ...replies, ...traits };
    model.receive(traits);
    if (recall(PAGE.name, `lines ${key}`) || recall(PAGE.name, `lab ${key}`))
      keep(PAGE.name, `replies ${key}`, { typed: "", traits: replies, digest: asked });
    dispatchEvent(new CustomEvent("normaleq:replied", { detail: key }));
  });

  function save() {
    const { lines = [], ...traits } = changedIn(own());
    isSaving = true;
    if (!areAlike(lines, linesIn(PAGE.name, key)))
      keep(PAGE.name, `lines ${key}`, { typed: lines.join("\n") });
    if (!areAlike(traits, recall(PAGE.name, `lab ${key}`)?.traits ?? {}))
      keep(PAGE.name, `lab ${key}`, { typed: traits._draft ?? "", traits });
    isSaving = false;
    model.save_changes();
  }

  onWork(() => {
    if (isSaving) return;
    const stored = Object.entries(recall(PAGE.name, `lab ${key}`)?.traits ?? {}).filter(
      ([name, value]) => name !== "_problem" && kindOf(value) === kindOf(first[name] ?? value),
    );
    for (const [name] of stored) names.add(name);
    const blank = Object.fromEntries([...names].map((name) => [name, first[name]]));
    model.receive({ ...blank, ...Object.fromEntries(stored), lines: linesIn(PAGE.name, key) });
    const { digest = "", traits = {} } = recall(PAGE.name, `replies ${key}`) ?? {};
    const isNew = ![digest, asked].includes(question());
    if (digest === question() || (isNew && digest.startsWith(PAGE.edition))) model.receive(traits);
    if (isNew && !document.hidden) model.save_changes();
  });
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    names.add(name);
    model.set(name, value);
  };
  return { ...model, set, save_changes: save };
}

/**
 * @param {HTMLElement} el
 * @param {Traits} state
 * @param {{ lab: number, name: string }} solver
 */
function solverModel(el, state, { lab: cell, name }) {
  const model = linkedModel(el, state, async () => {
    const { degree, points } = state;
    const reply = await askLesson("solve", { cell, name, degree, points });
    const message = reply.isUnanswered ? "Your function was not run." : reply.message;
    model.receive({ _solved: reply._solved ?? { message, problem: [degree, points] } });
    return reply.isUnanswered ? reply.message : undefined;
  });
  if (recall(PAGE.name, `def ${name}`)) {
    state._solved = { message: "Your own function will draw its line when Python has started." };
  }
  addEventListener("normaleq:edited", model.save_changes);
  return model;
}

/** @param {Record<string, import("../../../labs/js/stored.js").Lab>} labs */
export function drawLabs(labs) {
  for (const el of all("[data-lab]")) {
    const [lab, state] = [labs[el.dataset.lab ?? ""], stateOf(el)];
    const solver = PAGE.solvers?.find(({ lab }) => lab === Number(el.dataset.cell));
    if (state._problem) {
      el.replaceChildren();
      lab.render({ model: mindfulModel(el, { ...state, _remedy: NO_PYTHON }), el });
    } else if (solver && !NO_PYTHON) {
      el.replaceChildren();
      lab.render({ model: solverModel(el, state, solver), el });
    } else drawStored(lab, el.dataset.state ?? "", el, NO_PYTHON);
  }
}
