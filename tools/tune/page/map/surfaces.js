// What the brushes paint on: a layer's tiles, or the collision.

import { edit } from "../server.js";
import { quartersOf, repaintArt, repaintCollision } from "./pictures.js";
import { CELL, SQUARE, editArea, reload, state } from "./state.js";

/**
 * @typedef {import("./stamps.js").Point} Point
 * @typedef {import("./stamps.js").Value} Value
 * @typedef {import("./state.js").Area} Area
 *
 * @typedef {object} Paintable
 * @property {"tiles" | "collision"} mode
 * @property {Point} step The pixels from one place to the next.
 * @property {Point} offset
 * @property {Value} blank What the eraser leaves.
 * @property {(at: Point, value: Value) => void} set Shows it at once.
 * @property {(changed: Point[]) => void} save
 *
 * @typedef {Paintable & import("./stamps.js").Grid} Surface
 */

/**
 * @param {Area} area
 * @returns {Surface | string} Or why nothing can be painted.
 */
export function surfaceOf(area) {
  if (state.mode === "collision") return area.takesCollision ? collisionSurface(area) : `Read-only here: ${area.readOnly}.`;
  const layer = area.drawing.layers[state.layer];
  if (area.readOnly) return `Read-only here: ${area.readOnly}.`;
  if (!layer?.tiles) return "Choose a tile layer to paint on, or add one.";
  return layer.isVisible ? tileSurface(area, state.layer, layer.tiles) : "This layer is hidden. Show it to paint on it.";
}

/**
 * @param {Area} area
 * @param {number} layer
 * @param {number[]} tiles
 * @returns {Surface}
 */
function tileSurface(area, layer, tiles) {
  const { size: [width, height], tileSize: step, layers } = area.drawing;
  /** @param {Point} at */
  const get = ([x, y]) => tiles[y * width + x];
  return {
    mode: "tiles", width, height, step, offset: layers[layer].offset, blank: 0, get,
    set([x, y], value) {
      tiles[y * width + x] = Number(value);
      repaintArt(area, { x, y, width: 1, height: 1 });
    },
    async save(changed) {
      // The build that follows brings the new counts. Reading them sooner would only slow it down.
      if (!(await edit(area, { tiles: { area: area.name, layer, tiles: changed.map((at) => [...at, get(at)]) } }))) reload();
    },
  };
}

/**
 * @param {Area} area
 * @returns {Surface}
 */
function collisionSurface(area) {
  const [side, squaresAcross] = [state.paintsSquares ? SQUARE : CELL, 2 * area.cells[0]];
  /** @param {Point} at */
  const squaresAt = (at) => (side === CELL ? quartersOf(area, at) : [at[1] * squaresAcross + at[0]]);
  return {
    mode: "collision", width: (area.cells[0] * CELL) / side, height: (area.cells[1] * CELL) / side, step: [side, side], offset: [0, 0], blank: "",
    get(at) {
      const kinds = squaresAt(at).map((square) => area.squares[square]);
      return kinds.every((kind) => kind === kinds[0]) ? kinds[0] : kinds.join(" ");
    },
    set(at, value) {
      const kinds = String(value).split(" ");
      for (const [quarter, square] of squaresAt(at).entries()) area.squares[square] = kinds[quarter] ?? kinds[0];
      repaintCollision(area, [Math.floor((at[0] * side) / CELL), Math.floor((at[1] * side) / CELL)]);
    },
    async save(changed) {
      const squares = changed.flatMap(squaresAt).map((at) => [at % squaresAcross, Math.floor(at / squaresAcross), area.squares[at] || null]);
      // Only the server knows what the eraser has laid bare.
      if (squares.some(([, , kind]) => !kind)) await editArea(area, "collision", { squares });
      else if (!(await edit(area, { collision: { area: area.name, squares } }))) reload();
    },
  };
}

/**
 * The nearest place to a pixel of the map.
 * @param {Surface} surface
 * @param {Point} pixel
 * @returns {Point}
 */
export function placeAt({ width, height, step, offset }, pixel) {
  const along = (/** @type {0 | 1} */ axis, /** @type {number} */ count) =>
    Math.max(0, Math.min(count - 1, Math.floor((pixel[axis] - offset[axis]) / step[axis])));
  return [along(0, width), along(1, height)];
}
