// @ts-check
// The lines typed into a DerivationLab live in its cell's metadata, and are saved with the notebook.
// The check under the lab keeps up with them.

const KEY = "normaleq";
// Such a cell changes nothing, so it is safe to run unasked.
const ONLY_A_CHECK = /^\s*(\w+ = \w+\.derivation\s+)?check\("\w+", \w+(\.derivation)?\)\s*$/;

/** @param {import("./plugins.js").Panel} panel */
export function keepTypedLines({ content: notebook, sessionContext }) {
  notebook.node.addEventListener("normaleq:lines", (event) => {
    if (!(event instanceof CustomEvent && event.target instanceof Node)) return;
    const { target, detail } = event;
    const cell = notebook.widgets.find(({ node }) => node.contains(target))?.model;
    const lines = { ...cell?.getMetadata(KEY)?.lines, [detail.key]: detail.lines };
    cell?.setMetadata(KEY, { version: 1, lines });
  });
  notebook.node.addEventListener("normaleq:judged", ({ target }) => {
    const lab = notebook.widgets.findIndex(({ node }) =>
      node.contains(/** @type {Node} */ (target)),
    );
    const below = notebook.widgets.slice(lab + 1).find(({ model }) => model.type === "code");
    const source = below?.model.sharedModel.source ?? "";
    // Unlike the notebook's own commands, this leaves the focus in the lab.
    const kind = /** @type {typeof import("@jupyterlab/cells").CodeCell} */ (below?.constructor);
    if (source.includes(".derivation") && ONLY_A_CHECK.test(source)) {
      kind.execute(/** @type {import("@jupyterlab/cells").CodeCell} */ (below), sessionContext);
    }
  });
}

/**
 * @param {import("@jupyterlab/cells").ICellModel} cell
 * @returns {Record<string, string[]> | undefined} the lines, by the key of each lab's problem
 */
export const typedLines = (cell) => cell.getMetadata(KEY)?.lines;
