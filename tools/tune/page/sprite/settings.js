// The side panel of a sprite: how its sheet is cut, its origin and its boxes.

import { openForm, textInput } from "../dialog.js";
import { bar, button, checkbox, field, hint, make, numberBox, section } from "../dom.js";
import { iconButton } from "../icons.js";
import { canMoveOrigin, choose, setBox, setSprite, shownStep, state } from "./state.js";

/** @typedef {import("./state.js").Sprite} Sprite */

/**
 * A box for each number of a list.
 * @param {string} name
 * @param {string[]} labels
 * @param {number[]} values
 * @param {[least: number, most: number, step?: number]} range
 * @param {(values: number[]) => unknown} commit
 * @param {boolean} disabled
 */
function numbers(name, labels, values, range, commit, disabled) {
  return labels.map((label, index) => {
    const change = (/** @type {number} */ value) => {
      values[index] = value;
      commit([...values]);
    };
    return numberBox(`${name}-${label}`, values[index], range, change, { ariaLabel: `${name} ${label}`, title: label, disabled });
  });
}

/** @param {Sprite} sprite */
export function settings(sprite) {
  const { keys, owned, hitbox, kindsWithOwnHitbox } = sprite;
  const frame = sprite.frames.at(shownStep(sprite).frame);
  const [left, top, right, bottom] = frame?.edges ?? [0, 0, 16, 16];
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => setSprite(sprite, { [key]: value });
  /** @param {[string, import("./state.js").Edges]} box */
  const boxRow = ([name, edges]) => {
    const isOwned = owned.boxes.includes(name);
    const change = (/** @type {number[]} */ edges) => setBox(sprite, name, /** @type {import("./state.js").Edges} */ (edges));
    const remove = iconButton(`remove-box-${name}`, "remove", `Remove the box ${name}`, () => set("box")({ name, edges: [] }), { disabled: isOwned });
    return make("div", { className: "box" }, make("b", {}, name), make("div", { className: "bar" }, numbers(name, ["left", "top", "right", "bottom"], [...edges], [-127, 127], change, isOwned), remove));
  };
  const addBox = () => openForm("Add a box", "Add", [field("Name", textInput("name")), hint("Your own assembly reads it. The engine uses only the hitbox.")], ({ name }, refused) =>
    setSprite(sprite, { box: { name, edges: [[2, -2, 6, 2]] } }, refused));
  const boxes = Object.entries(frame?.boxes ?? {});
  return [
    section("Sheet", owned.frames ? hint(`${keys.image} defines the frames, and all that is greyed out here.`) : make("div", { className: "fields" },
      field("Frame", numbers("frame", ["width", "height"], keys.frame ?? [right - left, bottom - top], [1, 4096], set("frame"), false)),
      field("Gaps",
        numberBox("margin", keys.margin, [0, 255], set("margin"), { ariaLabel: "Margin around the sheet", title: "Margin around the sheet" }),
        numberBox("spacing", keys.spacing, [0, 255], set("spacing"), { ariaLabel: "Gap between frames", title: "Gap between frames" })))),
    frame && section("Origin and boxes",
      make("div", { className: "fields" },
        field("Origin", numbers("origin", ["x", "y"], [0 - left, 0 - top], [-4096, 4096], set("origin"), !canMoveOrigin(sprite))),
        hitbox && field("Hitbox", numbers("hitbox", ["width", "height"], hitbox, [2, 128, 2], set("hitbox"), owned.hitbox))),
      keys.isScaled && hint("This sprite is scaled, so set its origin in the manifest's text."),
      kindsWithOwnHitbox.length > 0 && hint(`The kinds table overrides the hitbox for ${kindsWithOwnHitbox.join(", ")}.`),
      boxes.map(boxRow),
      bar(button("add-box", "Add a box…", addBox),
        boxes.length > 0 && make("label", {}, checkbox("every-frame", state.editsEveryFrame, (editsEveryFrame) => choose({ editsEveryFrame })), " In every frame"))),
  ];
}
