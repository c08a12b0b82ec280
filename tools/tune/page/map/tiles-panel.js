// The side panel for painting tiles: the tilesets and the layers.

import { openForm, textInput } from "../dialog.js";
import { bar, button, checkbox, dropdown, field, hint, make, section } from "../dom.js";
import { iconButton } from "../icons.js";
import { imageChoice } from "../image-choice.js";
import { useStamp } from "./brushes.js";
import { TILE_NUMBER, between, capture } from "./stamps.js";
import { choose, editArea, state } from "./state.js";

/** @typedef {import("./state.js").Area} Area */
/** @typedef {import("./state.js").Point} Point */

const PALETTE_WIDTH = 256;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {[Point, Point]} The corners of the tiles that were picked last. */
let picked = [[0, 0], [0, 0]];

/** @param {Area} area */
export function tilesPanel(area) {
  if (area.readOnly) return [make("p", { className: "warning" }, `Read-only here: ${area.readOnly}.`), hint("Collision and objects have their own panels.")];
  const { tilesets } = area.drawing;
  const names = tilesets.map(({ name }, index) => /** @type {[string, string]} */ ([String(index), name]));
  const tileset = tilesets[state.tileset];
  return [
    section(
      "Tileset",
      make("div", { className: "bar" },
        dropdown("tileset", names, String(state.tileset), (index) => choose({ tileset: Number(index) }), { ariaLabel: "Tileset", className: "grow" }),
        iconButton("add-tileset", "plus", "Add a tileset", () => addTileset(area))),
      tileset ? make("div", { className: "scroll palette" }, palette(tileset)) : hint("This map has no tileset yet."),
      hint("Drag over several tiles for a stamp."),
    ),
    section("Layers", make("ul", { className: "list" }, area.drawing.layers.map((_, index) => layerRow(area, index)).reverse()), layerButtons(area)),
  ];
}

/** @param {import("./state.js").Tileset} tileset */
function palette({ url, firstGid, columns, count, tileSize }) {
  const rows = Math.ceil(count / columns);
  const zoom = Math.max(1, Math.min(3, Math.floor(PALETTE_WIDTH / (columns * tileSize[0]))));
  const [across, down] = tileSize.map((side) => side * zoom);
  const marker = make("i");
  const image = make("img", { src: url, alt: "", width: columns * across, height: rows * down, draggable: false });
  const element = make("div", { id: "palette", tabIndex: 0, role: "application", ariaLabel: "Tiles. The arrows pick one, and with Shift several" }, image, marker);
  element.setAttribute("name", "palette");
  /** @type {import("./stamps.js").Grid} */
  const grid = { width: columns, height: rows, get: ([x, y]) => (y * columns + x < count ? firstGid + y * columns + x : 0) };
  /** @type {(x: number, y: number) => Point} */
  const clamped = (x, y) => [Math.max(0, Math.min(columns - 1, Math.floor(x))), Math.max(0, Math.min(rows - 1, Math.floor(y)))];
  /** @param {[Point, Point]} corners */
  const mark = (corners) => {
    picked = corners;
    const { x, y, width, height } = between(...corners);
    Object.assign(marker.style, { left: `${x * across}px`, top: `${y * down}px`, width: `${width * across}px`, height: `${height * down}px` });
    marker.hidden = false;
  };
  const use = () => useStamp("tiles", capture(grid, between(...picked)));

  const ids = state.stamps.tiles.values.map((gid) => (Number(gid) & TILE_NUMBER) - firstGid).sort((a, b) => a - b);
  const ends = /** @type {[Point, Point]} */ ([ids[0], ids[ids.length - 1]].map((id) => clamped(id % columns, id / columns)));
  const isBlock = String(capture(grid, between(...ends)).values.map((gid) => Number(gid) - firstGid)) === String(ids);
  mark(JSON.stringify(between(...picked)) === JSON.stringify(between(...ends)) ? picked : ends);
  marker.hidden = !isBlock;

  /** @param {PointerEvent} event */
  const tileAt = ({ clientX, clientY }) => {
    const { left, top } = image.getBoundingClientRect();
    return clamped((clientX - left) / across, (clientY - top) / down);
  };
  element.addEventListener("pointerdown", (event) => {
    // Without the focus, the arrows go on steering the game.
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    state.gesture = {};
    mark([tileAt(event), tileAt(event)]);
  });
  element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && mark([picked[0], tileAt(event)]));
  element.addEventListener("lostpointercapture", () => {
    state.gesture = undefined;
    use();
  });
  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow || event.key === "Shift") event.stopPropagation();
    if (!arrow) return;
    event.preventDefault();
    const to = clamped(picked[1][0] + arrow[0], picked[1][1] + arrow[1]);
    mark([event.shiftKey ? picked[0] : to, to]);
    marker.scrollIntoView({ block: "nearest", inline: "nearest" });
    use();
  });
  return element;
}

