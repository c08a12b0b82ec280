import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { BUTTON } from "../page/buttons.js";
import { EXPORTS, expected, hosted, newPage, play, sandboxed, screenshot } from "./browser.js";

const held = (page) => page.evaluate("player.buttons.held()");
const cartridge = async (page) => Buffer.from(await page.evaluate("[...player.emulator.memory('cartridge')]"));

/** Counts in `count` the frames that the page runs, and gathers in `seen` the buttons that they get. */
const watchFrames = (page) =>
  page.evaluate(() => {
    const { emulator } = window.player;
    const run = emulator.runFrame.bind(emulator);
    Object.assign(window, { count: 0, seen: 0 });
    emulator.runFrame = (buttons) => {
      window.count++;
      window.seen |= buttons;
      return run(buttons);
    };
  });

/** Plays each frame's buttons from power-on, as fast as it can. */
const replay = (page, frames) =>
  page.evaluate(async (frames) => {
    const { player } = window;
    player.setPlaying(false);
    await player.restartWith(new Uint8Array());
    const [{ emulator }, began] = [player, performance.now()];
    const played = frames.reduce((time, buttons) => time + emulator.runFrame(buttons), 0);
    const speed = played / (performance.now() - began);
    const rgba = emulator.screen();
    const pixel = (_, at) => (rgba[4 * at] >> 3) | ((rgba[4 * at + 1] >> 3) << 5) | ((rgba[4 * at + 2] >> 3) << 10);
    const memories = ["wram", "hram", "oam", "vram", "cartridge"].map((name) => [name, [...emulator.memory(name)]]);
    return { ...Object.fromEntries(memories), screen: Array.from({ length: 160 * 144 }, pixel), speed };
  }, frames);

for (const name of ["tallow", "large", "mono"]) {
  test(`${name} plays from disk to the same memory and picture as in SameBoy`, async (t) => {
    const [page, { frames, ...wanted }] = [await newPage(t), expected(name)];
    await play(page, pathToFileURL(join(EXPORTS, name, "index.html")).href);
    const got = await replay(page, frames);
    t.diagnostic(`${frames.length} frames at ${got.speed.toFixed(1)} times the console's speed`);
    for (const part of ["wram", "hram", "oam", "vram", "cartridge", "screen"]) {
      assert.equal(wanted[part].findIndex((value, at) => value !== got[part][at]), -1, `where ${part} differs`);
    }
    await page.evaluate("player.setPlaying(true)");
    await watchFrames(page);
    await page.waitForFunction("count > 2");
    await screenshot(page, name);
  });
}

test("a save survives a reload and a new version, and no other game gets it", async (t) => {
  const page = await newPage(t);
  await play(page, hosted("first"));
  const blank = await cartridge(page);
  // Start opens the template's menu, whose second choice saves.
  await watchFrames(page);
  await page.waitForFunction("count > 150");
  await page.keyboard.press("Enter", { delay: 100 });
  await page.waitForFunction("count > 240");
  await page.keyboard.press("ArrowDown", { delay: 100 });
  await page.keyboard.press("x", { delay: 100 });
  await page.waitForFunction("localStorage.length === 1 && count > 300");
  await page.click("#open-menu");
  const saved = await cartridge(page);
  assert.notDeepEqual(saved, blank);
  for (const [name, wanted] of [["first", saved], ["second", saved], ["mono", blank]]) {
    await play(page, hosted(name));
    assert.ok((await cartridge(page)).equals(wanted), name);
  }
});

test("a .sav is loaded, downloaded and undone, and a wrong file is refused", async (t) => {
  const page = await newPage(t);
  await play(page, hosted("first"));
  await page.click("#open-menu");
  assert.equal(await page.textContent("h2"), 'Meadow <b>& "co"');
  const [before, save] = [await cartridge(page), Buffer.alloc(8192, "save")];
  const load = async (buffer, answer) => {
    await page.setInputFiles("#save-file", { name: "a.sav", mimeType: "application/octet-stream", buffer });
    await page.getByText(answer).waitFor();
  };
  await load(Buffer.alloc(100), "Nothing was loaded");
  await load(Buffer.concat([save, Buffer.alloc(48)]), "Loaded a.sav");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "meadow-b-co.sav");
  assert.ok(readFileSync(await download.path()).equals(save));
  await screenshot(page, "menu");
  await page.click("#undo");
  await page.getByText("earlier save is back").waitFor();
  assert.ok((await cartridge(page)).equals(before));
  await page.click("#close-menu");
  await page.waitForFunction("player.isPlaying");
  await page.keyboard.down("Enter");
  assert.equal(await held(page), BUTTON.start);
});

