// How each kind of collision is drawn.

/** @type {Record<string, string>} By the first word of a kind's name. */
const TINTS = {
  solid: "#ff3b3b", water: "#2f7bff", hazard: "#ff9a1f", ladder: "#35d46a", platform: "#b45cff", pit: "#000000", soft: "#ffee55",
  slope: "#ff3b9d", ice: "#a8f4ff", conveyor: "#12c9b0",
};

/**
 * The corners of the shape that stands for a kind, in a square whose side is 1.
 * @param {string} kind
 * @returns {number[][]}
 */
export function outline(kind) {
  const box = (left = 0, top = 0, right = 1, bottom = 1) => [[left, top], [right, top], [right, bottom], [left, bottom]];
  if (kind.startsWith("slope_")) {
    const [foot, peak] = kind.endsWith("_low") ? [1, 0.5] : kind.endsWith("_high") ? [0.5, 0] : [1, 0];
    const rising = [[0, foot], [1, peak], [1, 1], ...(foot < 1 ? [[0, 1]] : [])];
    return kind.startsWith("slope_up") ? rising : rising.map(([x, y]) => [1 - x, y]);
  }
  /** @type {Record<string, number[][]>} */
  const shapes = {
    solid_left: box(0, 0, 0.3, 1), solid_right: box(0.7, 0, 1, 1), solid_top: box(0, 0, 1, 0.3), solid_bottom: box(0, 0.7, 1, 1),
    conveyor_left: [[0, 0.5], [0.4, 0], [1, 0], [1, 1], [0.4, 1]], conveyor_right: [[1, 0.5], [0.6, 0], [0, 0], [0, 1], [0.6, 1]],
    empty: [], "": [],
  };
  return shapes[kind] ?? box();
}

/**
 * Where kinds are joined, as in `solid|soft`, each whole square is drawn inside the one before.
 * @param {CanvasRenderingContext2D} context
 * @param {string} kinds
 * @param {number} left
 * @param {number} top
 * @param {number} side
 */
export function drawCollision(context, kinds, left, top, side) {
  for (const [index, kind] of kinds.split("|").entries()) {
    const inset = kind.includes("_") ? 0 : Math.min(index * 0.25, 0.4);
    const along = (/** @type {number} */ part) => side * (inset + part * (1 - 2 * inset));
    context.beginPath();
    for (const [x, y] of outline(kind)) context.lineTo(left + along(x), top + along(y));
    context.fillStyle = TINTS[kind.split("_")[0]] ?? "#ffffff";
    context.fill();
  }
}
