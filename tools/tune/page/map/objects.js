// Placing, moving, copying and linking objects.

import { toast } from "../dom.js";
import { nameKey } from "../project.js";
import { CELL, choose, editArea, state } from "./state.js";

/**
 * @typedef {import("./state.js").Area} Area
 * @typedef {import("./state.js").Gesture} Gesture
 * @typedef {import("./state.js").MapObject} MapObject
 * @typedef {import("./state.js").Point} Point
 */

/** @type {MapObject | undefined} */
let copied;

/** @param {MapObject} object */
export const isPlace = (object) => nameKey(object.kind) === "place";

/** @param {MapObject} object */
export const isTrigger = (object) => nameKey(object.kind) === "trigger";

/** @param {MapObject} object */
export const describe = (object) => [object.kind, object.name !== object.kind && object.name].filter(Boolean).join(" ");

/**
 * @param {Area} area
 * @param {Point} pixel
 * @returns {Point}
 */
export function cellAt({ cells }, pixel) {
  const along = (/** @type {0 | 1} */ axis) => Math.max(0, Math.min(cells[axis] - 1, Math.floor(pixel[axis] / CELL)));
  return [along(0), along(1)];
}

/**
 * @param {Area} area
 * @param {Point} pixel
 * @returns {MapObject[]} The topmost first, with triggers beneath the rest.
 */
export function objectsAt({ objects }, [left, top]) {
  const [column, row] = [left / CELL, top / CELL];
  const found = objects.filter(({ x, y, width, height }) => column >= x && row >= y && column < x + width && row < y + height);
  return found.reverse().sort((one, other) => Number(isTrigger(one)) - Number(isTrigger(other)));
}

/**
 * The selected object in a newer form of its area. A new one has no key yet, and is the last of its kind at its cell.
 * @param {Area} area
 * @param {MapObject | undefined} old
 */
export function findAgain({ objects }, old) {
  if (old?.key) return objects.find(({ key }) => JSON.stringify(key) === JSON.stringify(old.key));
  return old && objects.findLast(({ kind, x, y }) => kind === old.kind && x === old.x && y === old.y);
}

/**
 * @param {Area} area
 * @param {Point} cell
 * @param {Pick<MapObject, "kind"> & Partial<MapObject>} model
 */
export function addObject(area, [x, y], model) {
  const object = { name: "", width: 1, height: 1, properties: {}, ...model, x, y, key: null };
  if (object.name || isPlace(object)) {
    const [stem, taken] = [object.name.replace(/_\d+$/, "") || "place", area.objects.map(({ name }) => nameKey(name))];
    object.name ||= stem;
    for (let number = 2; taken.includes(nameKey(object.name)); number++) object.name = `${stem}_${number}`;
  }
  const size = isTrigger(object) ? { width: String(object.width), height: String(object.height) } : {};
  area.objects.push(object);
  choose({ object });
  return editArea(area, "add_object", { cell: [x, y], values: { ...object.properties, ...size, kind: object.kind, name: object.name } });
}

/**
 * @param {Area} area
 * @param {MapObject} object
 * @param {Point} to
 */
export function moveObject(area, object, [x, y]) {
  const by = [x - object.x, y - object.y];
  Object.assign(object, { x, y });
  if (by.some(Boolean)) editArea(area, "move_object", { object: object.key, by });
}

/** @param {Area} area */
export function removeObject(area) {
  const key = state.object?.key;
  if (!key) return;
  choose({ object: undefined });
  editArea(area, "remove_object", { object: key }, { renumbers: true });
}

export function copyObject() {
  copied = state.object ? structuredClone(state.object) : copied;
}

/**
 * @param {Area} area
 * @param {Point | undefined} pixel Without one, the copy goes beside the original.
 * @param {MapObject | undefined} original
 */
export function pasteObject(area, pixel, original = copied) {
  if (original) addObject(area, cellAt(area, pixel ?? [(original.x + 1) * CELL, original.y * CELL]), original);
}

/**
 * Selects an object and drags it. Another click on the same spot selects the one beneath.
 * @param {Area} area
 * @param {Point} pixel
 * @returns {Gesture}
 */
export function beginMove(area, pixel) {
  const pile = objectsAt(area, pixel);
  const object = pile.find((other) => other === state.object) ?? pile[0];
  const next = object === state.object ? pile[(pile.indexOf(object) + 1) % pile.length] : object;
  choose({ object });
  if (!object?.key) return {};
  const [from, step] = [{ x: object.x, y: object.y }, area.hasFineGrid || isTrigger(object) ? 0.5 : 1];
  return {
    move(to) {
      const along = (/** @type {0 | 1} */ axis, /** @type {number} */ start) => {
        const steps = Math.floor(to[axis] / CELL / step) - Math.floor(pixel[axis] / CELL / step);
        return Math.max(0, Math.min(area.cells[axis] - 1, start + steps * step));
      };
      Object.assign(object, { x: along(0, from.x), y: along(1, from.y) });
    },
    end() {
      const { x, y } = object;
      moveObject(area, Object.assign(object, from), [x, y]);
      choose({ object: x === from.x && y === from.y ? next : object });
    },
    cancel: () => void Object.assign(object, from),
  };
}

/**
 * @param {Area} target
 * @param {Point} pixel
 */
export async function finishLink(target, pixel) {
  if (!state.link) return;
  const { from, door } = state.link;
  const cell = cellAt(target, pixel);
  choose({ link: undefined });
  const both = { ...from, seen: { ...target.seen, ...from.seen } };
  if (await editArea(both, "link_door", { object: door.key, toArea: target.name, cell })) {
    toast(`The ${door.kind} in ${from.name} now leads to ${target.name} (${cell.join(", ")}).`);
  }
}
