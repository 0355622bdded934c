// @ts-check
// The reader's solver runs in Python. An answer to points that have since moved would look like a bug.

const PATIENCE = 700; // milliseconds for which the last answer may stand in for the next
const GONE = "Python has stopped or restarted, so your solver cannot run. Run the lesson again.";
const LATE = "Waiting for Python to run your solver. It is busy, or has stopped.";

/** @typedef {{ theta?: number[], message?: string, problem?: unknown }} Answer */

/**
 * @param {import("./state.js").LabState} state
 * @returns {() => Answer} what may be shown now
 */
export function solverAnswer(state) {
  /** @type {Answer | undefined} */
  let awaited; // the answer that was the newest when the wait began
  let [timer, late, gone] = [0, false, false];
  const lose = () => {
    gone = true;
    state.draw();
  };
  const giveUp = () => {
    late = true;
    state.draw();
  };
  state.model.on("comm_live_update", lose);
  state.cleanups.push(() => {
    clearTimeout(timer);
    state.model.off("comm_live_update", lose);
  });

  return () => {
    const { _solved: answer, degree, points } = state.values;
    if (!("problem" in answer)) return answer;
    if (gone) return { message: GONE };
    const stale = JSON.stringify(answer.problem) !== JSON.stringify([degree, points]);
    if (!stale || answer !== awaited) {
      clearTimeout(timer);
      [awaited, late] = [stale ? answer : undefined, false];
      if (stale) timer = setTimeout(giveUp, PATIENCE);
    }
    return late ? { message: LATE } : answer;
  };
}
