import assert from "node:assert/strict";
import { test } from "node:test";

import { RepeatingButton } from "../page/hold.js";

/**
 * When a button that is held for so many milliseconds acts, on a clock that only sleeping moves.
 * @param {number} held
 */
async function stepTimes(held) {
  let time = 0;
  /** @param {number} milliseconds */
  const sleep = async (milliseconds) => {
    time += milliseconds;
    // A key that is held goes down again and again.
    if (time < held) button.press();
    else button.release();
  };
  const button = new RepeatingButton({ now: () => time, sleep });
  button.press();
  if (!held) button.release();
  const times = [];
  while (await button.nextStep()) times.push(time);
  return times;
}

test("a click acts once, however quick or slow", async () => {
  for (const held of [0, 100, 300]) assert.deepEqual(await stepTimes(held), [0]);
});

test("a held button repeats after a pause", async () => {
  assert.deepEqual(await stepTimes(600), [0, 400, 470, 540]);
});
