// A headless Chromium, and a static host for the exports that tools/cli/tests/project/web_player.rs has made.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const EXPORTS = process.env.EXPORTS;

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "these tests need `chromium` on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

const SANDBOX = '<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="first/index.html" width="640" height="648"></iframe>';
const server = createServer(({ url }, response) => {
  const name = url.match(/^\/(\w+)\/index\.html$/)?.[1];
  response.setHeader("Content-Type", "text/html");
  response.end(name ? readFileSync(join(EXPORTS, name, "index.html")) : SANDBOX);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => browser.close().then(() => server.close()));

/** @param {string} name */
export const hosted = (name) => `http://127.0.0.1:${server.address().port}/${name}/index.html`;
export const sandboxed = `http://127.0.0.1:${server.address().port}/`;

/**
 * A page with storage of its own. The test fails if it throws, or asks for anything but a page.
 * @param {import("node:test").TestContext} t @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(t, options) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  return page;
}

/** @param {import("playwright-core").Page} page @param {string} url */
export async function play(page, url) {
  await page.goto(url);
  await page.waitForFunction("globalThis.player?.isPlaying");
}

/** What SameBoy made of a game's buttons. @param {string} name */
export const expected = (name) => JSON.parse(readFileSync(join(EXPORTS, `${name}.json`), "utf8"));

/** @param {import("playwright-core").Page} page @param {string} name */
export const screenshot = (page, name) => page.screenshot({ path: join(EXPORTS, `${name}.png`) });
