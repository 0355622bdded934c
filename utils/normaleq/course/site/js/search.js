// @ts-check
// Find the sections that hold every word asked for, and show where.

import { all, element } from "./page.js";

const [EXCERPT, MOST_RESULTS] = [90, 40]; // letters on each side of a word; results

/** One letter for one, so that a place in the result is a place in the text. R² is r2. */
const folded = (/** @type {string} */ text) =>
  text.replace(/[^ -@[-~]/g, (c) => (c === "ᵀ" ? "t" : c.normalize("NFKD").toLowerCase()[0]));

/** Where a word begins in a text. Plurals and American spellings are found too. */
function patternFor(/** @type {string} */ word) {
  const stem = word.replace(/(?<=\w{3}[^s])s$/, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`(?<![a-z])${stem.replace(/(?<=[iy])[sz]/g, "[sz]")}`, "g");
}

/**
 * @param {string} text
 * @param {RegExp[]} patterns
 */
function excerpt(text, patterns) {
  const anyWord = new RegExp(patterns.map(({ source }) => source).join("|"), "g");
  const hits = [...folded(text).matchAll(anyWord)];
  const first = hits[0]?.index ?? 0;
  let at = first > EXCERPT ? text.indexOf(" ", first - EXCERPT) + 1 : 0;
  const end = Math.min(first + 2 * EXCERPT, text.length);
  /** @type {(Node | string)[]} */
  const parts = [at ? "…" : ""];
  for (const { index, 0: word } of hits.filter(({ index }) => index < end)) {
    parts.push(text.slice(at, index), element("mark", {}, text.slice(index, index + word.length)));
    at = index + word.length;
  }
  return [...parts, text.slice(at, end), end < text.length ? "…" : ""];
}

export function search() {
  const [list] = all("#search-results");
  if (!list) return;
  const query = (new URLSearchParams(location.search).get("q") ?? "").slice(0, 200);
  all("[name=q]")[0].setAttribute("value", query);
  const asked = folded(query)
    .replace(/[- ]squared\b/g, "2")
    .replace(/[\^"]/g, "");
  const patterns = asked.split(/\s+/).filter(Boolean).map(patternFor);
  /** @type {string[][]} */
  const index = patterns.length ? Reflect.get(window, "normaleqIndex") : [];
  const found = index
    .map(([href, title, heading, text]) => {
      const words = folded(`${`${heading} `.repeat(5)}${text}`); // A heading counts five times.
      const counts = patterns.map((pattern) => words.match(pattern)?.length ?? 0);
      return { href, title, heading, text, score: Math.min(...counts) };
    })
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score);
  for (const { href, title, heading, text } of found.slice(0, MOST_RESULTS)) {
    const link = element("a", { href }, heading === title ? title : `${title} › ${heading}`);
    list.append(element("li", {}, link, element("p", {}, ...excerpt(text, patterns))));
  }
  const count = `Sections with “${query}”: ${found.length}.`;
  const more = found.length > MOST_RESULTS ? ` These are the best ${MOST_RESULTS}.` : "";
  all("#search-count")[0].textContent = patterns.length
    ? count + more
    : "Type a word in the box above.";
}
