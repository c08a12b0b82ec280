// The tools that paint, pick and select. Each stroke is one edit.

import { toast } from "../dom.js";
import { TILE_NUMBER, between, capture, holds, inside, line, mirrored, patternAt, region } from "./stamps.js";
import { choose, state } from "./state.js";
import { placeAt } from "./surfaces.js";

/**
 * @typedef {import("./stamps.js").Point} Point
 * @typedef {import("./stamps.js").Stamp} Stamp
 * @typedef {import("./stamps.js").Value} Value
 * @typedef {import("./state.js").Gesture} Gesture
 * @typedef {import("./surfaces.js").Surface} Surface
 */

/** @type {{ mode: Surface["mode"], stamp: Stamp, tilesets: import("./state.js").Tileset[] } | undefined} */
let copied;

/** @param {Surface} surface */
export const whole = ({ width, height }) => ({ x: 0, y: 0, width, height });

class Stroke {
  /** @type {Map<string, [Point, Value]>} What each place held before. */
  #old = new Map();
  #surface;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /**
   * @param {Point} at
   * @param {Value} value
   */
  put(at, value) {
    if (!holds(whole(this.#surface), at) || this.#surface.get(at) === value) return;
    if (!this.#old.has(String(at))) this.#old.set(String(at), [at, this.#surface.get(at)]);
    this.#surface.set(at, value);
  }

  /**
   * The holes in a stamp of several tiles leave what is there.
   * @param {Point[]} points
   * @param {Stamp} stamp
   * @param {Point} anchor
   */
  stamp(points, stamp, anchor) {
    for (const at of points) {
      const value = patternAt(stamp, anchor, at);
      if (value || stamp.values.length === 1) this.put(at, value);
    }
  }

  /** @param {import("./stamps.js").Rectangle} [kept] */
  takeBack(kept) {
    for (const [at, value] of this.#old.values()) if (!kept || !holds(kept, at)) this.put(at, value);
  }

  save() {
    const changed = [...this.#old.values()].filter(([at, value]) => this.#surface.get(at) !== value);
    if (changed.length) this.#surface.save(changed.map(([at]) => at));
  }
}

/**
 * @param {import("./state.js").Brush} brush
 * @param {Surface} surface
 * @param {Point} pixel
 * @returns {Gesture}
 */
export function beginBrush(brush, surface, pixel) {
  const [start, stroke] = [placeAt(surface, pixel), new Stroke(surface)];
  const stamp = brush === "eraser" ? { width: 1, height: 1, values: [surface.blank] } : state.stamps[surface.mode];
  let last = start;
  /** @param {Point} to */
  const draw = (to) => {
    for (const [x, y] of line(last, to)) stroke.stamp(inside({ x, y, width: stamp.width, height: stamp.height }), stamp, start);
  };
  /** @param {Point} to */
  const mark = (to) => void Object.assign(state, { selection: between(start, to) });
  /** @type {Record<typeof brush, (to: Point) => void>} */
  const moves = {
    pencil: draw,
    eraser: draw,
    select: mark,
    eyedropper: mark,
    rectangle(to) {
      stroke.takeBack(between(start, to));
      stroke.stamp(inside(between(start, to)), stamp, start);
    },
    fill() {},
  };
  if (brush === "fill") {
    const bounds = state.selection && holds(state.selection, start) ? state.selection : whole(surface);
    stroke.stamp(region(surface, start, bounds), stamp, [bounds.x, bounds.y]);
  }
  moves[brush](start);
  return {
    move(pixel) {
      const to = placeAt(surface, pixel);
      if (String(to) !== String(last)) moves[brush](to);
      last = to;
    },
    end() {
      stroke.save();
      if (brush === "select") choose({});
      if (brush === "eyedropper") useStamp(surface.mode, capture(surface, between(start, last)));
    },
    cancel: () => stroke.takeBack(),
  };
}

/**
 * @param {Surface["mode"]} mode
 * @param {Stamp} stamp
 */
export function useStamp(mode, stamp) {
  const tool = state.tool === "rectangle" || state.tool === "fill" ? state.tool : "pencil";
  const number = Number(stamp.values[0]) & TILE_NUMBER;
  const owner = state.area?.drawing.tilesets.findLastIndex(({ firstGid }) => firstGid <= number) ?? -1;
  const selection = state.tool === "fill" || state.tool === "select" ? state.selection : undefined;
  choose({ stamps: { ...state.stamps, [mode]: stamp }, tool, selection, tileset: owner < 0 ? state.tileset : owner });
}

/**
 * Mirrors the selection while that tool is in use, and otherwise the stamp.
 * @param {Surface} surface
 * @param {import("./stamps.js").Axis} axis
 */
export function mirror(surface, axis) {
  if (state.tool !== "select" || !state.selection) return useStamp(surface.mode, mirrored(state.stamps[surface.mode], axis));
  const { values } = mirrored(capture(surface, state.selection), axis);
  replaceSelection(surface, (index) => values[index]);
}

/** @param {Surface} surface */
export const clearSelection = (surface) => replaceSelection(surface, () => surface.blank);

/**
 * @param {Surface} surface
 * @param {(index: number) => Value} value
 */
function replaceSelection(surface, value) {
  const stroke = new Stroke(surface);
  for (const [index, at] of (state.selection ? inside(state.selection) : []).entries()) stroke.put(at, value(index));
  stroke.save();
  choose({});
}

/** @param {Surface} surface */
export function copySelection(surface) {
  if (!state.selection) return;
  copied = { mode: surface.mode, stamp: capture(surface, state.selection), tilesets: state.area?.drawing.tilesets ?? [] };
  choose({});
}

/** @param {Surface} surface */
export const canPaste = (surface) => copied?.mode === surface.mode;

/**
 * What was copied becomes the pencil's stamp. Another area may number the same tilesets in another way.
 * @param {Surface} surface
 */
export function paste(surface) {
  if (copied?.mode !== surface.mode) return;
  const { stamp, tilesets } = copied;
  const values = stamp.values.map((value) => {
    const from = typeof value === "number" && tilesets.findLast(({ firstGid }) => firstGid <= (value & TILE_NUMBER));
    const to = from && state.area?.drawing.tilesets.find(({ name, count }) => name === from.name && count === from.count);
    return from ? (to ? value - from.firstGid + to.firstGid : Number.NaN) : value;
  });
  if (values.some(Number.isNaN)) return toast("This area lacks a tileset that the copied tiles come from. Add it first.", true);
  state.tool = "pencil";
  useStamp(surface.mode, { ...stamp, values });
}
