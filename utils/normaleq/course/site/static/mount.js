// Swap each still picture for its live lab. A plain object stands in for the kernel's model.

addEventListener("DOMContentLoaded", () => {
  for (const el of document.querySelectorAll("[data-lab]")) {
    const state = JSON.parse(el.dataset.state);
    if (Object.keys(state._solved ?? {}).length) {
      state._solved = { message: "Drawing your solver's line needs Python. Open this lesson in Jupyter." };
    }
    const model = {
      get: (name) => state[name],
      set: (name, value) => (state[name] = value),
      on() {},
      off() {},
      save_changes() {},
    };
    el.replaceChildren();
    normaleqLabs[el.dataset.lab].render({ model, el });
  }
});
