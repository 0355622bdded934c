// @ts-check
// Python in a worker. It loads when first asked, takes one request at a time, and can be stopped.

import { all, PAGE } from "./page.js";

/**
 * `isUnanswered` means that the message is about Python, and says nothing of the learner's work.
 * @typedef {import("./page.js").Verdict & { isUnanswered?: boolean } & Record<string, any>} Reply
 */

/** Why there is no Python here, or nothing if there is. */
export const NO_PYTHON =
  PAGE.python && location.protocol !== "file:"
    ? ""
    : PAGE.python
      ? "A page opened as a file cannot load it: use the site's web address, or Jupyter."
      : "Download this lesson, and open it in Jupyter.";
const BROKEN = "Check the connection, and try again. If it fails again, use Jupyter.";
const PATIENCE = 20; // seconds in which no byte of a download comes

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Reply | undefined} the latest, which is also the reply to all that were waiting then */
let setback;

/** @returns {Reply} */
const unanswered = (/** @type {string} */ message) => ({
  status: "not yet",
  message,
  isUnanswered: true,
});

function showProgress(/** @type {string} */ words, fraction = -1) {
  const [notice] = all("#python");
  const [[text], [bar]] = [all("span", notice), all("progress", notice)];
  notice.hidden = !words;
  if (text.textContent !== words) text.textContent = words;
  if (fraction < 0) bar.removeAttribute("value");
  else bar.setAttribute("value", String(fraction));
}

/** @returns {Promise<Reply>} */
function exchange(/** @type {{ action: string } & Record<string, unknown>} */ request) {
  const isTheirCode = !["review", "respond"].includes(request.action); // Ours always ends.
  return new Promise((resolve) => {
    let [limit, slow] = [0, 0];
    const clearTimers = () => [limit, slow].forEach(clearTimeout);
    const finish = (/** @type {Reply} */ reply) => {
      clearTimers();
      showProgress("");
      resolve(reply);
    };
    const abandon = (/** @type {string} */ message, isTheirs = false) => {
      if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
      worker = undefined;
      if (isTheirs) return finish({ status: "not quite", message });
      setback = unanswered(message);
      finish(setback);
    };
    const fail = (/** @type {string} */ why) =>
      abandon(`Python could not be loaded (${why}). ${BROKEN}`);
    const watchCode = (/** @type {number} */ seconds) => {
      const words = `Your code was stopped after ${seconds} seconds. Does a loop never end?`;
      if (isTheirCode) limit = setTimeout(() => abandon(words, true), 1000 * seconds);
      slow = setTimeout(() => showProgress("Python is working."), 1000);
    };
    try {
      // @ts-expect-error The build pastes worker.js above this file, as text.
      const script = new Blob([normaleqWorker], { type: "text/javascript" });
      worker ??= new Worker(URL.createObjectURL(script), { type: "module" });
    } catch {
      return abandon("This browser cannot run Python. Use another, or Jupyter.");
    }
    all("#python button")[0].onclick = () => abandon("You stopped Python.");
    worker.onerror = () => fail("its worker did not start");
    worker.onmessage = ({ data }) => {
      clearTimers();
      if (data.reply) finish(data.reply);
      else if (data.crash && !isTheirCode) abandon("Python crashed. Check a shorter text.");
      else if (data.crash)
        abandon("Python crashed. Did the code recurse or grow without end?", true);
      else if (data.failure) fail(data.failure);
      else if (data.seconds) watchCode(data.seconds);
      else showProgress(data.loading ?? data.starting, data.fraction);
      if (data.loading)
        limit = setTimeout(() => fail(`nothing came for ${PATIENCE} seconds`), 1000 * PATIENCE);
    };
    const { python: archives, companions = [], edition } = PAGE;
    const site = new URL(".", location.href).href;
    worker.postMessage({ site, archives, companions, edition, request: JSON.stringify(request) });
  });
}

/**
 * @param {"answer" | "respond" | "solve" | "run" | "review"} action but for the last, a method of Lesson
 * @param {object} details its arguments
 * @param {() => object} context the lesson and the work in it, as they are when its turn comes
 * @returns {Promise<Reply>} with a status and a message if the code failed
 */
export function askPython(action, details, context = () => ({})) {
  if (NO_PYTHON) return Promise.resolve(unanswered(`This needs Python. ${NO_PYTHON}`));
  const before = setback;
  const reply = queue.then(() =>
    setback && setback !== before ? setback : exchange({ action, details, ...context() }),
  );
  queue = reply.then(() => new Promise((go) => setTimeout(go))); // Its verdict is kept first.
  return reply;
}
