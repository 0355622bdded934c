// @ts-check
// Shift+Enter selects the next cell, so Tab would pass by the lab that has just appeared.

const WAY_IN = ".neq-handle[tabindex='0']:not([data-off]), .neq-explorer button, .neq-entry input";

/**
 * Tab on a selected cell goes to the lab just run, or to the cell's own, or to the one on the slide.
 * @param {import("./plugins.js").Libraries} lab
 * @param {import("./plugins.js").Panel} panel
 */
export function tabIntoLabs(lab, panel) {
  const notebook = panel.content;
  /** @type {import("@jupyterlab/cells").Cell | null} */
  let justRun = null;
  lab.NotebookActions.executionScheduled.connect((_, { cell }) => {
    justRun = cell;
  }, panel);

  const candidates = () => {
    const onSlide = notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-visible"));
    const previous = notebook.widgets[notebook.activeCellIndex - 1];
    return onSlide.length ? onSlide : [previous === justRun ? previous : notebook.activeCell];
  };

  /** @param {KeyboardEvent} event */
  const respond = (event) => {
    const active = notebook.activeCell;
    if (event.key !== "Tab" || event.shiftKey || event.ctrlKey || event.altKey || !active) return;
    // At the end of a notebook, Shift+Enter adds an empty cell and enters it.
    const isInNewCell = justRun && active.editor?.hasFocus() && !active.model.sharedModel.source;
    if (event.target !== active.node && !isInNewCell) return;
    const wayIn = candidates()
      .map((cell) => cell?.node.querySelector(WAY_IN))
      .find(Boolean);
    if (!(wayIn instanceof HTMLElement || wayIn instanceof SVGElement)) return;
    justRun = null; // or tabbing out of the lab would lead straight back in
    event.preventDefault();
    event.stopPropagation();
    wayIn.focus();
  };
  notebook.node.addEventListener("keydown", respond, { capture: true });
}
