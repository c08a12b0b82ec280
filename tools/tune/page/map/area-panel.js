// The side panel for an area's size and its keys in the manifest, and the form for a new area.

import { numberInput, openForm, textInput } from "../dialog.js";
import { button, dropdown, field, hint, make, section } from "../dom.js";
import { imageChoice } from "../image-choice.js";
import { nameKey } from "../project.js";
import { edit } from "../server.js";
import { editArea, reload, state } from "./state.js";

/** @typedef {import("./state.js").Area} Area */

/** @type {[string, string][]} */
const VIEWS = [["top", "top-down"], ["side", "side view"], ["shooter", "shooter"], ["pointer", "pointer"]];
const SIZE_NOTE = "A screen is 10×8 cells of 16 pixels.";

/** @param {import("./state.js").Point} cells */
const sizeField = ([width, height]) => field("Cells", numberInput("width", "Width", width, 10), "×", numberInput("height", "Height", height, 8));

/** @param {Area} area */
export function areaPanel(area) {
  const set = (/** @type {object} */ setting) => editArea(area, "set_area", { setting });
  const songs = [...new Set([...(state.contents?.songs ?? []), "none", area.song ?? "none"])];
  const resize = () => openForm(`Resize ${area.name}`, "Resize", [sizeField(area.cells), hint(`${SIZE_NOTE} The right and bottom edges move.`)], ({ width, height }, refused) =>
    editArea(area, "resize_area", { size: [Number(width), Number(height)] }, { refused }));
  /** @param {[from: string, to: string]} colours */
  const recolour = ([from, to]) => {
    const change = (/** @type {string} */ value) => set({ recolour: { from, to: value === from ? null : value } });
    const input = make("input", { type: "color", name: `colour-${from}`, value: to, ariaLabel: `Replace ${from}` });
    input.addEventListener("change", () => change(input.value));
    const reset = from !== to && button(`reset-${from}`, "×", () => change(from), { ariaLabel: `Put ${from} back`, title: `Put ${from} back` });
    return make("label", {}, input, from, reset);
  };
  return [
    section("Area", make("div", { className: "fields" },
      field("Size", `${area.cells.join(" × ")} cells`, button("resize", "Resize…", resize, { className: "end", disabled: !!area.readOnly, ariaLabel: "Resize" })),
      field("View", dropdown("view", VIEWS, area.view, (view) => set({ view }))),
      field("Camera", dropdown("camera", [["", "by its size"], "slide", "scroll"], area.camera ?? "", (camera) => set({ camera: camera || null }))),
      field("Song", dropdown("song", [["", "plays on"], ...songs], area.song ?? "", (song) => set({ song: song || null }))))),
    section("Recolour", make("div", { className: "colours" }, area.colours.map(recolour)), hint("The tiles stay shared with other areas.")),
  ];
}

export async function openNewArea() {
  const image = await imageChoice("Image", /\.(png|tsx|tsj)$/i);
  const size = sizeField([10, 8]);
  /** @type {[string, string][]} */
  const forms = [["16", "tiles of 16×16"], ["8", "tiles of 8×8"], ["", "the whole area, painted"]];
  const form = dropdown("tiles", forms, "16", (side) => size.toggleAttribute("hidden", !side));
  const fields = [field("Name", textInput("name")), image.fields, field("It holds", form), size, field("View", dropdown("view", VIEWS, state.area?.view ?? "top", () => {})), hint(SIZE_NOTE)];
  openForm("New area", "Create", fields, async ({ name, tiles, width, height, view }, refused) => {
    const area = { name, view, image: await image.value(), size: tiles ? [Number(width), Number(height)] : null, tileSide: tiles || null };
    if (!state.contents || !(await edit(state.contents, { add_area: area }, { refused }))) return false;
    state.name = nameKey(name);
    return reload();
  });
}
