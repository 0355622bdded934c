// Build elements once, then change only what a frame needs. Text is never parsed as markup.

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, attributes, children) {
  element.append(...children.filter(Boolean));
  return set(element, attributes);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Reuses the text node: replacing it would have the notebook restyle much of the page. */
export function write(element, text) {
  if (!element.firstChild) element.append("");
  if (element.firstChild.nodeValue !== text) element.firstChild.nodeValue = text;
}

export const show = (element, visible) => set(element, { "data-off": visible ? null : "" });

/** Give `parent` exactly `count` children, and return them. */
export function pool(parent, count, make) {
  while (parent.childElementCount > count) parent.lastElementChild.remove();
  for (let i = parent.childElementCount; i < count; i++) parent.append(make(i));
  return [...parent.children];
}

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** A number for people. Whatever is smaller than `noise` is rounding, and reads as 0. */
export function format(value, digits = 4, noise = 0) {
  if (!Number.isFinite(value)) return value === Infinity ? "∞" : "undefined";
  const size = Math.abs(value);
  if (size <= noise) return "0";
  const rounded = size >= 10 ** digits && size < 1e13 ? Math.round(value) : Number(value.toPrecision(digits));
  const plain = size >= 1e-4 && size < 1e13;
  const text = !plain ? rounded.toExponential() : size < 1e4 ? String(rounded) : GROUPED.format(rounded);
  return text.replaceAll("-", "−").replace("e+", "e");
}

export const formatPair = (pair, noise = 1e-11, digits = 4) => `(${pair.map((v) => format(v, digits, noise).replaceAll(",", "")).join(", ")})`;
export const subscript = (k) => "₀₁₂₃₄₅₆₇₈₉"[k];
