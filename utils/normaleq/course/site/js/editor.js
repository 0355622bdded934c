// @ts-check
// A box for Python.

/** Enter keeps the indentation, and Shift+Enter submits, as in Jupyter. Tab still leaves. */
export function helpWithCode(/** @type {HTMLTextAreaElement} */ box) {
  // A phone's keyboard curls its quotes, and Python needs them straight.
  box.addEventListener("input", () => {
    for (const { index, 0: quote } of box.value.matchAll(/[“”‘’]/g)) {
      box.setRangeText("“”".includes(quote) ? '"' : "'", index, index + 1, "end");
    }
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) return box.form?.requestSubmit();
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
    const indent = `${/^ */.exec(line)?.[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`;
    document.execCommand("insertText", false, `\n${indent}`); // The only way that keeps Undo.
  });
}
