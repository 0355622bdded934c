// @ts-check
// Build mathematics from the tree that Python sends. No text in it is ever read as markup.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const MATH_TAGS = /^m(i|n|o|row|frac|sup|sub|over|under|underover|text|table|tr|td)$/;
const MATH_ATTRIBUTES = ["class", "accent", "stretchy", "lspace", "rspace", "mathvariant"];

/** @typedef {[string, Record<string, string>, ...any[]]} MathTree */

/**
 * @param {MathTree | string} tree
 * @param {boolean} withShapes
 * @returns {Node | string}
 */
function mathNode(tree, withShapes) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  if (attributes.class === "neq-shaped" && !withShapes) return mathNode(children[0], false);
  const element = document.createElementNS(MATHML, MATH_TAGS.test(tag) ? tag : "mrow");
  for (const name of MATH_ATTRIBUTES) {
    if (name in attributes) element.setAttribute(name, attributes[name]);
  }
  element.append(...children.map((child) => mathNode(child, withShapes)));
  return element;
}

/**
 * @param {{ math?: MathTree, text: string }} line
 * @param {boolean} withShapes
 * @returns {Element} the line typeset, or as it was typed if it could not be read
 */
export function typeset({ math, text }, withShapes) {
  if (!math) return Object.assign(document.createElement("code"), { textContent: text });
  const element = document.createElementNS(MATHML, "math");
  element.setAttribute("displaystyle", "true");
  element.setAttribute("aria-label", text);
  element.append(mathNode(math, withShapes));
  return element;
}
