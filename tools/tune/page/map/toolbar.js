// The tools of each mode, and their keys.

import { button, make } from "../dom.js";
import { iconButton } from "../icons.js";
import { isTextEntry } from "../typing.js";
import { canPaste, clearSelection, copySelection, mirror, paste, whole } from "./brushes.js";
import { copyObject, pasteObject, removeObject } from "./objects.js";
import { paintedSurface } from "./scene.js";
import { choose, state } from "./state.js";

/** @typedef {import("./state.js").Area} Area */
/** @typedef {import("./state.js").Mode} Mode */
/** @typedef {import("./state.js").Tool} Tool */

/** @type {Record<Tool, [label: string, key: string]>} The game has X, Z, P and R. */
const TOOLS = {
  pencil: ["Pencil", "B"], rectangle: ["Rectangle", "U"], fill: ["Fill", "F"], eraser: ["Eraser", "E"], eyedropper: ["Eyedropper", "I"],
  select: ["Select", "S"], move: ["Select and move", "S"], place: ["Place an object", "B"], pan: ["Pan", "M"], start: ["Put the hero here", "G"],
};
/** @type {Tool[]} */
const BRUSHES = ["pencil", "rectangle", "fill", "eraser", "eyedropper", "select", "pan", "start"];
/** @type {Record<Mode, Tool[]>} */
const MODES = { tiles: BRUSHES, collision: BRUSHES, objects: ["move", "place", "pan", "start"], area: ["pan", "start"] };
const MODE_NAMES = /** @type {Mode[]} */ (Object.keys(MODES));

/** @param {Mode} mode */
function chooseMode(mode) {
  const keepsTool = MODES[mode].includes(state.tool) && state.tool !== "pan" && state.tool !== "start";
  choose({ mode, tool: keepsTool ? state.tool : MODES[mode][0], selection: undefined });
}

export const modeButtons = () => MODE_NAMES.map((mode, index) =>
  button(`mode-${mode}`, mode[0].toUpperCase() + mode.slice(1), () => chooseMode(mode), { ariaPressed: String(mode === state.mode), title: `Key ${index + 1}` }));

/** @param {Area} area */
export function toolButtons(area) {
  const surface = paintedSurface(area);
  const tool = (/** @type {Tool} */ tool) =>
    iconButton(`tool-${tool}`, tool, `${TOOLS[tool][0]} (${TOOLS[tool][1]})`, () => choose({ tool }), { ariaPressed: String(tool === state.tool) });
  return [MODES[state.mode].map(tool), surface && [
    make("hr"),
    iconButton("mirror", "mirror", "Mirror left to right (H)", () => mirror(surface, "x")),
    iconButton("upend", "upend", "Mirror top to bottom (V)", () => mirror(surface, "y")),
  ]];
}

/** @param {Area} area */
export function clipboardButtons(area) {
  const surface = paintedSurface(area);
  return surface && [
    button("copy", "Copy", () => copySelection(surface), { disabled: !state.selection, title: "Ctrl+C" }),
    button("paste", "Paste", () => paste(surface), { disabled: !canPaste(surface), title: "Ctrl+V" }),
    button("clear", "Clear", () => clearSelection(surface), { disabled: !state.selection, title: "Delete" }),
  ];
}

/**
 * @param {KeyboardEvent} event
 * @param {Area} area
 * @param {import("./viewport.js").Viewport} viewport
 */
export function handleShortcut(event, area, viewport) {
  if (event.key === "Escape" && !viewport.cancel()) choose({ selection: undefined, link: undefined });
  if (isTextEntry(event.target) || event.altKey || state.gesture) return;
  const surface = paintedSurface(area);
  const cursor = viewport.cursor && viewport.isOnMap(viewport.cursor) ? viewport.cursor : undefined;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    "+": () => viewport.zoomBy(1, cursor), "=": () => viewport.zoomBy(1, cursor), "-": () => viewport.zoomBy(-1, cursor), 0: () => viewport.fit(),
    ...Object.fromEntries(MODE_NAMES.map((mode, index) => [index + 1, () => chooseMode(mode)])),
    ...Object.fromEntries(MODES[state.mode].map((tool) => [TOOLS[tool][1], () => choose({ tool })])),
    ...(surface && {
      H: () => mirror(surface, "x"), V: () => mirror(surface, "y"), DELETE: () => clearSelection(surface),
      "^C": () => copySelection(surface), "^X": () => [copySelection(surface), clearSelection(surface)], "^V": () => paste(surface),
      "^A": () => choose({ tool: "select", selection: whole(surface) }),
    }),
    ...(state.mode === "objects" && {
      DELETE: () => removeObject(area), "^C": copyObject, "^X": () => [copyObject(), removeObject(area)], "^V": () => pasteObject(area, cursor),
      "^D": () => state.object && pasteObject(area, undefined, state.object),
    }),
  };
  const name = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toUpperCase();
  const copiesText = name === "^C" && !getSelection()?.isCollapsed;
  if (!keys[name] || copiesText) return;
  event.preventDefault();
  keys[name]();
}
