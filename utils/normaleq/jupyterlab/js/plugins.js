// @ts-check
// The extension's plugins. An administrator can turn each off by its id.

import { keepPlace } from "./bookmark.js";
import { offerCatchUp } from "./catch_up.js";
import { addDeckKeys, followWithFocus, forgetPresenting, spareIdleEditors } from "./deck.js";
import { goFromLessonToLesson } from "./lecture.js";
import { replaceDeadViews, storedLabFactory } from "./stored_labs.js";
import { tabIntoLabs } from "./tab.js";
import { keepTypedLines } from "./typed_lines.js";

/**
 * @typedef {typeof import("@jupyterlab/notebook") & typeof import("@jupyterlab/rendermime") &
 *   typeof import("@jupyterlab/settingregistry") & typeof import("@lumino/widgets") &
 *   { IDeckManager?: import("@lumino/coreutils").Token<import("./lecture.js").Deck> }} Libraries
 * @typedef {import("@jupyterlab/notebook").NotebookPanel} Panel
 */

/** @param {Panel} panel */
const isLesson = (panel) =>
  [...(panel.model?.cells ?? [])].some(
    (cell) => cell.type === "code" && /^(from|import) normaleq\b/m.test(cell.sharedModel.source),
  );

/**
 * @param {Libraries} lab
 * @returns {import("@jupyterlab/application").JupyterFrontEndPlugin<void>[]}
 */
export function plugins(lab) {
  /**
   * @param {import("@jupyterlab/notebook").INotebookTracker} tracker
   * @param {(panel: Panel) => void} action
   */
  const onEach = (tracker, action) =>
    tracker.widgetAdded.connect((_, panel) => panel.context.ready.then(() => action(panel)));

  const href = new URL("style.css", import.meta.url).href;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

  return [
    {
      id: "normaleq:coming-back",
      autoStart: true,
      requires: [lab.INotebookTracker, lab.IRenderMimeRegistry],
      activate(_, tracker, renderers) {
        renderers.addFactory(storedLabFactory(lab), 0);
        onEach(tracker, async (panel) => {
          keepTypedLines(panel);
          if (!isLesson(panel)) return;
          const hadPlace = keepPlace(panel);
          const remind = offerCatchUp(lab, panel);
          const hadDeadViews = await replaceDeadViews(panel);
          await remind(hadPlace || hadDeadViews);
        });
      },
    },
    {
      id: "normaleq:tab",
      autoStart: true,
      requires: [lab.INotebookTracker],
      activate(_, tracker) {
        onEach(tracker, (panel) => tabIntoLabs(lab, panel));
      },
    },
    {
      id: "normaleq:deck",
      autoStart: true,
      requires: [lab.INotebookTracker, lab.ISettingRegistry],
      optional: lab.IDeckManager ? [lab.IDeckManager] : [],
      activate(app, tracker, settings, deck) {
        if (!deck) return;
        goFromLessonToLesson(deck);
        addDeckKeys(app);
        onEach(tracker, followWithFocus);
        onEach(tracker, spareIdleEditors);
        forgetPresenting(settings).catch(console.warn);
      },
    },
  ];
}
