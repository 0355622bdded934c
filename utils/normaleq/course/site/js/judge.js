// @ts-check
// Verdicts with no Python. The rules and words come from the checker, and a test holds the two together.

import { readNumbers, Unclear } from "./numbers.js";

/** As Python's format `.6g`. */
function sixDigits(/** @type {number} */ value) {
  const [digits, power] = value.toExponential(5).split("e");
  if (Number(power) >= -4 && Number(power) < 6) return String(Number(value.toPrecision(6)));
  return `${Number(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

/**
 * @param {number[]} given
 * @param {number[]} wanted
 * @param {number} tolerance
 */
function isClose(given, wanted, tolerance) {
  const size = Math.max(...wanted.map(Math.abs));
  const floor = 1e-9 * (size > 1e-12 ? size : 1);
  const agree = (/** @type {number} */ value, /** @type {number} */ k) =>
    Math.abs(value - wanted[k]) <= floor + tolerance * Math.abs(wanted[k]);
  return given.length === wanted.length && given.every(agree);
}

/**
 * @param {number[]} given
 * @param {number[]} wanted
 * @param {number} near
 */
function isRounded(given, wanted, near) {
  let places = 0;
  while (places < 7 && given.some((v) => v !== Math.round(v * 10 ** places) / 10 ** places))
    places++;
  const isCutShort = given.every((v, k) => Math.abs(v - wanted[k]) < 0.99 * 10 ** -places);
  return places > 0 && isClose(given, wanted, isCutShort ? 0.25 : near);
}

/**
 * @param {import("./page.js").Exercise} exercise
 * @param {number[]} given
 * @returns {import("./page.js").Verdict}
 */
function judgeNumbers({ known, tolerance, near, words }, given) {
  const found = known.findIndex(([values]) => isClose(given, values, tolerance));
  if (found >= 0) return { status: found ? "not quite" : "correct", message: known[found][1] };
  const [[wanted]] = known;
  if (given.length !== wanted.length) {
    const size = `${wanted.length} number${wanted.length > 1 ? "s" : ""}`;
    const message = `The answer should be ${size}, but you gave ${given.length}.`;
    return { status: "not quite", message };
  }
  const hits = given.map(
    (v, k) => Math.abs(v - wanted[k]) <= 1e-8 + tolerance * Math.abs(wanted[k]),
  );
  const [isOne, listed] = [given.length === 1, given.map(sixDigits).join(", ")];
  let kind = !isOne && hits.includes(true) ? "partly" : "other";
  if (isRounded(given, wanted, near)) kind = "close";
  /** @type {Record<string, unknown>} */
  const blanks = {
    ...words,
    given: isOne ? listed : `[${listed}]`,
    entry: hits.indexOf(false) + 1,
    count: hits.length,
  };
  const message = words[kind].replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
  return { status: "not quite", message };
}

/**
 * @param {import("./page.js").Exercise} exercise
 * @param {string} typed
 * @returns {import("./page.js").Verdict}
 */
export function judge(exercise, typed) {
  if (!typed.trim()) return { status: "not yet", message: "Give an answer first." };
  if (exercise.kind !== "numbers") return exercise.verdicts.any ?? exercise.verdicts[typed];
  try {
    return judgeNumbers(exercise, readNumbers(typed, exercise.known[0][0].length));
  } catch (error) {
    if (!(error instanceof Unclear)) throw error;
    return { status: "not yet", message: error.message };
  }
}

/**
 * The answer as the cell of a notebook. What is no number goes in quotes, and so stays text.
 * @param {import("./page.js").Exercise} exercise
 * @param {string} typed
 */
export function asCell({ kind, code, call, known }, typed) {
  if (kind === "code" || kind === "held") return `${typed.trimEnd()}\n\n${call}`;
  let values = [typed.trim() ? JSON.stringify(typed) : "..."];
  try {
    if (kind === "numbers") values = readNumbers(typed, known[0][0].length).map(String);
  } catch (error) {
    if (!(error instanceof Unclear)) throw error;
  }
  const whole = values.length > 1 ? `(${values.join(", ")})` : values[0];
  const fits = code.split("...").length - 1 === values.length;
  let blank = 0;
  return `${code.replace(/\.\.\./g, () => (fits ? values[blank++] : whole))}\n\n${call}`;
}
