// @ts-check
// The reader's place in a lesson: the selected cell, kept in the notebook's metadata when it is saved.

const KEY = "normaleq";

/**
 * Go to the stored place, and store the place at every save.
 * @param {import("./plugins.js").Panel} panel
 * @returns {boolean} whether the notebook had one
 */
export function keepPlace(panel) {
  const { content: notebook, context } = panel;
  context.saveState.connect((_, state) => {
    const cell = notebook.activeCell?.model.id;
    if (state !== "started" || !cell) return;
    const place = { version: 1, cell };
    context.model.setMetadata(KEY, { ...context.model.getMetadata(KEY), place });
  });

  const place = context.model.getMetadata(KEY)?.place;
  const index = notebook.widgets.findIndex((cell) => cell.model.id === place?.cell);
  if (index > 0) {
    notebook.activeCellIndex = index;
    void panel.revealed.then(() => showPlace(notebook));
  }
  return Boolean(place);
}

/**
 * Formulas and labs take their size later, and push the place off the screen. Follow it until the
 * reader does something.
 * @param {import("@jupyterlab/notebook").Notebook} notebook
 */
export async function showPlace(notebook) {
  const index = notebook.activeCellIndex;
  const scroll = () =>
    notebook.isDisposed || notebook.activeCellIndex !== index
      ? stop()
      : notebook.scrollToItem(index, "center").catch(console.warn);
  const growth = new ResizeObserver(scroll);
  const stop = () => growth.disconnect();
  for (const event of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(event, stop, { capture: true, once: true, passive: true });
  }
  if (!notebook.isDisposed) growth.observe(notebook.viewportNode);
  await scroll();
}
