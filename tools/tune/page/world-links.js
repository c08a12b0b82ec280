// Which areas lead to which.

import { nameKey } from "./project.js";

/**
 * @typedef {import("./map/state.js").MapObject} MapObject
 * @typedef {{ name: string, size: [number, number] | null, picture: string | null, objects: MapObject[] }} WorldArea
 * @typedef {{ from: WorldArea, door: MapObject, target: string, to?: WorldArea, place?: MapObject }} Link
 */

/**
 * Each object's `to`, and each `warp` in its own statements. A link to nowhere has no `place`.
 * @param {WorldArea[]} areas
 * @returns {Link[]}
 */
export function findLinks(areas) {
  const byName = new Map(areas.map((area) => [area.name, area]));
  return areas.flatMap((from) => from.objects.flatMap((door) => {
    const statements = (door.properties.script ?? "").replace(/"(\\.|[^"])*"|#.*/g, "");
    const warps = [...statements.matchAll(/\bwarp\s+([\p{L}\d_.]+)/giu)].map((found) => found[1]);
    return [door.properties.to, ...warps].filter(Boolean).map(nameKey).map((target) => {
      const [area, name] = target.split(".");
      const to = byName.get(area);
      return { from, door, target, to, place: to?.objects.find((object) => nameKey(object.kind) === "place" && nameKey(object.name) === name) };
    });
  }));
}

/**
 * In the order in which doors lead to them from the start, so that neighbours are shown together.
 * @param {WorldArea[]} areas
 * @param {Link[]} links
 * @param {string} start
 */
export function inWalkingOrder(areas, links, start) {
  /** @type {Set<WorldArea>} */
  const order = new Set();
  for (const first of [...areas.filter(({ name }) => name === start), ...areas]) {
    const found = new Set(order.has(first) ? [] : [first]);
    for (const area of found) {
      order.add(area);
      for (const { from, to } of links) if (from === area && to && !order.has(to)) found.add(to);
    }
  }
  return [...order];
}
