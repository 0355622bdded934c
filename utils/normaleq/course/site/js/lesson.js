// @ts-check
// The learner's work as a lesson sees it: which verdicts stand, and what Python needs to know.

import { asCell } from "./judge.js";
import { PAGE } from "./page.js";
import { askPython } from "./python.js";
import { recall } from "./work.js";

/** @typedef {import("./page.js").Exercise} Exercise */

/** In place of a digest: the answer came from a file, and is yet to be checked here. */
export const LOADED = "loaded";

export const linesIn = (/** @type {string} */ lesson, /** @type {string} */ key) =>
  recall(lesson, `lines ${key}`)?.typed.split("\n").filter(Boolean) ?? [];

/** A verdict stands while the exercise is the same, and so are the lines in the labs that it reads. */
export const digestOf = (/** @type {string} */ lesson, /** @type {Exercise} */ { digest, labs }) =>
  digest + labs.map((key) => JSON.stringify(linesIn(lesson, key))).join("");

/** Code that only passes on a lab's lines is not the learner's, so it follows the lesson's. */
export const passesOn = (/** @type {string} */ code) => /^\w+ = \w+\.derivation$/.test(code.trim());

export function answerTo(/** @type {string} */ lesson, /** @type {Exercise} */ exercise) {
  const work = recall(lesson, exercise.name);
  if (!work || !exercise.lab || !passesOn(work.typed)) return work;
  return { ...work, typed: exercise.code, cell: asCell(exercise, exercise.code) };
}

export function verdictOn(/** @type {string} */ lesson, /** @type {Exercise} */ exercise) {
  const work = recall(lesson, exercise.name);
  return work?.digest === digestOf(lesson, exercise) ? work.verdict : undefined;
}

/** As in Jupyter, the answers that have been run. Code that had to be stopped has no `printed`. */
function answersAbove(/** @type {number} */ position) {
  return PAGE.exercises.flatMap(({ name, cell, kind }) => {
    const { verdict, cell: code } = recall(PAGE.name, name) ?? {};
    const hasRun =
      verdict && verdict.status !== "not yet" && (kind !== "code" || "printed" in verdict);
    return cell < position && hasRun ? [[cell, code]] : [];
  });
}

/**
 * @param {"answer" | "respond" | "solve" | "run"} action a method of Lesson
 * @param {{ cell: number } & Record<string, unknown>} details its arguments
 * @param {Record<string, string[]>} lines in the labs that it reads, by key
 */
export const askLesson = (action, details, lines = {}) =>
  askPython(action, details, () => ({
    cells: PAGE.code,
    edited: PAGE.solvers
      .map(({ cell, name }) => [cell, recall(PAGE.name, `def ${name}`)?.typed])
      .filter(([, typed]) => typed !== undefined),
    answers: answersAbove(details.cell),
    labs: Object.entries(lines).map(([key, lines]) => [key, { lines }]),
  }));