/** @param {Area} area */
async function addTileset(area) {
  const image = await imageChoice("Image", /\.(png|tsx|tsj)$/i);
  const note = hint(`It is cut into tiles of ${area.drawing.tileSize.join("×")} pixels.`);
  openForm("Add a tileset", "Add", [image.fields, note], async (_, refused) => {
    const isAdded = await editArea(area, "add_tileset", { image: await image.value() }, { refused });
    if (isAdded) state.tileset = area.drawing.tilesets.length;
    return isAdded;
  });
}

/**
 * @param {Area} area
 * @param {number} layer
 */
function layerRow(area, layer) {
  const { name, kind, depth, isVisible } = area.drawing.layers[layer];
  const show = (/** @type {boolean} */ on) => editArea(area, "layer", { change: { show: { layer, on } } });
  const label = [name || "(no name)", kind !== "tiles" && make("small", {}, kind)];
  const row = make("li", {},
    checkbox(`show-layer-${layer}`, isVisible, show, { ariaLabel: `Show ${name}`, title: "A hidden layer is not drawn in the game either" }),
    button(`layer-${layer}`, label, () => choose({ layer, selection: undefined }), { ariaPressed: String(layer === state.layer) }));
  row.style.paddingLeft = `${depth * 14}px`;
  return row;
}

/** @param {Area} area */
function layerButtons(area) {
  const [{ layer }, { layers }] = [state, area.drawing];
  const chosen = layers[layer];
  /** @type {(change: object, next: number, refused?: (reason: string) => void) => Promise<boolean>} */
  const change = async (change, next, refused) => {
    const isAccepted = await editArea(area, "layer", { change }, { renumbers: true, refused });
    if (isAccepted) state.layer = next;
    return isAccepted;
  };
  /** @param {number} index The first layer after one, and after all that it holds. */
  const endOf = (index) => {
    const end = layers.findIndex(({ depth }, other) => other > index && depth <= layers[index].depth);
    return end < 0 ? layers.length : end;
  };
  const above = chosen && layers[endOf(layer)]?.depth === chosen.depth ? endOf(layer) : -1;
  const below = layers.findLastIndex(({ depth }, other) => other < layer && depth === chosen?.depth && endOf(other) === layer);
  const highest = layers.findLastIndex(({ kind, depth }) => kind !== "objects" && !depth);
  const add = () => openForm("Add a layer", "Add", [field("Name", textInput("name", `layer ${layers.length + 1}`))], ({ name }, refused) =>
    change({ add: { name } }, highest < 0 ? layers.length : endOf(highest), refused));
  const rename = () => openForm("Rename the layer", "Rename", [field("Name", textInput("name", chosen.name))], ({ name }, refused) =>
    change({ rename: { layer, name } }, layer, refused));
  return bar(
    iconButton("add-layer", "plus", "Add a layer", add),
    iconButton("raise-layer", "up", "Raise the layer", () => change({ move: { layer, up: true } }, layer + endOf(above) - above), { disabled: above < 0 }),
    iconButton("lower-layer", "down", "Lower the layer", () => change({ move: { layer, up: false } }, below), { disabled: below < 0 }),
    iconButton("rename-layer", "pencil", "Rename the layer", rename, { disabled: !chosen }),
    iconButton("remove-layer", "remove", "Remove the layer", () => change({ remove: { layer } }, Math.max(0, layer - 1)), { disabled: !chosen }),
  );
}
