import assert from "node:assert/strict";
import { test } from "node:test";

import { stepped } from "../page/stepper.js";

test("a step stays in the field's range, and leaves what is no number", () => {
  const speed = { min: 0, max: 7.9375, step: 0.0625 };
  assert.deepEqual(["1.25", "7.9375", "fast"].map((text) => stepped(text, speed, 1)), ["1.3125", "7.9375", "fast"]);
  assert.equal(stepped("0", speed, -1), "0");
  assert.equal(stepped("2.5", { ...speed, step: "any" }, -1), "1.5");
});
