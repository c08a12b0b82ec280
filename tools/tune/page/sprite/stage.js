// One frame, large, with an origin and boxes that can be dragged.

import { colour, contextOf, make } from "../dom.js";
import { canMoveOrigin, chosenAnimation, setBox, setSprite, shownStep, state } from "./state.js";

/**
 * @typedef {import("./state.js").Edges} Edges
 * @typedef {import("./state.js").Sprite} Sprite
 * @typedef {[x: number, y: number]} Point Measured from the origin, in the frame as it is drawn unmirrored.
 * @typedef {{ at: Point, tint: string, drag: (to: Point) => void, drop: () => void }} Handle
 */

const GRIP_PIXELS = 9;
const LARGEST_HITBOX = 128;
const FURTHEST_EDGE = 127;

export const canvas = make("canvas", { id: "stage", role: "img", ariaLabel: "The frame, with its origin and boxes. The fields beside it move them too" });
/** From the frame's pixels to the canvas. It stays as it is during a drag. */
export let transform = new DOMMatrix();
/** @type {Point} Where the origin has been dragged to. */
let origin = [0, 0];
/** @type {Handle | undefined} */
let held;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sprite} sprite
 * @param {Pick<import("./state.js").Step, "frame" | "mirrored">} step
 */
export function drawStep(context, { frames, images }, { frame, mirrored }) {
  if (!frames[frame]) return;
  context.save();
  context.scale(mirrored ? -1 : 1, 1);
  context.drawImage(images[frame], frames[frame].edges[0], frames[frame].edges[1]);
  context.restore();
}

/**
 * @param {Sprite} sprite
 * @returns {Handle[]}
 */
function handles(sprite) {
  const frame = sprite.frames[shownStep(sprite).frame];
  const { hitbox } = sprite;
  /** @type {Handle[]} */
  const all = [];
  if (!frame) return all;
  if (canMoveOrigin(sprite)) {
    const drop = () => origin.some(Boolean) && setSprite(sprite, { origin: [origin[0] - frame.edges[0], origin[1] - frame.edges[1]] });
    all.push({ at: origin, tint: colour("new"), drag: (to) => origin.splice(0, 2, ...to), drop });
  }
  for (const [across, down] of hitbox && !sprite.owned.hitbox ? [[-1, -1], [1, -1], [-1, 1], [1, 1]] : []) {
    const [width, height] = hitbox ?? [0, 0];
    const drag = (/** @type {Point} */ to) => hitbox?.splice(0, 2, ...to.map((half) => Math.max(2, Math.min(LARGEST_HITBOX, 2 * Math.abs(half)))));
    all.push({ at: [origin[0] + (across * width) / 2, origin[1] + (down * height) / 2], tint: colour("good"), drag, drop: () => setSprite(sprite, { hitbox }) });
  }
  for (const [name, edges] of Object.entries(frame.boxes).filter(([name]) => !sprite.owned.boxes.includes(name))) {
    const [left, top, right, bottom] = edges;
    const drop = () => setBox(sprite, name, frame.boxes[name]);
    /** @param {number[]} corners */
    const span = (...corners) => {
      const [x, y, otherX, otherY] = corners.map((along) => Math.max(-FURTHEST_EDGE, Math.min(FURTHEST_EDGE, along)));
      frame.boxes[name] = [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
    };
    for (const [x, y, otherX, otherY] of [[left, top, right, bottom], [right, bottom, left, top], [right, top, left, bottom], [left, bottom, right, top]]) {
      all.push({ at: [x, y], tint: colour("old"), drag: (to) => span(...to, otherX, otherY), drop });
    }
    const [x, y] = [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)];
    all.push({ at: [x, y], tint: colour("old"), drag: ([toX, toY]) => span(left + toX - x, top + toY - y, right + toX - x, bottom + toY - y), drop });
  }
  return all;
}

