import assert from "node:assert/strict";
import { test } from "node:test";

import { columnLetters, followRecord, isChoice } from "../page/grid.js";

/**
 * @param {number} edition
 * @param {boolean} isName Whether the first column is the records' name.
 * @param {...string} lines
 */
const table = (edition, isName, ...lines) => ({
  name: "kinds",
  file: { edition },
  fields: [{ isName }, { isName: false }],
  rows: lines.map((line) => line.split(",").map((text) => [text])),
  rowNumbers: lines.map((_, index) => index + 2),
});

test("columns are lettered as in a spreadsheet", () => {
  assert.deepEqual([1, 14, 26, 27, 52, 703].map(columnLetters), ["A", "N", "Z", "AA", "AZ", "AAA"]);
});

test("a named record is followed to its new row, whatever else has changed in it", () => {
  const before = table(0, true, "bat,1", "rat,2");
  assert.equal(followRecord(before, 0, table(1, true, "rat,2", "owl,1", "bat,5")), 2);
  assert.equal(followRecord(before, 0, table(1, true, "rat,2", "owl,1")), undefined);
});

test("a record with no name is followed only if all its cells tell it from the others", () => {
  const before = table(0, false, "yard,1", "yard,2");
  assert.equal(followRecord(before, 0, table(1, false, "yard,2", "yard,1")), 1);
  assert.equal(followRecord(before, 0, table(1, false, "yard,1", "yard,1")), undefined);
  assert.equal(followRecord(before, 0, table(1, false, "yard,3", "yard,2")), undefined);
});

test("the page's own edits leave a record in its row of the file, even if the build sorts it elsewhere", () => {
  const sorted = { ...table(0, false, "yard,2", "yard,3"), rowNumbers: [3, 2] };
  assert.equal(followRecord(table(0, false, "yard,1", "yard,2"), 0, sorted), 1);
});

test("only a right value gets a checkbox or a list", () => {
  /** @type {(kind: string, texts: string[]) => boolean[]} */
  const fits = (kind, texts) => texts.map((text) => isChoice({ kind, choices: ["solid", "water"] }, text));
  assert.deepEqual(fits("bool", ["true", "maybe"]), [true, false]);
  assert.deepEqual(fits("enum", ["water", "watr", ""]), [true, false, false]);
  assert.deepEqual(fits("flags", ["", "solid|water", "solid|watr"]), [true, true, false]);
});
