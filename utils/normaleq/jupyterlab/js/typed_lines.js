// @ts-check
// The lines typed into a DerivationLab live in its cell's metadata, and are saved with the notebook.

const KEY = "normaleq";

/** @param {import("./plugins.js").Panel} panel */
export function keepTypedLines({ content: notebook }) {
  notebook.node.addEventListener("normaleq:lines", (event) => {
    if (!(event instanceof CustomEvent && event.target instanceof Node)) return;
    const { target, detail } = event;
    const cell = notebook.widgets.find(({ node }) => node.contains(target))?.model;
    const lines = { ...cell?.getMetadata(KEY)?.lines, [detail.key]: detail.lines };
    cell?.setMetadata(KEY, { version: 1, lines });
  });
}

/**
 * @param {import("@jupyterlab/cells").ICellModel} cell
 * @returns {Record<string, string[]> | undefined} the lines, by the key of each lab's problem
 */
export const typedLines = (cell) => cell.getMetadata(KEY)?.lines;
