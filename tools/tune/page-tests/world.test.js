import assert from "node:assert/strict";
import { test } from "node:test";

import { findLinks, inWalkingOrder } from "../page/world-links.js";

const door = (properties) => ({ kind: "door", name: "", properties });
const areas = [
  { name: "attic", objects: [] },
  { name: "cave", objects: [{ kind: "Place", name: "Way In", properties: {} }] },
  { name: "town", objects: [door({ to: "Cave.way_in" }), door({ script: 'say "warp attic.x"; warp moon.base # warp attic.y' })] },
];

test("doors and warps are found, also those that lead nowhere", () => {
  assert.deepEqual(findLinks(areas).map(({ target, place }) => [target, place?.name]), [["cave.way_in", "Way In"], ["moon.base", undefined]]);
});

test("areas are listed from the start, and those without a way in come last", () => {
  assert.deepEqual(inWalkingOrder(areas, findLinks(areas), "town").map(({ name }) => name), ["town", "cave", "attic"]);
});
