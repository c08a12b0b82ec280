// Where a table's cells are in its file, counted from 1 as a spreadsheet and the build's messages count them.

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"number" | "bool" | "enum" | "flags" | "text"} kind
 * @property {string[]} choices
 * @property {string | null} default
 * @property {boolean} isName Whether it tells the records apart.
 *
 * @typedef {[text: string, isDefault: boolean, isInFile: boolean]} Cell
 * @typedef {{ row: number, column: number, message: string, isError: boolean }} Problem
 * @typedef {{ row: number, text: string }} Heading A comment between the records.
 *
 * @typedef {object} Table
 * @property {string} name
 * @property {{ edition?: number, readOnly?: string | null }} file The edition changes when rows may have moved.
 * @property {boolean} [isSettings] Whether it is one record, with a row of the file for each field.
 * @property {Field[]} fields
 * @property {Cell[][]} rows
 * @property {(number | null)[]} rowNumbers For each record or, in settings, each field.
 * @property {(number | null)[]} columnNumbers For each field.
 * @property {Heading[]} headings
 * @property {Problem[]} problems
 */

/**
 * @param {number | null} column
 * @returns {string}
 */
export function columnLetters(column) {
  if (!column) return "";
  return columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

/**
 * @param {Table} table
 * @param {number} record
 * @param {number} field
 */
const rowNumber = (table, record, field) => table.rowNumbers[table.isSettings ? field : record];

/**
 * @param {Table} table
 * @param {number} record
 * @param {number} field
 * @returns {string} Such as `N10`, or nothing for a cell that the file lacks.
 */
export function cellName(table, record, field) {
  const row = rowNumber(table, record, field);
  return row ? columnLetters(table.columnNumbers[field]) + row : "";
}

/**
 * @param {Table} table
 * @param {number[]} fields
 */
export const inColumnOrder = ({ columnNumbers }, fields) =>
  [...fields].sort((a, b) => (columnNumbers[a] ?? 0) - (columnNumbers[b] ?? 0));

/**
 * @param {Table} table
 * @returns {(Heading | { row: number, record: number })[]} From the top of the file down.
 */
export function inRowOrder({ rows, rowNumbers, headings }) {
  const records = rows.map((_, record) => ({ row: rowNumbers[record] ?? 0, record }));
  return [...records, ...headings].sort((a, b) => a.row - b.row);
}

/**
 * Colours an element for the build's errors and warnings, and gives it their messages as a tooltip.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Problem[]} problems
 * @returns {T}
 */
export function markProblems(element, problems) {
  if (!problems.length) return element;
  element.classList.add(problems.some((problem) => problem.isError) ? "has-error" : "has-warning");
  element.title = problems.map((problem) => problem.message).join("\n");
  return element;
}

/**
 * Scrolls to the first wrong cell, unless the user is at work in another.
 * @param {HTMLElement} scroller
 */
export function revealError(scroller) {
  // By the next frame, the build's report has taken its share of the page.
  requestAnimationFrame(() => {
    if (scroller.contains(document.activeElement)) return;
    scroller.querySelector("[name].has-error")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

/**
 * @param {Table} table
 * @param {number} record
 * @param {number} [field] Without it, the problems of the whole row.
 */
export function problemsAt(table, record, field) {
  const row = rowNumber(table, record, field ?? 0);
  const isInColumn = (/** @type {Problem} */ { column }) => field === undefined || column === table.columnNumbers[field];
  return table.problems.filter((problem) => problem.row === row && isInColumn(problem));
}

/**
 * Whether a checkbox or a list can show the text. Where it cannot, the file is wrong, and a text box shows how.
 * @param {Field} field
 * @param {string} text
 */
export function isChoice({ kind, choices }, text) {
  if (kind === "bool") return text === "true" || text === "false";
  if (kind === "flags") return !text || text.split("|").every((name) => choices.includes(name));
  return choices.includes(text);
}

/**
 * Finds a record again in a newer form of its table: by its row while the file has the same edition, and
 * then by its name or, if it has none, by all its cells.
 * @param {Table} before
 * @param {number} record
 * @param {Table} after
 * @returns {number | undefined} Nothing if it is gone, or if it cannot be told from another.
 */
export function followRecord(before, record, after) {
  if (before.name !== after.name || before.isSettings !== after.isSettings) return undefined;
  if (before.isSettings) return 0;
  /**
   * @param {Table} table
   * @param {number} index
   */
  const identity = (table, index) => {
    if (before.file.edition === after.file.edition) return table.rowNumbers[index];
    const texts = table.rows[index].map(([text]) => text);
    return texts[table.fields.findIndex((field) => field.isName)] || JSON.stringify(texts);
  };
  const wanted = identity(before, record);
  const found = [...after.rows.keys()].filter((index) => identity(after, index) === wanted);
  return found.length === 1 ? found[0] : undefined;
}
