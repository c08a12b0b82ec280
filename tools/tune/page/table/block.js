// A block of cells, as spreadsheet programs put it on the clipboard.

const CELL = /(?:"(?<quoted>(?:[^"]|"")*)"(?=\t|\n|$)|(?<plain>[^\t\n]*))(?<end>\t|\n|$)/gy;

/**
 * Tabs part the cells. One that holds a tab or a line break is in quotation marks.
 * @param {string} text
 * @returns {string[][]}
 */
export function parseBlock(text) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const { groups: { quoted, plain, end } = {} } of text.replace(/\r\n?/g, "\n").replace(/\n+$/, "").matchAll(CELL)) {
    // `"Hello"` alone may be a cell that has those marks, as a script's text does.
    const needsQuotes = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows[rows.length - 1].push(needsQuotes ? quoted.replaceAll('""', '"') : (plain ?? `"${quoted}"`));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}
