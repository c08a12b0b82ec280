// The area's art and its collision, each kept as a picture in which a stroke repaints only what it touches.

import { contextOf, make } from "../dom.js";
import { drawCollision } from "./collision-kinds.js";
import { FLIP, TILE_NUMBER, inside } from "./stamps.js";
import { CELL, SQUARE } from "./state.js";

/** @typedef {import("./state.js").Area} Area */
/** @typedef {import("./state.js").Point} Point */

export const art = make("canvas");
export const collision = make("canvas");

/**
 * A tile stands on the bottom left corner of its place in the grid.
 * @param {CanvasRenderingContext2D} context
 * @param {Area} area
 * @param {number} gid
 * @param {Point} place
 */
export function drawTile(context, { drawing, images }, gid, [column, row]) {
  const number = gid & TILE_NUMBER;
  const tileset = drawing.tilesets.find(({ firstGid, count }) => number >= firstGid && number < firstGid + count);
  const image = tileset && images.get(tileset.url);
  if (!image) return;
  const [id, [width, height]] = [number - tileset.firstGid, tileset.tileSize];
  const [left, top] = [column * drawing.tileSize[0], (row + 1) * drawing.tileSize[1] - height];
  const [x, y] = [(id % tileset.columns) * width, Math.floor(id / tileset.columns) * height];
  if (gid === number) return context.drawImage(image, x, y, width, height, left, top, width, height);
  context.save();
  context.translate(left + width / 2, top + height / 2);
  context.scale(gid & FLIP.x ? -1 : 1, gid & FLIP.y ? -1 : 1);
  if (gid & FLIP.diagonal) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(image, x, y, width, height, -width / 2, -height / 2, width, height);
  context.restore();
}

/**
 * @param {Area} area
 * @param {import("./stamps.js").Rectangle} tiles
 */
export function repaintArt(area, tiles) {
  const { size, tileSize: [across, down], background, layers } = area.drawing;
  const context = contextOf(art);
  context.save();
  context.beginPath();
  context.rect(tiles.x * across, tiles.y * down, tiles.width * across, tiles.height * down);
  context.clip();
  context.clearRect(0, 0, art.width, art.height);
  if (background) Object.assign(context, { fillStyle: background }).fill();
  for (const layer of layers.filter((layer) => layer.isDrawn)) {
    context.globalAlpha = layer.opacity;
    context.setTransform(1, 0, 0, 1, ...layer.offset);
    const image = layer.url && area.images.get(layer.url);
    if (image) context.drawImage(image, 0, 0);
    for (const [x, y] of layer.tiles ? inside(tiles) : []) drawTile(context, area, layer.tiles?.[y * size[0] + x] ?? 0, [x, y]);
  }
  context.restore();
}

/**
 * @param {Area} area
 * @param {Point} cell
 * @returns {number[]} Where `area.squares` has its four quarters.
 */
export const quartersOf = ({ cells }, [x, y]) => [0, 1, 2, 3].map((quarter) => (2 * y + (quarter >> 1)) * 2 * cells[0] + 2 * x + (quarter & 1));

/**
 * @param {Area} area
 * @param {Point} cell
 */
export function repaintCollision(area, cell) {
  const [context, left, top] = [contextOf(collision), cell[0] * CELL, cell[1] * CELL];
  const kinds = quartersOf(area, cell).map((at) => area.squares[at]);
  context.clearRect(left, top, CELL, CELL);
  if (kinds.every((kind) => kind === kinds[0])) return drawCollision(context, kinds[0], left, top, CELL);
  for (const [quarter, kind] of kinds.entries()) drawCollision(context, kind, left + (quarter & 1) * SQUARE, top + (quarter >> 1) * SQUARE, SQUARE);
}

/**
 * @param {Area} area
 * @param {Area | undefined} old What the pictures show now. After a stroke they are right already.
 */
export function repaint(area, old) {
  const [[width, height], { size }] = [area.cells, area.drawing];
  const isResized = String(old?.cells) !== String(area.cells);
  for (const picture of isResized ? [art, collision] : []) Object.assign(picture, { width: width * CELL, height: height * CELL });
  const isRegular = area.drawing.layers.every(({ offset }) => !offset[0] && !offset[1]) &&
    area.drawing.tilesets.every(({ tileSize }) => String(tileSize) === String(area.drawing.tileSize));
  if (!isRegular || JSON.stringify(old?.drawing) !== JSON.stringify(area.drawing)) {
    contextOf(art).reset();
    repaintArt(area, { x: 0, y: 0, width: size[0], height: size[1] });
  }
  for (const cell of inside({ x: 0, y: 0, width, height })) {
    if (isResized || quartersOf(area, cell).some((at) => area.squares[at] !== old?.squares[at])) repaintCollision(area, cell);
  }
}
