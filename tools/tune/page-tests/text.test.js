import assert from "node:assert/strict";
import { test } from "node:test";

import { parseBlock } from "../page/table/block.js";
import { LANGUAGES, highlight } from "../page/text/highlight.js";

/** @param {string} line */
const styled = (line) => highlight(line, LANGUAGES.script).filter(([, style]) => style).map(([text, style]) => `${style} ${text}`);

test("a script's words are coloured by their place in the statement", () => {
  assert.deepEqual(styled('Scene intro { say "a # \\"b" } # end'), ["keyword Scene", "declared intro", "command say", 'text "a # \\"b"', "comment # end"]);
  assert.deepEqual(styled("move hero to bag[i % 2]"), ["command move", "keyword to", "operator [", "operator %", "number 2", "operator ]"]);
  assert.deepEqual(styled("name = show"), ["operator ="]);
});

test("the pieces of a line are the whole line", () => {
  for (const line of ['say "never closed \\', "\t😀 é→ $", ""]) {
    assert.equal(highlight(line, LANGUAGES.script).map(([text]) => text).join(""), line);
  }
});

test("a pasted block keeps empty cells, and what is quoted", () => {
  assert.deepEqual(parseBlock("1\t\t3\r\n\t5\t\r\n"), [["1", "", "3"], ["", "5", ""]]);
  assert.deepEqual(parseBlock('"say ""hi""\nwait 1"\t5" nail\t"Hello"'), [['say "hi"\nwait 1', '5" nail', '"Hello"']]);
});
