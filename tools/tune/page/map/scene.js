// Draws the map in its viewport, with the grid, the objects, the running game's camera and the cursor.

import { colour, contextOf } from "../dom.js";
import { latest, nameKey } from "../project.js";
import { drawCollision } from "./collision-kinds.js";
import { cellAt, describe, isPlace, isTrigger } from "./objects.js";
import { art, collision, drawTile } from "./pictures.js";
import { inside } from "./stamps.js";
import { CELL, state } from "./state.js";
import { placeAt, surfaceOf } from "./surfaces.js";

/** @typedef {import("./state.js").Area} Area */
/** @typedef {import("./state.js").Point} Point */

/** @type {Point} In pixels. */
const SCREEN = [160, 128];
const SMALLEST_GRID = 12;

/**
 * @param {Area} area
 * @returns {import("../project.js").Scene | undefined} If the game is in this area.
 */
export function sceneIn(area) {
  const scene = latest.status?.game?.scene;
  return latest.project?.areas.some(({ name, id }) => name === area.name && id === scene?.camera.area) ? scene : undefined;
}

/** @param {Area} area */
export function paintedSurface(area) {
  const surface = (state.mode === "tiles" || state.mode === "collision") && surfaceOf(area);
  return typeof surface === "object" ? surface : undefined;
}

/**
 * @param {import("./viewport.js").Viewport} viewport
 * @param {Area} area
 */
export function drawScene(viewport, area) {
  const { canvas, zoom, corner, cursor } = viewport;
  const [context, surface] = [contextOf(canvas), paintedSurface(area)];
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.transform(zoom, 0, 0, zoom, ...corner);
  Object.assign(context, { imageSmoothingEnabled: zoom < 1, fillStyle: "#55566b", lineWidth: 1 / zoom });
  context.fillRect(0, 0, art.width, art.height);
  context.drawImage(art, 0, 0);
  if (state.mode === "collision") Object.assign(context, { globalAlpha: 0.55 }).drawImage(collision, 0, 0);
  context.globalAlpha = 1;
  const step = surface?.step ?? [CELL, CELL];
  if (step[0] * zoom >= SMALLEST_GRID) drawGrid(context, step, "#0002");
  drawGrid(context, SCREEN, "#000a");

  const selectedLast = area.objects.toSorted((one, other) => Number(one === state.object) - Number(other === state.object));
  for (const object of selectedLast) drawObject(context, area, object, zoom);
  context.lineWidth = 2 / zoom;
  const scene = sceneIn(area);
  if (scene) {
    outline(context, "white", scene.camera.x, scene.camera.y, ...SCREEN);
    context.beginPath();
    for (const hero of scene.actors.filter(({ slot }) => slot === 0)) context.arc(hero.x, hero.y, Math.max(3, 4 / zoom), 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colour("new") }).fill();
    context.stroke();
  }
  if (surface && state.selection) {
    const { x, y, width, height } = state.selection;
    context.setLineDash([6 / zoom, 4 / zoom]);
    outline(context, "white", surface.offset[0] + x * step[0], surface.offset[1] + y * step[1], width * step[0], height * step[1]);
    context.setLineDash([]);
  }
  if (!cursor || !viewport.isOnMap(cursor) || state.tool === "pan") return;
  const [x, y] = cellAt(area, cursor);
  if (surface && state.tool !== "start" && !state.link) drawBrush(context, area, surface, cursor);
  else outline(context, colour("accent"), x * CELL, y * CELL, CELL, CELL);
}

/**
 * With a dark edge, so that it shows on any art.
 * @param {CanvasRenderingContext2D} context
 * @param {string} strokeStyle
 * @param {[number, number, number, number]} rectangle
 */
function outline(context, strokeStyle, ...rectangle) {
  const { lineWidth } = context;
  Object.assign(context, { strokeStyle: "#000a", lineWidth: 2 * lineWidth }).strokeRect(...rectangle);
  Object.assign(context, { strokeStyle, lineWidth }).strokeRect(...rectangle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} step
 * @param {string} strokeStyle
 */
function drawGrid(context, [across, down], strokeStyle) {
  const lines = [];
  for (let x = across; x < art.width; x += across) lines.push(`M${x} 0V${art.height}`);
  for (let y = down; y < art.height; y += down) lines.push(`M0 ${y}H${art.width}`);
  Object.assign(context, { strokeStyle }).stroke(new Path2D(lines.join("")));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Area} area
 * @param {import("./stamps.js").Stamp} stamp
 * @param {Point} corner
 * @param {number} side Of a square of collision.
 */
export function drawStamp(context, area, { width, height, values }, [x, y], side) {
  for (const [index, at] of inside({ x, y, width, height }).entries()) {
    const value = values[index];
    if (typeof value === "number") drawTile(context, area, value, at);
    else drawCollision(context, value.split(" ")[0], at[0] * side, at[1] * side, side);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Area} area
 * @param {import("./surfaces.js").Surface} surface
 * @param {Point} cursor
 */
function drawBrush(context, area, surface, cursor) {
  const [[x, y], [across, down], stamp] = [placeAt(surface, cursor), surface.step, state.stamps[surface.mode]];
  const showsStamp = !state.gesture && ["pencil", "rectangle", "fill"].includes(state.tool);
  context.translate(...surface.offset);
  if (showsStamp) drawStamp(Object.assign(context, { globalAlpha: 0.7 }), area, stamp, [x, y], across);
  const { width, height } = showsStamp ? stamp : { width: 1, height: 1 };
  outline(Object.assign(context, { globalAlpha: 1 }), colour("accent"), x * across, y * down, width * across, height * down);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Area} area
 * @param {import("./state.js").MapObject} object
 * @param {number} zoom
 */
function drawObject(context, area, object, zoom) {
  const [left, top, width, height] = [object.x, object.y, object.width, object.height].map((cells) => cells * CELL);
  const icon = area.kinds[nameKey(object.kind)]?.icon;
  const [image, isEdited] = [icon && area.images.get(icon.url), state.mode === "objects"];
  const tint = colour(isPlace(object) ? "new" : isTrigger(object) ? "good" : "old");
  context.save();
  context.globalAlpha = state.mode === "tiles" || state.mode === "collision" ? 0.6 : 1;
  Object.assign(context, { font: "bold 8px system-ui", textAlign: "center", textBaseline: "middle" });
  if (icon && image) {
    context.drawImage(image, left + CELL / 2 + icon.edges[0], top + CELL / 2 + icon.edges[1]);
  } else {
    Object.assign(context, { fillStyle: "#000a" }).fillRect(left + 3, top + 3, 10, 10);
    Object.assign(context, { fillStyle: tint }).fillText((object.kind[0] ?? "?").toUpperCase(), left + 8, top + 8.5);
  }
  if (isEdited || isTrigger(object)) Object.assign(context, { strokeStyle: tint }).strokeRect(left + 0.5, top + 0.5, width - 1, height - 1);
  if (isEdited && object === state.object) {
    outline(Object.assign(context, { lineWidth: 3 / zoom }), colour("accent"), left - 1, top - 1, width + 2, height + 2);
    Object.assign(context, { font: `600 ${12 / zoom}px system-ui`, strokeStyle: "black", lineWidth: 3 / zoom, lineJoin: "round", fillStyle: "white" });
    for (const paint of /** @type {const} */ (["strokeText", "fillText"])) context[paint](describe(object), left + width / 2, top - 10 / zoom);
  }
  context.restore();
}
