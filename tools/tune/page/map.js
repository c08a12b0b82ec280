// The Map tab: it loads an area, and lays out the viewport, the tools and the side panel.

import { button, dropdown, hint, make, redraw, toast } from "./dom.js";
import { iconButton } from "./icons.js";
import { latest } from "./project.js";
import { ask, read } from "./server.js";
import { areaPanel, openNewArea } from "./map/area-panel.js";
import { beginBrush } from "./map/brushes.js";
import { collisionPanel } from "./map/collision-panel.js";
import { meters } from "./map/meters.js";
import { addObject, beginMove, cellAt, describe, findAgain, finishLink, objectsAt } from "./map/objects.js";
import { objectsPanel } from "./map/objects-panel.js";
import { quartersOf, repaint } from "./map/pictures.js";
import { drawScene, paintedSurface, sceneIn } from "./map/scene.js";
import { CELL, choose, events, loadArea, state } from "./map/state.js";
import { surfaceOf } from "./map/surfaces.js";
import { tilesPanel } from "./map/tiles-panel.js";
import { clipboardButtons, handleShortcut, modeButtons, toolButtons } from "./map/toolbar.js";
import { Viewport } from "./map/viewport.js";

/** @typedef {import("./map/state.js").Area} Area */

const PANELS = { tiles: tilesPanel, collision: collisionPanel, objects: objectsPanel, area: areaPanel };

export const viewport = new Viewport({ begin, changed: drawSoon, step: () => (state.area && paintedSurface(state.area)?.step) ?? [CELL, CELL] });
const top = make("div", { className: "bar top" });
const tools = make("div", { className: "tools", role: "toolbar", ariaLabel: "Tools" });
const notice = make("div", { className: "notice" });
const modes = make("nav", { className: "tabs", ariaLabel: "What to edit" });
const side = make("div", { className: "side" });
const where = make("p", { className: "where" });
const gauges = make("div", { className: "meters" });
const root = make("div", { className: "editor map" },
  top, tools, make("div", { className: "stage" }, viewport.canvas, notice), make("aside", {}, modes, side), make("footer", {}, where, gauges));

/** Why no area is shown. */
let problem = "";
let loads = 0;
let isDrawDue = false;
let drawnScene = "";

export const needsGame = false;

/** @param {{ area: string }} target */
export function aim({ area }) {
  state.name = area;
}

/** @param {HTMLElement} panel */
export function show(panel) {
  if (root.parentElement !== panel) panel.replaceChildren(root);
  return load();
}

/** Follows the running game's camera and hero. */
export function update() {
  const scene = JSON.stringify(state.area && sceneIn(state.area));
  if (scene !== drawnScene) drawSoon();
  drawnScene = scene;
}

async function load() {
  const ticket = ++loads;
  try {
    /** @type {import("./project.js").Contents} */
    const contents = await read("contents");
    const inPlay = latest.project?.areas.find(({ id }) => id === latest.status?.game?.scene.camera.area)?.name;
    const name = [state.name, inPlay].find((name) => contents.areas.includes(name ?? "")) ?? contents.areas[0];
    if (ticket !== loads) return;
    Object.assign(state, { contents, name });
    if (!name) throw new Error(contents.problem ?? "This project has no areas yet.");
    /** @type {Area} */
    const area = await read({ area: name }, () => ticket === loads && !!state.gesture, loadArea);
    if (ticket !== loads) return;
    problem = "";
    adopt(area);
  } catch (error) {
    if (ticket !== loads) return;
    [problem, state.area] = [error instanceof Error ? error.message : String(error), undefined];
  }
  layOut();
}

