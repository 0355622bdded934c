// @ts-check
// A lecture goes through several lessons, and jupyterlab-deck was made for one at a time.

/**
 * @typedef {import("./plugins.js").Panel} Panel
 * @typedef {import("@jupyterlab/cells").Cell} Cell
 * @typedef {{ id: string } & Record<"start" | "stop", (panel: Panel) => Promise<void>>} Presenter
 * @typedef {object} Deck the parts of its manager that we use
 * @property {Presenter[]} _presenters
 * @property {(presenter: Presenter) => void} addPresenter
 * @property {unknown[]} activeWidgetStack the tabs that it has left since Alt+R
 * @property {() => void} cacheStyle
 */

const isShown = (/** @type {Cell} */ { model }) =>
  !["skip", "notes"].includes(model.getMetadata("slideshow")?.slide_type);

/** Where each lesson's slides were left. @type {WeakMap<Panel, Cell | null>} */
const leftAt = new WeakMap();

/**
 * The first slide from the selected cell on, or else the title. Run All selects the last cell, so
 * a lesson that comes next in a lecture starts there only if it was left there.
 * @param {Panel} panel
 * @param {boolean} comesNext
 */
function selectSlide(panel, comesNext) {
  const { widgets: cells, activeCell, activeCellIndex } = panel.content;
  const isFromRunAll = comesNext && activeCell === cells.at(-1) && activeCell !== leftAt.get(panel);
  const slide = [...cells.slice(isFromRunAll ? 0 : activeCellIndex), ...cells].find(isShown);
  if (slide) panel.content.activeCellIndex = cells.indexOf(slide);
}

export function goFromLessonToLesson(/** @type {Deck} */ deck) {
  // The deck would swap a panel's inline style for an old copy, and so undo JupyterLab's hiding of
  // the tab that is left. style.css lays the slides out instead.
  deck.cacheStyle = () => {};

  const mend = (/** @type {Presenter} */ presenter) => {
    if (presenter.id !== "notebooks") return;
    const { start, stop } = presenter;
    presenter.start = (panel) => {
      selectSlide(panel, deck.activeWidgetStack.length > 0);
      return start.call(presenter, panel);
    };
    presenter.stop = (panel) => {
      leftAt.set(panel, panel.content.activeCell);
      return stop.call(presenter, panel);
    };
  };
  // Its presenters come from plugins of their own, before ours or after.
  deck._presenters.forEach(mend);
  const add = deck.addPresenter.bind(deck);
  deck.addPresenter = (presenter) => {
    mend(presenter);
    add(presenter);
  };
}
