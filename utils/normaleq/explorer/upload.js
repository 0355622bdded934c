import { keepKeys } from "../labs/js/keys.js";

const PIECE = 1 << 20;

async function send(model, file) {
  const tell = (step, buffers) =>
    model.send({ step, name: file.name, size: file.size }, undefined, buffers);
  tell("start");
  try {
    if (file.size > model.get("_limit")) return;
    for (let at = 0; at < file.size; at += PIECE) {
      tell("piece", [await file.slice(at, at + PIECE).arrayBuffer()]);
    }
  } finally {
    tell("end"); // Python explains a file that is too large or incomplete.
  }
}

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button",
    textContent: "Upload a file",
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    if (!input.files.length) return;
    button.disabled = true; // The pieces of two files must not mingle.
    try {
      await send(model, input.files[0]);
    } finally {
      button.disabled = false;
      input.value = ""; // So that the same file, once mended, can be chosen again.
    }
  };
  el.append(button, input);
  // The explorer's other controls have no script of their own. This fires once the button is among them.
  const placed = new ResizeObserver(() => {
    const explorer = el.closest(".neq-explorer");
    if (!explorer) return;
    keepKeys(explorer);
    placed.disconnect();
  });
  placed.observe(button);
}

export default { render };
