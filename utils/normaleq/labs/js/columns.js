// @ts-check
// Read two columns of numbers, as a spreadsheet puts them on the clipboard.

/** @typedef {{ place: number, cells: string[] }} Row its place counts from 1, as in the sheet */
/** @typedef {"." | ","} Mark the decimal mark */

/** What is wrong with the text. Its `choices` say what a doubtful number is, under each mark. */
export class Unreadable extends Error {
  /** @type {{ mark: Mark, value: number }[]} */
  choices = [];
}

const MOST_CHARACTERS = 500_000;
const GAP = /^(#?N\/?A|n\/a|NaN|nan|NULL|null)?$/;
const UNIT = /[\p{Sc}%]/gu;
const QUOTED = /(?<=^|[\t;,\n])"((?:[^"]|"")*)"(?=$|[\t;,\n])/g;
const KEPT_COMMA = "\0"; // stands for one in quotes, until the line is split
const numeralWith = (/** @type {string} */ group, /** @type {string} */ mark) =>
  new RegExp(
    `^[-+]?(?=[${mark}]?\\d)(?:\\d*|[1-9]\\d{0,2}([${group} '’])(?:\\d{2,3}\\1)*\\d{3})(?:[${mark}]\\d*)?(?:e[-+]?\\d+)?$`,
    "i",
  );
const NUMERAL = { ".": numeralWith(",", "."), ",": numeralWith(".", ",") };
/** @type {Mark[]} */
const MARKS = [".", ","];

const shortened = (/** @type {string} */ cell) => cell.replace(/^(.{32}).{2,}/su, "$1…");

/** A cell's value, or NaN. Accountants write −5 as (5). @param {string} cell @param {Mark} mark */
function valueIn(cell, mark) {
  const bare = cell.replace(UNIT, "").trim().replace(/[−–]/g, "-");
  const signed = bare.replace(/^\((.*)\)$/, "-$1").replace(/^- +/, "-");
  if (!NUMERAL[mark].test(signed)) return Number.NaN;
  const value = Number(signed.replace(new RegExp(`[^-+\\de${mark}]`, "gi"), "").replace(",", "."));
  return cell.includes("%") ? Number((value / 100).toPrecision(15)) : value;
}

const isNumeral = (/** @type {string} */ cell) =>
  MARKS.some((mark) => !Number.isNaN(valueIn(cell, mark)));

const cellsOf = (/** @type {string} */ line, /** @type {RegExp} */ separator) =>
  line.split(separator).map((cell) => cell.replaceAll(KEPT_COMMA, ",").trim());

/** A spreadsheet parts its cells with tabs. The rest are for text that was typed, or is CSV. */
function separatorOf(/** @type {string[]} */ lines) {
  if (lines.some((line) => line.includes("\t"))) return /\t/;
  // Neither 1,5 nor 1 500 shows a separator: each may be one number.
  const plural = lines.map((line) => line.trim()).filter((line) => !isNumeral(line));
  const found = [/;/, /, /, /(?<=\S) +/, /,/].find((separator) =>
    plural.some((line) => cellsOf(line, separator).filter(isNumeral).length > 1),
  );
  if (found || /,\p{L}/u.test(lines[0])) return found ?? /,/;
  throw new Unreadable(
    "This is not clearly two columns of numbers. Copy two, side by side, or type a semicolon between x and y.",
  );
}

/** The rows and the columns that hold something. @param {string} text @returns {Row[]} */
function rowsOf(text) {
  const lines = text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\t\n]/g, " ")
    .replace(/\p{Cf}/gu, "")
    .replace(QUOTED, (_, cell) =>
      cell.replaceAll('""', '"').replace(/\s+/g, " ").replaceAll(",", KEPT_COMMA),
    )
    .split("\n");
  const filled = lines.filter((line) => line.trim());
  if (!filled.length) throw new Unreadable("Paste two columns into the box first.");
  const separator = separatorOf(filled);
  const rows = lines
    .map((line, i) => ({ place: i + 1, cells: cellsOf(line, separator) }))
    .filter(({ cells }) => cells.some(Boolean));
  const used = new Set(rows.flatMap(({ cells }) => [...cells.keys()].filter((j) => cells[j])));
  if (used.size !== 2) {
    const found = used.size < 2 ? "only one column" : `${used.size} columns`;
    throw new Unreadable(`This has ${found}. Copy two, x and then y, with a row for each point.`);
  }
  const columns = [...used].sort((a, b) => a - b);
  return rows.map(({ place, cells }) => ({ place, cells: columns.map((j) => cells[j] ?? "") }));
}

