// Shapes and stamps on a grid, whatever the grid holds.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {number | string} Value A tile's number with its flips, or a kind of collision.
 * @typedef {{ width: number, height: number, values: Value[] }} Stamp
 * @typedef {{ x: number, y: number, width: number, height: number }} Rectangle
 * @typedef {{ width: number, height: number, get: (at: Point) => Value }} Grid
 * @typedef {"x" | "y"} Axis
 */

/** Tiled keeps a tile's flips in the top bits of its number. */
export const FLIP = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 };
export const TILE_NUMBER = 0x0fffffff;

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function line(from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  return Array.from({ length: steps + 1 }, (_, step) => [Math.round(from[0] + (across * step) / steps), Math.round(from[1] + (down * step) / steps)]);
}

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {Rectangle} With both corners.
 */
export const between = ([x, y], [otherX, otherY]) =>
  ({ x: Math.min(x, otherX), y: Math.min(y, otherY), width: Math.abs(x - otherX) + 1, height: Math.abs(y - otherY) + 1 });

/**
 * @param {Rectangle} rectangle
 * @returns {Point[]} Row by row.
 */
export const inside = ({ x, y, width, height }) =>
  Array.from({ length: width * height }, (_, at) => [x + (at % width), y + Math.floor(at / width)]);

/**
 * @param {Rectangle} rectangle
 * @param {Point} point
 */
export const holds = ({ x, y, width, height }, [column, row]) => column >= x && row >= y && column < x + width && row < y + height;

/**
 * The points that hold what `start` holds, and are joined to it by their sides.
 * @param {Grid} grid
 * @param {Point} start
 * @param {Rectangle} bounds
 */
export function region(grid, start, bounds) {
  const wanted = grid.get(start);
  const found = new Map(holds(bounds, start) ? [[String(start), start]] : []);
  for (const [x, y] of found.values()) {
    for (const next of /** @type {Point[]} */ ([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]])) {
      if (holds(bounds, next) && grid.get(next) === wanted && !found.has(String(next))) found.set(String(next), next);
    }
  }
  return [...found.values()];
}

/**
 * @param {Grid} grid
 * @param {Rectangle} rectangle
 * @returns {Stamp}
 */
export const capture = (grid, rectangle) => ({ width: rectangle.width, height: rectangle.height, values: inside(rectangle).map(grid.get) });

/**
 * What a stamp gives a point, if it is repeated in every direction from `anchor`.
 * @param {Stamp} stamp
 * @param {Point} anchor
 * @param {Point} point
 */
export function patternAt({ width, height, values }, anchor, [x, y]) {
  const wrap = (/** @type {number} */ offset, /** @type {number} */ side) => ((offset % side) + side) % side;
  return values[wrap(y - anchor[1], height) * width + wrap(x - anchor[0], width)];
}

/**
 * @param {Stamp} stamp
 * @param {Axis} axis
 * @returns {Stamp}
 */
export function mirrored({ width, height, values }, axis) {
  const sources = inside({ x: 0, y: 0, width, height }).map(([x, y]) => (axis === "x" ? y * width + width - 1 - x : (height - 1 - y) * width + x));
  return { width, height, values: sources.map((at) => mirroredValue(values[at], axis)) };
}

/** @type {Record<Axis, [string, string][]>} */
const OPPOSITES = { x: [["_left", "_right"], ["slope_up", "slope_down"]], y: [["_top", "_bottom"]] };

/**
 * @param {Value} value A cell whose quarters differ in collision has their four kinds, with spaces between.
 * @param {Axis} axis
 * @returns {Value}
 */
function mirroredValue(value, axis) {
  if (typeof value === "number") return value && (value ^ FLIP[axis]) >>> 0;
  if (value.includes(" ")) return mirrored({ width: 2, height: 2, values: value.split(" ") }, axis).values.join(" ");
  const swap = (/** @type {string} */ text, /** @type {[string, string]} */ [one, other]) =>
    text.replace(new RegExp(`${one}|${other}`, "g"), (found) => (found === one ? other : one));
  return OPPOSITES[axis].reduce(swap, value);
}
