// @ts-check
// A saved lesson shows its outputs, but a new kernel has none of its variables. Say so, and offer to run it.

import { showPlace } from "./bookmark.js";

/** @typedef {import("@jupyterlab/cells").Cell} Cell */

/**
 * @param {import("./plugins.js").Libraries} lab
 * @param {() => Promise<void>} catchUp
 */
function reminder(lab, catchUp) {
  const line = new lab.Widget();
  const button = Object.assign(document.createElement("button"), {
    className: "jp-mod-styled jp-mod-accept",
    textContent: "Run the lesson and keep my place",
    onclick: catchUp,
  });
  line.node.append(
    "Picking up where you left off? Python knows only the cells run since it started.",
    button,
  );
  line.node.role = "status";
  line.addClass("neq-catch-up");
  line.hide();
  return line;
}

/**
 * One cell at a time, because Run All would stop at an unfinished exercise that raises an error.
 * @param {import("./plugins.js").Libraries} lab
 * @param {import("./plugins.js").Panel} panel
 * @param {() => boolean} isWanted
 */
async function runLesson(lab, { content: notebook, sessionContext }, isWanted) {
  for (const cell of notebook.widgets.filter((cell) => cell.model.type === "code")) {
    if (notebook.isDisposed || !isWanted()) return;
    if (!cell.isDisposed) await lab.NotebookActions.runCells(notebook, [cell], sessionContext);
  }
  await showPlace(notebook);
}

/**
 * Show the reminder after a restart, and after a NameError that skipped cells would explain.
 * @param {import("./plugins.js").Libraries} lab
 * @param {import("./plugins.js").Panel} panel
 * @returns {(wasWorkedIn: boolean) => Promise<void>} to be called once the kernel is ready
 */
export function offerCatchUp(lab, panel) {
  const { content: notebook, sessionContext } = panel;
  /** @type {Set<Cell>} */
  let ran = new Set();
  const line = reminder(lab, () => {
    const sameKernel = ran;
    line.hide();
    notebook.activate();
    return runLesson(lab, panel, () => ran === sameKernel);
  });
  panel.contentHeader.addWidget(line);

  // No cell depends on an exercise's answer, so an exercise may be skipped.
  const isNeeded = (/** @type {Cell} */ { model }) =>
    model.type === "code" &&
    model.sharedModel.source &&
    !model.getMetadata("tags")?.includes("stub");
  const followsSkipped = (/** @type {Cell} */ cell) =>
    notebook.widgets
      .slice(0, notebook.widgets.indexOf(cell))
      .some((earlier) => isNeeded(earlier) && !ran.has(earlier));

  // With the panel as their owner, these connections end when it closes.
  lab.NotebookActions.executionScheduled.connect((_, run) => {
    if (run.notebook !== notebook) return;
    ran.add(run.cell);
    if (!followsSkipped(run.cell)) line.hide();
  }, panel);
  lab.NotebookActions.executed.connect((_, run) => {
    const isUnknownName = run.notebook === notebook && run.error?.errorName === "NameError";
    if (isUnknownName && followsSkipped(run.cell)) line.show();
  }, panel);

  const forget = () => {
    if (ran.size) line.show();
    ran = new Set();
  };
  sessionContext.statusChanged.connect(
    (_, status) => status.endsWith("restarting") && forget(),
    panel,
  );
  sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && forget(), panel);

  return async (wasWorkedIn) => {
    const probe = sessionContext.session?.kernel?.requestExecute({ code: "", silent: true });
    const hasHistory = (await probe?.done.catch(() => null))?.content.execution_count;
    if (panel.isDisposed || ran.size) return;
    // After the page is reloaded, a kernel that has run something is taken to have run it all.
    if (hasHistory) ran = new Set(notebook.widgets);
    else if (wasWorkedIn) line.show();
  };
}
