// The side panel for objects: the kind to place, the selected object's properties, and the list of them all.

import { openForm, textInput } from "../dialog.js";
import { bar, button, checkbox, dropdown, field, hint, make, numberBox, section, textBox } from "../dom.js";
import { goTo, nameKey } from "../project.js";
import { describe, isPlace, isTrigger, moveObject, pasteObject, removeObject } from "./objects.js";
import { choose, editArea, state } from "./state.js";

/** @typedef {import("./state.js").Area} Area */
/** @typedef {import("./state.js").MapObject} MapObject */

const BUILT_IN_KINDS = ["door", "place", "trigger"];
const ENGINE_PROPERTIES = ["script", "to", "flag", "once"];

/** @param {Area} area */
export function objectsPanel(area) {
  const kinds = [...new Set([...BUILT_IN_KINDS, ...Object.keys(area.kinds).sort()])];
  const place = button("place", "Place", () => choose({ tool: "place" }), { ariaPressed: String(state.tool === "place") });
  const newKind = dropdown("new-kind", kinds, state.kind, (kind) => choose({ kind, tool: "place" }), { ariaLabel: "Kind to place", className: "grow" });
  const row = (/** @type {MapObject} */ object, /** @type {number} */ index) => {
    const label = [describe(object), make("small", {}, `${object.x}, ${object.y}`)];
    return make("li", {}, button(`object-${index}`, label, () => choose({ object, tool: "move" }), { ariaPressed: String(object === state.object) }));
  };
  return [
    section("New object", make("div", { className: "bar" }, newKind, place)),
    section("Selected", state.object ? inspector(area, state.object, kinds) : hint("Click an object on the map, or in the list.")),
    section(`Objects (${area.objects.length})`, make("ul", { className: "list" }, area.objects.map(row))),
  ];
}

/**
 * @param {Area} area
 * @param {MapObject} object
 * @param {string[]} kinds
 */
function inspector(area, object, kinds) {
  /** @type {(name: string) => (value: string | number, refused?: (reason: string) => void) => Promise<boolean>} */
  const set = (name) => (value, refused) => editArea(area, "set_object", { object: object.key, values: { [name]: String(value) } }, { refused });
  /** @type {(name: string, choices?: string[]) => HTMLElement[]} */
  const property = (name, choices = []) => {
    const box = textBox(name, object.properties[name] ?? "", set(name));
    if (choices.length) box.setAttribute("list", `${name}-choices`);
    return [box, make("datalist", { id: `${name}-choices` }, choices.map((value) => make("option", { value })))];
  };
  const [width, height] = area.cells;
  const step = area.hasFineGrid || isTrigger(object) || (object.key && "row" in object.key) ? 0.5 : 1;
  const addProperty = () => openForm("Add a property", "Add", [field("Name", textInput("name")), field("Value", textInput("value"))], ({ name, value }, refused) => set(name)(value, refused));
  const link = () => choose({ link: { from: area, door: object } });
  const isStart = state.contents?.start === `${area.name}.${nameKey(object.name)}`;
  const start = () => editArea(area, "set_area", { setting: { start: object.name } });
  return make("fieldset", { className: "fields", disabled: !object.key },
    field("Kind", dropdown("kind", [...new Set([...kinds, nameKey(object.kind)])], nameKey(object.kind), set("kind"))),
    field("Name", textBox("name", object.name, set("name"))),
    field("Cell",
      numberBox("x", object.x, [0, width - 1, step], (x) => moveObject(area, object, [x, object.y]), { ariaLabel: "Column" }),
      numberBox("y", object.y, [0, height - 1, step], (y) => moveObject(area, object, [object.x, y]), { ariaLabel: "Row" })),
    isTrigger(object) && field("Size",
      numberBox("width", object.width, [0.5, width, 0.5], set("width"), { ariaLabel: "Width" }),
      numberBox("height", object.height, [0.5, height, 0.5], set("height"), { ariaLabel: "Height" })),
    isPlace(object) ? button("start-place", isStart ? "The game starts here" : "Start the game here", start, { disabled: isStart }) : [
      field("Script", scriptControls(area, object, property, set("script"))),
      field("Leads to", property("to"), button("link", "Link", link, { title: "Click where it leads", ariaPressed: String(!!state.link) })),
      field("Flag", property("flag", state.contents?.flags)),
      field("Once", checkbox("once", /^(true|1|yes)$/i.test(object.properties.once ?? ""), (on) => set("once")(on ? "true" : ""))),
    ],
    Object.keys(object.properties).filter((name) => !ENGINE_PROPERTIES.includes(name)).map((name) => field(name, property(name))),
    bar(
      button("duplicate", "Duplicate", () => pasteObject(area, undefined, object), { title: "Ctrl+D" }),
      button("delete", "Delete", () => removeObject(area), { title: "Delete" }),
      object.key && "map" in object.key && button("add-property", "Property…", addProperty, { title: "Add a property" })),
  );
}

/**
 * An object with no script of its own opens that of its kind.
 * @param {Area} area
 * @param {MapObject} object
 * @param {(name: string, choices?: string[]) => HTMLElement[]} property
 * @param {(text: string) => unknown} save
 */
function scriptControls(area, object, property, save) {
  const [own, kind] = [object.properties.script ?? "", area.kinds[nameKey(object.kind)]];
  const script = own || kind?.event || kind?.script || "";
  const isName = /^[\p{L}_][\p{L}\d_]*$/u.test(script);
  const editStatements = () => {
    const text = make("textarea", { name: "statements", value: own, rows: 8, spellcheck: false });
    openForm("The object's script", "Save", [field("Statements", text)], async () => save(text.value));
  };
  const open = () => (isName ? goTo("text", { script: nameKey(script) }) : editStatements());
  const [box, choices] = property("script", Object.keys(state.contents?.scripts ?? {}));
  // A box of one line would join the statements of several.
  Object.assign(box, { placeholder: script, readOnly: own.includes("\n") });
  return [box, choices, button("open-script", "Open", open, { title: isName ? `Open the script ${script}` : "Write statements for this object" })];
}
