import assert from "node:assert/strict";
import test from "node:test";

import { BUTTON, Buttons, directions, padButtons } from "../page/buttons.js";
import { Pace } from "../page/pace.js";
import { fitsCartridge, isRom, SaveStore } from "../page/saves.js";
import { crispSize } from "../page/screen.js";

const FRAME_MS = 70224 / 4194.304;

/** The frames run at each refresh of a minute, with times rounded as some browsers do. @param {number} hertz */
function minuteAt(hertz) {
  const pace = new Pace();
  return Array.from({ length: 60 * hertz + 1 }, (_, n) => pace.advance(Math.round((n * 1000) / hertz), () => FRAME_MS));
}

test("a minute has the console's 3,584 frames on any display", () => {
  for (const hertz of [30, 50, 60, 75, 120, 144, 240]) {
    const frames = minuteAt(hertz).reduce((sum, count) => sum + count);
    assert.ok(Math.abs(frames - 3584) <= 1, `${frames} at ${hertz} Hz`);
  }
});

test("at 60 Hz no frame goes unseen", () => assert.equal(Math.max(...minuteAt(60)), 1));

test("the game does not rush after a stall or a pause", () => {
  const pace = new Pace();
  pace.advance(0, () => FRAME_MS);
  assert.equal(pace.advance(5000, () => FRAME_MS), 4);
  pace.pause();
  assert.ok(pace.advance(9000, () => FRAME_MS) <= 1);
});

test("a short tap lasts one frame, two keys can hold one button, and opposites cancel", () => {
  const buttons = new Buttons();
  buttons.set("x", BUTTON.a);
  buttons.set("x", 0);
  assert.deepEqual([buttons.take(), buttons.take()], [BUTTON.a, 0]);
  buttons.set("arrow", BUTTON.left);
  buttons.set("pad", BUTTON.left | BUTTON.up);
  buttons.take();
  buttons.set("pad", 0);
  assert.equal(buttons.take(), BUTTON.left);
  buttons.set("pad", BUTTON.right | BUTTON.b);
  assert.equal(buttons.take(), BUTTON.b);
});

test("a stick has a dead zone and eight directions", () => {
  const at = (x, y) => directions(x, y, 0.5);
  assert.deepEqual([at(0.2, 0.3), at(1, 0.4), at(-0.7, -0.7)], [0, BUTTON.right, BUTTON.left | BUTTON.up]);
  const buttons = Array.from({ length: 17 }, (_, number) => ({ pressed: [0, 9, 16].includes(number) }));
  assert.equal(padButtons({ axes: [0, 1], buttons }), BUTTON.a | BUTTON.start | BUTTON.down);
});

test("the screen covers a whole number of the display's pixels", () => {
  assert.deepEqual(crispSize(700, 575, 1), [480, 432]);
  assert.deepEqual(crispSize(640, 576, 1), [640, 576]);
  assert.equal(crispSize(412, 600, 2.625)[0] * 2.625, 960);
  assert.deepEqual(crispSize(0, 0, 1), [160, 144]);
});

test("a save may have a clock or padding, and may not be short", () => {
  const fits = [8192, 8240, 32768, 0, 4096, 9000, 262144].map((size) => fitsCartridge(size, 8192));
  assert.deepEqual(fits, [true, true, true, false, false, false, false]);
});

test("a ROM is no save, though its size may suit one", () => {
  const file = new Uint8Array(32768);
  assert.equal(isRom(file), false);
  file.set([0xce, 0xed, 0x66, 0x66], 0x104);
  assert.equal(isRom(file), true);
});

test("each game has its own save, and a refusal is reported", () => {
  const [items, reports] = [new Map(), []];
  const storage = { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
  const open = (id, reach = () => storage) => new SaveStore(id, reach, (works) => reports.push(works));
  open("one").write(Uint8Array.of(0, 200));
  assert.deepEqual([open("one").read(), open("two").read()], [Uint8Array.of(0, 200), undefined]);
  assert.deepEqual([...items], [["cartwright-save-1:one", "AMg="]]);
  const refused = open("one", () => assert.fail("refused"));
  refused.write(Uint8Array.of(1));
  assert.equal(refused.read(), undefined);
  assert.deepEqual(reports, [true, false, false]);
});