/** The one mark that suits every cell. @param {Row[]} rows @param {Mark} [chosen] */
function markOf(rows, chosen) {
  const cells = rows.flatMap(({ place, cells }) => cells.map((text) => ({ place, text })));
  const where = (/** @type {typeof cells[0]} */ cell) =>
    `“${shortened(cell.text)}” in row ${cell.place}`;
  const word = cells.find(({ text }) => !isNumeral(text));
  if (word) throw new Unreadable(`${where(word)} is not a number. Mend it, or delete its row.`);
  const [comma, point] = MARKS.map((mark) =>
    cells.find(({ text }) => Number.isNaN(valueIn(text, mark))),
  );
  if (comma && point) {
    const clash = `${where(point)} needs a decimal point, but ${where(comma)} a decimal comma`;
    throw new Unreadable(`${clash}. Write them all in one way.`);
  }
  if (comma || point) return comma ? "," : ".";
  const doubtful = cells.find(({ text }) => valueIn(text, ".") !== valueIn(text, ","));
  if (!doubtful || chosen) return chosen ?? ".";
  const choices = MARKS.map((mark) => ({ mark, value: valueIn(doubtful.text, mark) }));
  throw Object.assign(new Unreadable(`Which number is ${where(doubtful)}?`), { choices });
}

/** @param {Row[]} rows @param {number[][]} points @param {number} j */
function requireDrawable(rows, points, j) {
  const units = new Set(rows.map(({ cells }) => cells[j].match(UNIT)?.join("") ?? ""));
  if (!units.has("%")) units.delete(""); // A currency is often marked only in the first row.
  if (units.size > 1) {
    const names = [...units].map((unit) => unit || "plain numbers").join(" and ");
    throw new Unreadable(`The ${"xy"[j]} column mixes ${names}. Put it all in one unit.`);
  }
  const size = Math.max(...points.map((point) => Math.abs(point[j])));
  if (size && !(size >= 1e-30 && size <= 1e30)) {
    throw new Unreadable(
      `The ${"xy"[j]} values are too large or small to draw. Change their unit.`,
    );
  }
}

/**
 * @param {string} text
 * @param {number} most points
 * @param {Mark} [chosen] used only if the text leaves a doubt
 */
export function readColumns(text, most, chosen) {
  const limit = `A lab draws at most ${most.toLocaleString("en")} points. Copy fewer rows`;
  if (text.length > MOST_CHARACTERS) throw new Unreadable(`${limit}, and only two columns.`);
  const all = rowsOf(text);
  const whole = all.filter(({ cells }) => !cells.some((cell) => GAP.test(cell)));
  const heading = whole[0]?.cells.some(isNumeral) ? undefined : whole[0];
  const rows = whole.filter((row) => row !== heading);
  if (!rows.length) throw new Unreadable("No row has two numbers. Copy two columns of numbers.");
  if (rows.length > most) throw new Unreadable(`${limit}: these are ${rows.length}.`);
  const mark = markOf(rows, chosen);
  const points = rows.map(({ cells }) => cells.map((cell) => valueIn(cell, mark)));
  for (const j of [0, 1]) requireDrawable(rows, points, j);
  const kept = new Set(whole);
  return {
    points,
    headings: heading?.cells.map(shortened),
    gaps: all.filter((row) => !kept.has(row)).map(({ place }) => place),
    hasPercent: rows.some(({ cells }) => cells.join().includes("%")),
  };
}
