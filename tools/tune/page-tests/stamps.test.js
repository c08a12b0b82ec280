import assert from "node:assert/strict";
import { test } from "node:test";

import { outline } from "../page/map/collision-kinds.js";
import { FLIP, line, mirrored, patternAt, region } from "../page/map/stamps.js";

test("a line leaves no gap between two far points", () => {
  assert.deepEqual(line([0, 0], [3, 1]), [[0, 0], [1, 0], [2, 1], [3, 1]]);
  assert.deepEqual(line([2, 2], [2, 2]).at(-1), [2, 2]);
});

test("a fill stops at other values and at its bounds, and does not pass a corner", () => {
  const rows = ["..#.", ".#..", "#..."];
  const grid = { width: 4, height: 3, get: ([x, y]) => rows[y][x] };
  assert.deepEqual(region(grid, [0, 0], { x: 0, y: 0, width: 4, height: 3 }), [[0, 0], [1, 0], [0, 1]]);
  assert.deepEqual(region(grid, [3, 0], { x: 3, y: 0, width: 1, height: 2 }), [[3, 0], [3, 1]]);
});

test("a stamp repeats on both sides of its anchor", () => {
  const stamp = { width: 3, height: 1, values: [1, 2, 3] };
  assert.deepEqual([3, 4, 5, 8].map((x) => patternAt(stamp, [5, 5], [x, 0])), [2, 3, 1, 1]);
});

test("mirroring turns the stamp and each thing in it", () => {
  assert.deepEqual(mirrored({ width: 3, height: 1, values: [1, 0, FLIP.x + 2] }, "x").values, [2, 0, FLIP.x + 1]);
  assert.deepEqual(mirrored({ width: 1, height: 2, values: [1, 2] }, "y").values, [FLIP.y + 2, FLIP.y + 1]);
  const kinds = { width: 2, height: 1, values: ["slope_up_low", "solid_left empty water water"] };
  assert.deepEqual(mirrored(kinds, "x").values, ["empty solid_right water water", "slope_down_low"]);
});

test("a slope is drawn as a triangle that rises its own way", () => {
  assert.deepEqual(outline("slope_up"), [[0, 1], [1, 0], [1, 1]]);
  assert.deepEqual(outline("slope_down_low"), [[1, 1], [0, 0.5], [0, 1]]);
  assert.deepEqual(outline("slope_up_high"), [[0, 0.5], [1, 0], [1, 1], [0, 1]]);
});
