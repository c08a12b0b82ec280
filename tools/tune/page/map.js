// An area's map: start anywhere on it, drag its objects, and paint its tiles and collision.

import { ask, chooser, colour, hint, latest, loadImage, make, readOnlyNote, toast } from "./common.js";
import { unusedNote } from "./unused.js";

const CELL = 16;
const TOOLS = {
  start: ["Start here", "Click a cell to put the hero there, with all that it carries."],
  objects: ["Move objects", "Drag an object or a place to another cell."],
  tiles: ["Paint tiles", "Choose a cell below, or right-click one on the map, then paint. Its collision comes with it."],
  collision: ["Paint collision", "This overrides the tiles' own collision, in a layer named Collision."],
};
const TINTS = {
  solid: "#ff3b3b", water: "#2f7bff", hazard: "#ff9a1f", ladder: "#35d46a", platform: "#b45cff", pit: "#000000", soft: "#ffee55",
};
const ERASER = "as the tile";

const view = { name: null, tool: "start", zoom: 1, metatile: 0, collision: "solid" };
const canvas = make("canvas", { id: "chart", oncontextmenu: () => false });
const scroller = make("div", { className: "scroll" }, canvas);
const palette = make("div");
const where = hint();
let area, metatiles, icons;
/** The cell under the pointer, and the object or the cells of a drag. */
let pointed, dragged, stroke;
/** The area as it was when the drag began. */
let grabbed;

export async function show(panel, isCurrent) {
  const { areas } = latest.project;
  if (!areas.length) return panel.replaceChildren(hint("This project has no areas."));
  const inPlay = areas.find((other) => other.id === latest.status.game?.scene.camera.area);
  const { name } = areas.find((other) => other.name === view.name) ?? inPlay ?? areas[0];
  const loaded = await ask("area", { name });
  if (!loaded) return;
  const loadIcon = async ([kind, icon]) => [kind, { ...icon, image: await loadImage(icon.url) }];
  const images = await Promise.all([loadImage(loaded.metatiles), ...Object.entries(loaded.icons).map(loadIcon)]);
  if (!isCurrent()) return;
  if (name !== area?.name) {
    Object.assign(view, { metatile: 0, zoom: loaded.width * CELL * 2 < panel.clientWidth || loaded.height <= 16 ? 2 : 1 });
  } else {
    view.metatile = loaded.cells[area.cells.indexOf(view.metatile)] ?? 0;
  }
  const outline = (other) => JSON.stringify([other?.name, other?.width, other?.height, other?.file.readOnly, other?.unusedAreas]);
  const staysInPlace = canvas.isConnected && outline(area) === outline(loaded);
  [area, metatiles, icons] = [loaded, images[0], new Map(images.slice(1))];
  // The next stroke may have begun by the time that the last one is built.
  if (staysInPlace) showPalette();
  else layOut(panel, isCurrent);
}

function layOut(panel, isCurrent) {
  const set = (key) => (value) => {
    view[key] = value;
    layOut(panel, isCurrent);
  };
  const options = latest.project.areas.map(({ name }) => make("option", { selected: name === area.name }, name));
  const onchange = ({ target }) => {
    view.name = target.value;
    show(panel, isCurrent);
  };
  const zoom = chooser([1, 2, 3], view.zoom, set("zoom"), (factor) => `${factor}×`);
  zoom.classList.add("end");
  const tools = chooser(Object.keys(TOOLS), view.tool, set("tool"), (tool) => TOOLS[tool][0]);
  const { scrollLeft, scrollTop } = scroller;
  panel.replaceChildren(
    make("div", { className: "bar wrap" }, make("select", { ariaLabel: "Area", onchange }, options), tools, zoom),
    (view.tool !== "start" && readOnlyNote(area.file)) || hint(TOOLS[view.tool][1]),
    palette,
    scroller,
    where,
    unusedNote("areas", area.unusedAreas),
  );
  showPalette();
  Object.assign(canvas, { width: area.width * CELL * view.zoom, height: area.height * CELL * view.zoom });
  scroller.scrollTo(scrollLeft, scrollTop);
  update();
}

const pick = (key) => (value) => {
  view[key] = value;
  showPalette();
};

function showPalette() {
  const fill = { tiles: tilePalette, collision: collisionPalette }[view.tool];
  palette.hidden = !fill;
  palette.replaceChildren(fill?.() ?? "");
}

function tilePalette() {
  const swatch = (metatile) => {
    const picture = make("canvas", { width: CELL, height: CELL });
    picture.getContext("2d").drawImage(metatiles, -CELL * metatile, 0);
    return picture;
  };
  const swatches = chooser([...new Set(area.cells)].sort((a, b) => a - b), view.metatile, pick("metatile"), swatch);
  for (const button of swatches.children) button.className = "swatch";
  return swatches;
}

function collisionPalette() {
  const label = (kind) => {
    const dot = make("i", { className: "dot" });
    dot.style.background = TINTS[kind] ?? "none";
    return [dot, kind];
  };
  return chooser([...latest.project.terrainNames, "empty", ERASER], view.collision, pick("collision"), label);
}

const indexOf = ([x, y]) => y * area.width + x;
const objectAt = ([x, y]) => area.objects.findLast((object) => object.x === x && object.y === y);

function cellAt(event) {
  const { left, top } = canvas.getBoundingClientRect();
  const along = (pixels, cells) => Math.max(0, Math.min(cells - 1, Math.floor(pixels / CELL / view.zoom)));
  return [along(event.clientX - left, area.width), along(event.clientY - top, area.height)];
}

