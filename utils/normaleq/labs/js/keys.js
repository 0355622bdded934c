// @ts-check
// To the notebook, plain keys are commands: X cuts the cell, and D twice deletes it.

/**
 * Keep the keys that are pressed inside `root` from the notebook. Escape hands them back.
 * @param {HTMLElement} root
 */
export function keepKeys(root) {
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const cell = root.closest(".jp-Cell");
    if (key === "Escape" && cell instanceof HTMLElement) cell.focus();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && event.shiftKey) return;
    // Home, End and the page keys move a slider, a list or a caret. Elsewhere they turn the slide.
    const wantsAll =
      target instanceof Element && target.matches("select, textarea, input:not([type=checkbox])");
    if (wantsAll || key.length === 1 || /^(Enter|Arrow)/.test(key)) event.stopPropagation();
  });
}
