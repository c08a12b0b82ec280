// The window on the map: zoom and pan, and gestures from the pointer or the keyboard.

import { make } from "../dom.js";
import { state } from "./state.js";

/** @typedef {import("./state.js").Point} Point */

const ZOOMS = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];
const MARGIN = 8;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Owner
 * @property {(pixel: Point, isSecondary: boolean) => import("./state.js").Gesture | undefined} begin
 * @property {() => Point} step How far an arrow key moves the cursor.
 * @property {() => void} changed
 */

export class Viewport {
  canvas = make("canvas", {
    id: "chart", tabIndex: 0, role: "application",
    ariaLabel: "Map. The arrows move the cursor, Space uses the tool, and Shift with the arrows drags",
  });
  zoom = 1;
  /** @type {Point} Where the map's corner is on the canvas. */
  corner = [0, 0];
  /** @type {Point} */
  size = [1, 1];
  /** @type {Point | undefined} The pixel of the map that the pointer or the keyboard's cursor is on. */
  cursor;
  /** After a click the arrows still steer the game. They move the cursor only if Tab has led here. */
  #hasKeyboard = false;
  #isFitted = true;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#moveTo(this.#pixelAt(event)));
    canvas.addEventListener("pointerup", () => this.#finish("end"));
    canvas.addEventListener("pointercancel", () => this.#finish("cancel"));
    canvas.addEventListener("pointerleave", () => state.gesture || this.#hasKeyboard || this.#moveTo(undefined));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("keyup", ({ key }) => {
      if (key === "Shift" && this.#hasKeyboard) this.#finish("end");
      if (key !== "Tab") return;
      this.#hasKeyboard = true;
      this.#moveTo(this.cursor ?? [0, 0]);
    });
    canvas.addEventListener("blur", () => {
      if (this.#hasKeyboard) this.#finish("cancel");
      this.#hasKeyboard = false;
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** @param {Point} size */
  fit(size = this.size) {
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.size = size;
    this.zoom = ZOOMS.findLast((zoom) => size.every((side, axis) => side * zoom + 2 * MARGIN <= room[axis])) ?? ZOOMS[0];
    this.#place([(room[0] - size[0] * this.zoom) / 2, (room[1] - size[1] * this.zoom) / 2]);
    this.#isFitted = true;
  }

  /**
   * @param {1 | -1} direction
   * @param {Point} [fixed] The pixel of the map that stays where it is.
   */
  zoomBy(direction, fixed = this.#toMap([this.canvas.clientWidth / 2, this.canvas.clientHeight / 2])) {
    const zoom = ZOOMS[ZOOMS.indexOf(this.zoom) + direction] ?? this.zoom;
    const growth = zoom - this.zoom;
    this.zoom = zoom;
    this.#panBy([-fixed[0] * growth, -fixed[1] * growth]);
  }

  /** @returns {boolean} Whether there was a gesture to cancel. */
  cancel() {
    const wasBusy = !!state.gesture;
    this.#finish("cancel");
    return wasBusy;
  }

  /** @param {Point} by */
  #panBy([across, down]) {
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    const inSight = (/** @type {0 | 1} */ axis, /** @type {number} */ by) =>
      Math.max(4 * MARGIN - this.size[axis] * this.zoom, Math.min(room[axis] - 4 * MARGIN, this.corner[axis] + by));
    this.#isFitted = false;
    this.#place([inSight(0, across), inSight(1, down)]);
  }

  /** @param {Point} corner */
  #place([x, y]) {
    this.corner = [Math.round(x), Math.round(y)];
    this.#owner.changed();
  }

  #resize() {
    if (!this.canvas.clientWidth) return;
    // The build's report comes and goes below the map, which must not move under the pointer for that.
    const isWindowResized = this.canvas.width !== Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (this.#isFitted && isWindowResized) this.fit();
    else this.#owner.changed();
  }

  /**
   * @param {Point} onCanvas
   * @returns {Point}
   */
  #toMap([x, y]) {
    return [(x - this.corner[0]) / this.zoom, (y - this.corner[1]) / this.zoom];
  }

  /** @param {MouseEvent} event */
  #pixelAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.#toMap([clientX - left, clientY - top]);
  }

  /** @param {Point} pixel */
  isOnMap(pixel) {
    return pixel.every((along, axis) => along >= 0 && along < this.size[axis]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (state.gesture) return;
    const grabbed = this.#pixelAt(event);
    this.#hasKeyboard = false;
    this.canvas.setPointerCapture(event.pointerId);
    if (event.button === 1 || state.tool === "pan" || !this.isOnMap(grabbed)) {
      state.gesture = { move: ([x, y]) => this.#panBy([(x - grabbed[0]) * this.zoom, (y - grabbed[1]) * this.zoom]) };
    } else {
      state.gesture = this.#owner.begin(grabbed, event.button === 2);
    }
    this.#moveTo(grabbed);
  }

  /** @param {Point | undefined} pixel */
  #moveTo(pixel) {
    this.cursor = pixel;
    if (pixel) state.gesture?.move?.(pixel);
    this.#owner.changed();
  }

  /** @param {"end" | "cancel"} how */
  #finish(how) {
    const { gesture } = state;
    state.gesture = undefined;
    gesture?.[how]?.();
    this.#owner.changed();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) this.zoomBy(event.deltaY < 0 ? 1 : -1, this.#pixelAt(event));
    else this.#panBy(event.shiftKey && !event.deltaX ? [-event.deltaY, 0] : [-event.deltaX, -event.deltaY]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    const cursor = this.cursor ?? [0, 0];
    if (!this.#hasKeyboard || !(arrow || event.key === " " || event.key === "Shift")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === " " || (arrow && event.shiftKey)) state.gesture ??= this.#owner.begin(cursor, false);
    if (event.key === " ") this.#finish("end");
    if (!arrow) return;
    const step = this.#owner.step();
    const along = (/** @type {0 | 1} */ axis) =>
      (Math.max(0, Math.min(Math.ceil(this.size[axis] / step[axis]) - 1, Math.floor(cursor[axis] / step[axis]) + arrow[axis])) + 0.5) * step[axis];
    const shift = (/** @type {0 | 1} */ axis, /** @type {number} */ room) => {
      const [shown, margin] = [this.corner[axis] + along(axis) * this.zoom, (step[axis] * this.zoom) / 2];
      return Math.max(margin, Math.min(room - margin, shown)) - shown;
    };
    this.#panBy([shift(0, this.canvas.clientWidth), shift(1, this.canvas.clientHeight)]);
    this.#moveTo([along(0), along(1)]);
  }
}
