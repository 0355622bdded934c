// @ts-check
// Not for a page: the build runs this, and then MathJax, in an engine with no browser round it.

const engine = /** @type {any} */ (globalThis);
engine.window = engine.self = engine;
engine.document = { getElementsByTagName: () => [], getElementById: () => null };
engine.MathJax = { startup: { ready() {} } };

const PAGE = { outputJax: { getBBox() {} } }; // One extension asks for this much.
const DRAW_MISTAKES = /noerrors|noundefined/;
/** MathJax finds no formula at all where a brace or an environment is never closed. */
const UNCLOSED = /^\\[[(](.*)\\[\])]$|(\\begin\{.*)/s;

/**
 * A whole page at once, since a formula may define a macro for the next.
 * @param {string[]} runs the page's runs of text
 * @returns {string} JSON: for each mistake, its run, its formula, and what is wrong
 */
engine.mistakesIn = (runs) => {
  const { _: parts, config } = engine.MathJax;
  const tex = new parts.input.tex_ts.TeX({
    packages: config.tex.packages.filter((/** @type {string} */ name) => !DRAW_MISTAKES.test(name)),
    inlineMath: { "[+]": [["$", "$"]] },
    formatError(/** @type {unknown} */ _, /** @type {Error} */ error) {
      throw error;
    },
  });
  tex.setMmlFactory(new parts.core.MmlTree.MmlFactory.MmlFactory());
  tex.postFilters = { execute() {} }; // They only prepare for drawing.
  const mistakes = [];
  for (const run of runs) {
    const formulas = tex.findMath([run]);
    const unclosed = !formulas.length && UNCLOSED.exec(run);
    if (unclosed) formulas.push({ math: unclosed[1] ?? unclosed[2], display: true });
    for (const { math, display } of formulas) {
      try {
        // An escaped dollar is neither displayed nor in line.
        if (display !== null) tex.compile({ math, display, inputData: {}, state() {} }, PAGE);
      } catch (error) {
        mistakes.push([run, math, /** @type {Error} */ (error).message]);
      }
    }
  }
  return JSON.stringify(mistakes);
};
