// @ts-check
// A saved output names a widget in the kernel that made it. Once that kernel is gone, JupyterLab shows
// an error in its place. Put a lab that needs no kernel there, or else the output's own picture.

import { drawStored } from "../../labs/js/stored.js";
import { typedLines } from "./typed_lines.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const WIDGET_STATE = "application/vnd.jupyter.widget-state+json";
const STORED_LAB = "application/vnd.normaleq.stored-lab+json";
const REMEDY = "Run the lesson again.";

/** @typedef {import("@jupyterlab/rendermime").IRenderMime.IMimeModel} Output */

/** @param {Output} output */
const storedLab = (output) =>
  /** @type {{ script: string, state: string } | undefined} */ (output.metadata.normaleq);

/** @param {Output} output */
const widgetId = (output) =>
  /** @type {{ model_id: string } | undefined} */ (output.data[WIDGET_VIEW])?.model_id;

/**
 * @param {import("./plugins.js").Libraries} lab
 * @returns {import("@jupyterlab/rendermime").IRenderMime.IRendererFactory}
 */
export function storedLabFactory(lab) {
  class StoredLab extends lab.Widget {
    /** @param {Output} output */
    async renderModel(output) {
      try {
        const { script = "", state = "" } = storedLab(output) ?? {};
        if (!/^\w+_lab$/.test(script)) throw new Error(`There is no lab called ${script}.`);
        const module = await import(`../../labs/js/${script}.js`);
        const { lines } = /** @type {{ lines?: Record<string, string[]> }} */ (
          output.data[STORED_LAB]
        );
        this.disposed.connect(drawStored(module.default, state, this.node, REMEDY, lines));
      } catch {
        const src = `data:image/png;base64,${output.data["image/png"]}`;
        const alt = output.data["text/plain"];
        this.node.replaceChildren(Object.assign(new Image(), { src, alt }));
      }
    }
  }
  // Safe in an untrusted notebook: the code is ours, and it never reads the state as markup.
  return { safe: true, mimeTypes: [STORED_LAB], createRenderer: () => new StoredLab() };
}

/**
 * @param {import("./plugins.js").Panel} panel
 * @returns {Promise<boolean>} whether there were any. It waits for the kernel.
 */
export async function replaceDeadViews({ context, sessionContext }) {
  const views = [...context.model.cells].flatMap((cell) => {
    const { outputs } = /** @type {Partial<import("@jupyterlab/cells").ICodeCellModel>} */ (cell);
    const all = outputs ? Array.from({ length: outputs.length }, (_, i) => outputs.get(i)) : [];
    return all.filter(widgetId).map((output) => ({ output, lines: typedLines(cell) ?? {} }));
  });
  await sessionContext.ready;
  const request = sessionContext.session?.kernel?.requestCommInfo({
    target_name: "jupyter.widget",
  });
  const reply = (await request?.catch(() => null))?.content;
  if (context.isDisposed) return false;
  const alive = {
    ...(reply?.status === "ok" && reply.comms),
    ...context.model.getMetadata("widgets")?.[WIDGET_STATE]?.state,
  };

  const dead = views.filter(({ output }) => !alive[widgetId(output) ?? ""]);
  const { dirty } = context.model;
  for (const { output, lines } of dead) {
    const { [WIDGET_VIEW]: _, ...data } = output.data;
    output.setData({
      data: storedLab(output) ? { ...data, [STORED_LAB]: { version: 1, lines } } : data,
    });
  }
  context.model.dirty = dirty; // Merely opening a lesson leaves nothing to save.
  return dead.length > 0;
}
