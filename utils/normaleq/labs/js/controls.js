// The parts round a plot: buttons, sliders, readouts, the legend and the message.

import { html, set, show, svg, write } from "./dom.js";
import { keepKeys } from "./keys.js";

export function labFrame(el, name, { controls, panels, notes, help }) {
  const root = html(
    "div",
    // The extra classes keep MathJax off users' labels.
    { class: "neq-lab tex2jax_ignore mathjax_ignore", role: "group", "aria-label": name },
    html("div", { class: "neq-row neq-controls" }, ...controls),
    html("div", { class: "neq-panels" }, ...panels),
    ...notes,
    html("p", { class: "neq-help" }, help),
  );
  keepKeys(root);
  el.append(root);
  return root;
}

export function button(label, action) {
  const element = html("button", { type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}

export function toggle(label, change) {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => change(input.checked));
  return { element: html("label", {}, input, label), draw: (on) => (input.checked = on) };
}

export function slider(label, [min, max, step], change) {
  const input = html("input", { type: "range", min, max, step, "aria-label": label });
  const value = html("span", { class: "neq-number" });
  input.addEventListener("input", () => change(Number(input.value)));
  const draw = (position, text) => {
    if (Number(input.value) !== position) input.value = position;
    set(input, { "aria-valuetext": text });
    write(value, text);
  };
  return { element: html("label", {}, label, input, value), draw };
}

const swatch = (kind) =>
  svg("svg", { class: "neq-swatch", viewBox: "0 0 26 14", "aria-hidden": "true" },
    svg("path", { class: kind, d: /band|area/.test(kind) ? "M0 1H26V13H0Z" : "M0 7H26" }));

/** A line of the legend: a sample of the line's style, its name, and its live numbers. */
export function readout(kind, label) {
  const value = html("span", { class: "neq-number" });
  const element = html("div", { class: "neq-readout" }, kind && swatch(kind), html("strong", {}, label), value);
  const draw = (text, data = {}) => {
    show(element, text !== null);
    write(value, text ?? "");
    for (const [name, v] of Object.entries(data)) set(element, { [`data-${name}`]: JSON.stringify(v) });
  };
  return { element, draw };
}

export const readouts = (...lines) => html("div", { class: "neq-row neq-readouts" }, ...lines.map((line) => line.element));

export function message() {
  const element = html("p", { class: "neq-message", role: "status" });
  const draw = (...parts) => {
    const text = parts.filter(Boolean).join(" ");
    set(element, { "data-speaking": text ? "" : null });
    write(element, text);
  };
  return { element, draw };
}
