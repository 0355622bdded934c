// @ts-check
// Find the sections that hold the words asked for, and show where.

import { all, element } from "./page.js";

const [EXCERPT, MOST_RESULTS] = [90, 40]; // letters on each side of a word; results

const ASKING = new Set(
  `a about an and are be between by can could define did difference do does explain find for from
  get how i if in is it me mean meaning my of on or should so tell that the there this to use was we
  what when where which who why will with would you`.split(/\s+/),
);

/** One letter for one, so that a place in the result is a place in the text. R² is r2. */
const folded = (/** @type {string} */ text) =>
  text
    .replace(/[‘’ʼ′´`]/g, "'")
    .replace(/[\u2010-\u2015−]/g, "-")
    .replace(/[^ -@[-~]/g, (c) => (c === "ᵀ" ? "t" : c.normalize("NFKD").toLowerCase()[0]));

/** The words that matter: "What is Cook’s distance?" has two. */
function wordsOf(/** @type {string} */ query) {
  const words = folded(query)
    .replace(/\br[- ]?squared\b/g, "r2")
    .replace(/'s\b|\^/g, "")
    .split(/[\s"“”„«»?!¿¡,;:]+/)
    .map((word) => word.replace(/^['(.-]+|['.)-]+$/g, ""))
    .filter(Boolean);
  const meant = words.filter((word) => !ASKING.has(word));
  return meant.length ? meant : words;
}

const literal = (/** @type {string} */ text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** What each sign may be in the text. X'X is XᵀX. @type {Record<string, string>} */
const ALSO = { "-": "[- ]?", "'": "['t]?", s: "[sz]", z: "[sz]" };

/**
 * Where a word begins in a text, or is joined to the one asked for before it. It is found with or
 * without hyphens, in the singular, and in American spelling.
 * @param {string} word
 * @param {string} [before]
 */
function patternFor(word, before) {
  const signs = [...word.replace(/(?<=\w{3}[^s])s$/, "")].map((c) => ALSO[c] ?? literal(c));
  const start = before ? `(?:(?<![a-z])|(?<=${literal(before)}))` : "(?<![a-z])";
  return new RegExp(start + signs.join("-?"), "g");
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

/** The sections that hold the most of the words, with the best first. */
function best(/** @type {RegExp[]} */ patterns) {
  /** @type {string[][]} */
  const index = Reflect.get(window, "normaleqIndex");
  const sections = index.map(([href, title, heading, text]) => {
    const words = folded(`${`${heading} `.repeat(5)}${text}`); // A heading counts five times.
    const counts = patterns.map((pattern) => words.match(pattern)?.length ?? 0).filter(Boolean);
    return { href, title, heading, text, held: counts.length, score: Math.min(...counts) };
  });
  const most = Math.max(1, ...sections.map(({ held }) => held));
  return sections.filter(({ held }) => held === most).sort((a, b) => b.score - a.score);
}

export function search() {
  const [list] = all("#search-results");
  if (!list) return;
  const query = (new URLSearchParams(location.search).get("q") ?? "").slice(0, 200);
  all("[name=q]")[0].setAttribute("value", query);
  const patterns = wordsOf(query).map((word, k, words) => patternFor(word, words[k - 1]));
  const found = best(patterns);
  for (const { href, title, heading, text } of found.slice(0, MOST_RESULTS)) {
    const link = element("a", { href }, heading === title ? title : `${title} › ${heading}`);
    list.append(element("li", {}, link, element("p", {}, ...excerpt(text, patterns))));
  }
  const isPartial = found[0]?.held < patterns.length;
  const count = `Sections with ${isPartial ? "only part of " : ""}“${query}”: ${found.length}.`;
  const more = found.length > MOST_RESULTS ? ` These are the best ${MOST_RESULTS}.` : "";
  all("#search-count")[0].textContent = query.trim()
    ? count + more
    : "Type a word in the box above.";
  all("#search-advice")[0].hidden = !query.trim() || (found.length > 0 && !isPartial);
}