test("in a sandboxed frame it plays on, and says that it cannot store a save", async (t) => {
  const page = await newPage(t);
  await page.goto(sandboxed);
  const frame = page.frames()[1];
  await frame.waitForFunction("globalThis.player?.isPlaying");
  assert.match(await frame.innerText("#notice"), /will not store your save/);
  await watchFrames(frame);
  await frame.click("canvas");
  await page.keyboard.press("x");
  await frame.waitForFunction(`count > 90 && seen === ${BUTTON.a} && player.sound`);
  await screenshot(page, "sandbox");
});

test("it takes a gamepad, fills the screen, and pauses while hidden", async (t) => {
  const page = await newPage(t);
  await play(page, hosted("tallow"));
  await watchFrames(page);
  await page.evaluate("navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [{ pressed: true }] }]; 0");
  await page.waitForFunction(`seen === ${BUTTON.left | BUTTON.a}`);
  await page.click("#full-screen");
  await page.waitForFunction("document.fullscreenElement");
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return window.count;
    }, value);
  const count = await setHidden(true);
  await page.waitForTimeout(300);
  assert.equal(await setHidden(false), count);
  await page.waitForFunction(`count > ${count}`);
});

for (const [width, height, deviceScaleFactor] of [[390, 664, 3], [844, 340, 3], [320, 568, 2], [568, 320, 2], [412, 839, 2.625]]) {
  test(`touch works at ${width} by ${height}`, async (t) => {
    const page = await newPage(t, { viewport: { width, height }, deviceScaleFactor, hasTouch: true, isMobile: true });
    await play(page, hosted("tallow"));
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const screen = await page.locator("canvas").boundingBox();
    const scale = (screen.width * deviceScaleFactor) / 160;
    assert.ok(Math.abs(scale - Math.round(scale)) < 0.01 && screen.width >= 240, `the scale is ${scale}`);
    const middles = {};
    for (const [name, bit] of Object.entries(BUTTON)) {
      const box = await page.locator(`[data-button=${name}]`).boundingBox();
      const isApart = (start, size) => box[start] + box[size] <= screen[start] || box[start] >= screen[start] + screen[size];
      assert.ok(isApart("x", "width") || isApart("y", "height"), `${name} covers the screen`);
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height && box.height >= 36, name);
      middles[name] = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      await touch("touchStart", [middles[name]]);
      assert.equal(await held(page), bit, name);
      await touch("touchEnd", []);
      assert.equal(await held(page), 0);
    }
    await watchFrames(page);
    const thumbs = (left) => [{ ...left, id: 0 }, { ...middles.a, id: 1 }];
    await touch("touchStart", thumbs(middles.left));
    await touch("touchMove", thumbs({ x: middles.right.x, y: middles.up.y }));
    await page.waitForFunction(`player.buttons.held() === ${BUTTON.right | BUTTON.up | BUTTON.a} && count > 120`);
    await screenshot(page, `phone-${width}`);
    await touch("touchEnd", []);
    await page.tap("#open-menu");
    assert.equal(await page.evaluate("player.isPlaying"), false);
  });
}

test("a tone has no click where frames join, in a stall, or at muting", async (t) => {
  const page = await newPage(t);
  await play(page, hosted("mono"));
  await page.keyboard.press("x");
  await page.waitForFunction("player.sound");
  const { steepest, peaks } = await page.evaluate(async () => {
    const [RATE, FRAME] = [48000, 804];
    const context = new OfflineAudioContext(2, 4 * RATE, RATE);
    const sound = new window.player.sound.constructor(context);
    const tone = (frame) => Int16Array.from({ length: 2 * FRAME }, (_, at) => 16384 * Math.sin((frame * FRAME + (at >> 1)) / 50));
    // Frames 60 to 89 are lost, and so are four more, which leaves the queue nearly dry.
    for (let frame = 0; frame < 230; frame++) {
      context.suspend((frame * FRAME) / RATE).then(() => {
        if ((frame < 60 || frame >= 90) && (frame < 120 || frame > 123)) sound.play(tone(frame));
        if (frame === 180) sound.setMuted(true);
        context.resume();
      });
    }
    const wave = (await context.startRendering()).getChannelData(0);
    const peakAt = (frame) => Number(Math.max(...wave.subarray(frame * FRAME, (frame + 1) * FRAME)).toFixed(2));
    const steepest = wave.reduce((most, value, at) => Math.max(most, Math.abs(value - (wave[at - 1] ?? 0))), 0);
    return { steepest, peaks: [30, 80, 110, 160, 220].map(peakAt) };
  });
  assert.deepEqual(peaks, [0.5, 0, 0.5, 0.5, 0]);
  // The tone itself moves by up to 0.01 from one sample to the next.
  assert.ok(steepest < 0.012, `a step of ${steepest}`);
});