/** @param {Area} area */
function adopt(area) {
  const [old, { layers, tilesets }] = [state.area, area.drawing];
  const isOther = old?.name !== area.name;
  if (isOther) {
    const stamps = { ...state.stamps, tiles: { width: 1, height: 1, values: [tilesets[0]?.firstGid ?? 0] } };
    Object.assign(state, { layer: Math.max(0, layers.findIndex(({ tiles, isDrawn }) => tiles && isDrawn)), tileset: 0, object: undefined, stamps });
  }
  state.layer = Math.min(state.layer, Math.max(0, layers.length - 1));
  state.tileset = Math.min(state.tileset, Math.max(0, tilesets.length - 1));
  Object.assign(state, { area, object: findAgain(area, state.object) });
  repaint(area, old);
  if (isOther || String(old.cells) !== String(area.cells)) {
    state.selection = undefined;
    viewport.fit([area.cells[0] * CELL, area.cells[1] * CELL]);
  }
}

function layOut() {
  const { area, contents, link } = state;
  const open = (/** @type {string} */ name) => {
    state.name = name;
    load();
  };
  redraw(top, () => [
    dropdown("area", contents?.areas ?? [], state.name ?? "", open, { ariaLabel: "Area" }),
    button("new-area", "New area…", openNewArea, { disabled: !!contents?.problem }),
    make("span", { className: "end" }),
    area && clipboardButtons(area),
    iconButton("zoom-out", "minus", "Zoom out (-)", () => viewport.zoomBy(-1)),
    iconButton("zoom-in", "plus", "Zoom in (+)", () => viewport.zoomBy(1)),
    iconButton("zoom-fit", "fit", "Show the whole area (0)", () => viewport.fit()),
  ]);
  redraw(notice, () => [
    problem && make("pre", { className: "problem" }, problem),
    link && make("p", { role: "status" }, `Choose an area, and click where the ${link.door.kind} leads.`, button("cancel-link", "Cancel", () => choose({ link: undefined }))),
  ]);
  redraw(modes, modeButtons);
  redraw(tools, () => (area ? toolButtons(area) : []));
  redraw(side, () => (area ? PANELS[state.mode](area) : [hint("No area is open.")]));
  redraw(gauges, () => (area ? meters(area) : []));
  viewport.canvas.classList.toggle("empty", !area);
  viewport.canvas.classList.toggle("pans", state.tool === "pan");
  drawSoon();
}

function drawSoon() {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    if (!state.area || !root.isConnected) return;
    drawScene(viewport, state.area);
    where.textContent = describeCursor(state.area);
  });
}

/** @param {Area} area */
function describeCursor(area) {
  const { cursor, zoom } = viewport;
  if (!cursor || !viewport.isOnMap(cursor)) return `${area.path} · ${zoom * 100}%`;
  const cell = cellAt(area, cursor);
  const kinds = new Set(quartersOf(area, cell).map((at) => area.squares[at]).filter((kind) => kind !== "empty"));
  return [`(${cell.join(", ")})`, ...kinds, ...objectsAt(area, cursor).map(describe)].join(" · ");
}

/**
 * @param {import("./map/state.js").Point} pixel
 * @param {boolean} isSecondary
 * @returns {import("./map/state.js").Gesture | undefined}
 */
function begin(pixel, isSecondary) {
  const { area, tool } = state;
  if (!area || area.name !== state.name || tool === "pan") return undefined;
  if (state.link) return { end: () => finishLink(area, pixel) };
  if (tool === "start") return { end: () => startAt(area, pixel) };
  if (tool === "move" || (tool === "place" && isSecondary)) return beginMove(area, pixel);
  if (tool === "place") return { end: () => addObject(area, cellAt(area, pixel), { kind: state.kind }) };
  const surface = surfaceOf(area);
  if (typeof surface === "string") return void toast(surface, true);
  return beginBrush(isSecondary ? "eyedropper" : tool, surface, pixel);
}

/**
 * @param {Area} area
 * @param {import("./map/state.js").Point} pixel
 */
function startAt(area, pixel) {
  if (latest.project?.areas.some(({ name }) => name === area.name)) ask("enter", { area: area.name, cell: cellAt(area, pixel) });
  else toast("This area is not in the ROM yet. Link a door to it first.", true);
}

events.addEventListener("chosen", layOut);
events.addEventListener("edited", load);
addEventListener("keydown", (event) => root.isConnected && state.area && handleShortcut(event, state.area, viewport));