export function drawStage() {
  const { sprite } = state;
  Object.assign(canvas, { width: canvas.clientWidth, height: canvas.clientHeight });
  const [context, step] = [contextOf(canvas), sprite && shownStep(sprite)];
  const frame = step && sprite?.frames[step.frame];
  if (!sprite || !step || !frame) return;
  const [left, top, right, bottom] = frame.edges;
  const [width, height] = sprite.hitbox ?? [0, 0];
  if (!held) {
    origin = [0, 0];
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const all = [frame.edges, [-width / 2, -height / 2, width / 2, height / 2], ...Object.values(frame.boxes)];
    const reach = (/** @type {0 | 1} */ axis, /** @type {number} */ middle) => 3 + Math.max(...all.flatMap((edges) => [middle - edges[axis], edges[axis + 2] - middle]));
    const zoom = Math.max(1, Math.floor(Math.min(canvas.width / reach(0, x), canvas.height / reach(1, y)) / 2));
    transform = new DOMMatrix().translate(canvas.width >> 1, canvas.height >> 1).scale(step.mirrored ? -zoom : zoom, zoom).translate(-x, -y);
  }
  const pixel = 1 / transform.d;
  context.setTransform(transform);
  Object.assign(context, { imageSmoothingEnabled: false, fillStyle: "#6f7489", lineWidth: 2 * pixel }).fillRect(left, top, right - left, bottom - top);
  const steps = chosenAnimation(sprite)?.steps ?? [];
  const before = state.step === undefined ? { frame: step.frame - 1, mirrored: false } : steps.length > 1 && steps.at(state.step - 1);
  if (state.hasOnionSkin && before) {
    drawStep(Object.assign(context, { globalAlpha: 0.35 }), sprite, { frame: before.frame, mirrored: before.mirrored !== step.mirrored });
  }
  drawStep(Object.assign(context, { globalAlpha: 1 }), sprite, { frame: step.frame, mirrored: false });
  Object.assign(context, { strokeStyle: colour("good") }).strokeRect(origin[0] - width / 2, origin[1] - height / 2, width, height);
  context.strokeStyle = colour("old");
  for (const edges of Object.values(frame.boxes)) context.strokeRect(edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]);
  const arm = 2 * GRIP_PIXELS * pixel;
  Object.assign(context, { strokeStyle: colour("new") }).stroke(new Path2D(`M${origin[0] - arm} ${origin[1]}h${2 * arm}m${-arm} ${-arm}v${2 * arm}`));
  for (const { at: [x, y], tint } of handles(sprite).reverse()) {
    const grip = new Path2D();
    grip.arc(x, y, 5 * pixel, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: tint, strokeStyle: "black", lineWidth: pixel }).fill(grip);
    context.stroke(grip);
  }
}

/** @param {PointerEvent} event */
const pointAt = ({ offsetX, offsetY }) => transform.inverse().transformPoint({ x: offsetX, y: offsetY });

/** @param {PointerEvent} event */
function handleAt(event) {
  const { x, y } = pointAt(event);
  const distance = (/** @type {Handle} */ { at }) => Math.hypot(at[0] - x, at[1] - y) * transform.d;
  const near = (state.sprite ? handles(state.sprite) : []).filter((handle) => distance(handle) <= GRIP_PIXELS);
  return near.sort((one, other) => distance(one) - distance(other)).at(0);
}

let hasMoved = false;

canvas.addEventListener("pointerdown", (event) => {
  held = handleAt(event);
  [state.isDragging, hasMoved] = [!!held, false];
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  canvas.style.cursor = held || handleAt(event) ? "move" : "";
  if (!held) return;
  const { x, y } = pointAt(event);
  held.drag([Math.round(x), Math.round(y)]);
  hasMoved = true;
  drawStage();
});
canvas.addEventListener("lostpointercapture", () => {
  if (hasMoved) held?.drop();
  [held, state.isDragging, hasMoved] = [undefined, false, false];
});
new ResizeObserver(drawStage).observe(canvas);
