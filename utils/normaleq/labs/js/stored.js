// @ts-check
// A lab with no kernel behind it, drawn from the state that its output has stored.

/** @typedef {{ render: (view: { model: object, el: HTMLElement }) => () => void }} Lab */

/**
 * @param {Lab} lab
 * @param {string} stored the lab's traits, as JSON
 * @param {HTMLElement} el
 * @param {string} remedy how to get Python, for a lab that needs it
 * @param {Record<string, string[]>} typed the reader's lines, by the key of a lab's problem
 * @returns {() => void} what to call when the lab goes
 */
export function drawStored(lab, stored, el, remedy, typed = {}) {
  /** @type {Record<string, unknown>} */
  const state = JSON.parse(stored);
  state._remedy = remedy;
  if (Object.keys(state._solved ?? {}).length) {
    state._solved = { message: `Drawing your solver's line needs Python. ${remedy}` };
  }
  const problem = /** @type {{ key: string } | undefined} */ (state._problem);
  if (problem && problem.key in typed) state.lines = typed[problem.key];
  const model = {
    get: (/** @type {string} */ name) => state[name],
    set: (/** @type {string} */ name, /** @type {unknown} */ value) => {
      state[name] = value;
    },
    on() {},
    off() {},
    save_changes() {},
  };
  el.replaceChildren();
  return lab.render({ model, el });
}