canvas.onpointerdown = (event) => {
  view.name = area.name;
  grabbed = area;
  pointed = cellAt(event);
  canvas.setPointerCapture(event.pointerId);
  if (event.button === 2) pick("metatile")(area.cells[indexOf(pointed)]);
  else if (view.tool === "start") ask("enter", { area: area.name, cell: pointed });
  else if (view.tool === "objects") dragged = objectAt(pointed);
  else if (area.file.readOnly) toast(area.file.readOnly, true);
  else stroke = new Map([[indexOf(pointed), pointed]]);
};

canvas.onpointermove = (event) => {
  const [from, to] = [pointed, (pointed = cellAt(event))];
  if (!stroke || !from) return;
  // A quick hand passes over cells between two events.
  const steps = Math.max(...to.map((end, axis) => Math.abs(end - from[axis])));
  for (let step = 1; step <= steps; step++) {
    const cell = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
    stroke.set(indexOf(cell), cell);
  }
};
canvas.onpointerleave = () => (pointed = null);
canvas.onpointercancel = () => (dragged = stroke = null);

canvas.onpointerup = async (event) => {
  const [object, cells, [x, y], edited] = [dragged, stroke && [...stroke.values()], cellAt(event), grabbed];
  dragged = stroke = null;
  const editMap = (edit) => ask("edit_map", { area: edited.name, edition: edited.file.edition, edit });
  if (object) {
    const position = Object.entries({ x, y }).map(([field, cell]) => ({ row: object.row, rowNumber: object.rowNumber, field, text: String(cell) }));
    const answer = await (object.key
      ? editMap({ move: { object: object.key, by: [x - object.x, y - object.y] } })
      : ask("edit_table", { table: "objects", edition: edited.objectsEdition, cells: position }));
    if (answer !== undefined) Object.assign(object, { x, y });
  } else if (cells && view.tool === "tiles") {
    const [metatile, source] = [view.metatile, area.cells.indexOf(view.metatile)];
    if (source < 0) return toast("That cell is no longer on the map. Choose another.", true);
    const answer = await editMap({ tiles: { from: [source % area.width, Math.floor(source / area.width)], to: cells } });
    if (answer !== undefined) cells.forEach((cell) => (edited.cells[indexOf(cell)] = metatile));
  } else if (cells) {
    editMap({ collision: { kind: view.collision === ERASER ? null : view.collision, cells } });
  }
};

export function update() {
  if (!canvas.isConnected) return;
  const context = canvas.getContext("2d");
  context.reset();
  context.imageSmoothingEnabled = false;
  context.scale(view.zoom, view.zoom);
  area.cells.forEach((metatile, index) => {
    const shown = view.tool === "tiles" && stroke?.has(index) ? view.metatile : metatile;
    const [x, y] = [index % area.width, Math.floor(index / area.width)];
    context.drawImage(metatiles, CELL * shown, 0, CELL, CELL, CELL * x, CELL * y, CELL, CELL);
  });
  if (view.tool === "collision") drawCollision(context);
  area.objects.forEach((object) => drawObject(context, object, object === dragged && pointed ? pointed : [object.x, object.y]));
  const scene = latest.status.game?.scene;
  if (scene?.camera.area === area.id) {
    Object.assign(context, { strokeStyle: "white", fillStyle: colour("new"), lineWidth: 1 });
    context.strokeRect(scene.camera.x, scene.camera.y, 160, 128);
    for (const hero of scene.actors.filter((actor) => actor.slot === 0)) {
      context.arc(hero.x, hero.y, 4, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  }
  if (pointed) Object.assign(context, { strokeStyle: colour("accent") }).strokeRect(pointed[0] * CELL, pointed[1] * CELL, CELL, CELL);
  where.textContent = `${area.file.path}${pointed ? `, cell (${pointed.join(", ")}) ${objectAt(pointed)?.name ?? ""}` : ""}`;
}

function drawCollision(context) {
  const [half, names] = [CELL / 2, latest.project.terrainNames];
  context.globalAlpha = 0.5;
  area.terrain.forEach((bits, index) => {
    if (!bits) return;
    context.fillStyle = TINTS[names[31 - Math.clz32(bits)]];
    context.fillRect((index % (2 * area.width)) * half, Math.floor(index / (2 * area.width)) * half, half, half);
  });
  context.fillStyle = TINTS[view.collision] ?? "white";
  stroke?.forEach(([x, y]) => context.fillRect(x * CELL, y * CELL, CELL, CELL));
  context.globalAlpha = 1;
}

function drawObject(context, object, cell) {
  const [x, y] = cell.map((cells) => cells * CELL);
  const icon = !object.isPlace && icons.get(object.name);
  const strokeStyle = object.isPlace ? colour("new") : colour("old");
  if (icon) {
    context.drawImage(icon.image, x + CELL / 2 + icon.x, y + CELL / 2 + icon.y);
  } else {
    Object.assign(context, { fillStyle: "#000a", font: "bold 9px system-ui", textAlign: "center" }).fillRect(x + 2, y + 2, 12, 12);
    Object.assign(context, { fillStyle: strokeStyle }).fillText(object.name[0].toUpperCase(), x + 8, y + 11.5);
  }
  if (view.tool === "objects") Object.assign(context, { strokeStyle }).strokeRect(x + 0.5, y + 0.5, CELL - 1, CELL - 1);
}
