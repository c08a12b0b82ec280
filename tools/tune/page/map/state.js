// The area that is open, and what the user has chosen in it.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{ map: number } | { row: number }} ObjectKey
 * @typedef {{ name: string, firstGid: number, tileSize: Point, columns: number, count: number, url: string }} Tileset
 * @typedef {{ url: string, edges: number[] }} Icon Its edges are measured from the actor.
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {"tiles" | "image" | "objects" | "group" | "unreadable"} kind
 * @property {number} depth How many groups it is in.
 * @property {boolean} isVisible
 * @property {boolean} isDrawn
 * @property {Point} offset
 * @property {number} opacity
 * @property {number[] | null} tiles
 * @property {string | null} url
 *
 * @typedef {{ size: Point, tileSize: Point, background: string | null, tilesets: Tileset[], layers: Layer[] }} Drawing
 *
 * @typedef {object} MapObject Its position and its size are in cells.
 * @property {ObjectKey | null} key Nothing if its file is read-only.
 * @property {string} kind
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Record<string, string>} properties
 *
 * @typedef {object} AreaAnswer
 * @property {string} name
 * @property {string} path
 * @property {string | null} readOnly Why its tiles and layers cannot be changed.
 * @property {boolean} takesCollision
 * @property {string} view
 * @property {string | null} camera
 * @property {string | null} song
 * @property {boolean} hasFineGrid
 * @property {[from: string, to: string][]} colours
 * @property {{ names: string[], squares: number[] } | null} collision
 * @property {{ name: string, used: number, room: number }[]} counts
 * @property {string | null} problem
 * @property {MapObject[]} objects
 * @property {Record<string, { script: string, event: string, icon: Icon | null }>} kinds
 * @property {Drawing} drawing
 *
 * @typedef {object} Loaded
 * @property {Point} cells Its width and height.
 * @property {string[]} squares The collision of each 8×8 square.
 * @property {Map<string, HTMLImageElement>} images By their URLs.
 *
 * @typedef {AreaAnswer & Loaded & import("../server.js").Shown} Area
 * @typedef {"tiles" | "collision" | "objects" | "area"} Mode
 * @typedef {"pencil" | "rectangle" | "fill" | "eraser" | "eyedropper" | "select"} Brush
 * @typedef {Brush | "move" | "place" | "pan" | "start"} Tool
 * @typedef {{ move?: (to: Point) => void, end?: () => void, cancel?: () => void }} Gesture Points are in the map's pixels.
 */

import { loadImage } from "../dom.js";
import { edit } from "../server.js";

export const CELL = 16;
export const SQUARE = 8;

export const state = {
  /** @type {import("../project.js").Contents | undefined} */
  contents: undefined,
  /** @type {Area | undefined} */
  area: undefined,
  /** @type {string | undefined} The area to show. */
  name: undefined,
  /** @type {Mode} */
  mode: "tiles",
  /** @type {Tool} */
  tool: "pencil",
  layer: 0,
  tileset: 0,
  /** @type {Record<"tiles" | "collision", import("./stamps.js").Stamp>} */
  stamps: { tiles: { width: 1, height: 1, values: [1] }, collision: { width: 1, height: 1, values: ["solid"] } },
  paintsSquares: false,
  /** @type {import("./stamps.js").Rectangle | undefined} */
  selection: undefined,
  /** @type {MapObject | undefined} */
  object: undefined,
  /** The kind that is placed next. */
  kind: "door",
  /** @type {{ from: Area, door: MapObject } | undefined} */
  link: undefined,
  /** @type {Gesture | undefined} */
  gesture: undefined,
};

/** The tab listens for `chosen`, after a change of `state`, and for `edited`, after one of the files. */
export const events = new EventTarget();

/** @param {Partial<typeof state>} choices */
export function choose(choices) {
  Object.assign(state, choices);
  events.dispatchEvent(new Event("chosen"));
}

export const reload = () => events.dispatchEvent(new Event("edited"));

/**
 * Makes one edit to an area, and shows the outcome.
 * @param {Area} area
 * @param {string} what
 * @param {object} details
 * @param {Parameters<typeof edit>[2]} [options]
 */
export async function editArea(area, what, details, options) {
  const isAccepted = await edit(area, { [what]: { area: area.name, ...details } }, options);
  reload();
  return isAccepted;
}

/**
 * @param {AreaAnswer & import("../server.js").Shown} answer
 * @returns {Promise<Area>}
 */
export async function loadArea(answer) {
  const { size, tileSize, tilesets, layers } = answer.drawing;
  const icons = Object.values(answer.kinds).map((kind) => kind.icon);
  const urls = [...tilesets, ...layers, ...icons].flatMap((owner) => owner?.url ?? []);
  const images = await Promise.all(urls.map((url) => state.area?.images.get(url) ?? loadImage(url)));
  /** @type {Point} */
  const cells = [Math.ceil((size[0] * tileSize[0]) / CELL), Math.ceil((size[1] * tileSize[1]) / CELL)];
  const { names, squares } = answer.collision ?? { names: ["empty"], squares: Array(4 * cells[0] * cells[1]).fill(0) };
  return { ...answer, cells, squares: squares.map((kind) => names[kind]), images: new Map(urls.map((url, at) => [url, images[at]])) };
}
