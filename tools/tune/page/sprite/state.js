// The sprite that is open, and what the user has chosen in it.

/**
 * @typedef {[left: number, top: number, right: number, bottom: number]} Edges Measured from the origin.
 * @typedef {{ frame: number, mirrored: boolean, ticks: number }} Step
 * @typedef {{ name: string, steps: Step[], once: boolean }} Animation
 * @typedef {{ url: string, edges: Edges, boxes: Record<string, Edges> }} Frame
 *
 * @typedef {object} SpriteAnswer
 * @property {{ name: string, image: string, frame: number[] | null, margin: number, spacing: number, isScaled: boolean, boxes: string[] }} keys
 * @property {{ frames: boolean, origin: boolean, hitbox: boolean, animations: string[], boxes: string[] }} owned By its image file.
 * @property {Frame[]} frames
 * @property {[number, number] | null} hitbox
 * @property {string[]} kindsWithOwnHitbox
 * @property {Animation[]} animations
 * @property {string | null} problem
 *
 * @typedef {SpriteAnswer & { images: HTMLImageElement[] } & import("../server.js").Shown} Sprite
 */

import { edit } from "../server.js";

export const state = {
  /** @type {Sprite | undefined} */
  sprite: undefined,
  name: "hero",
  animation: "",
  /** @type {number | undefined} The step that the stage shows. Without one, it shows `frame`. */
  step: 0,
  frame: 0,
  hasOnionSkin: true,
  editsEveryFrame: true,
  isDragging: false,
};

/** The tab listens for `chosen`, after a change of `state`, and for `edited`, after one of the files. */
export const events = new EventTarget();

/** @param {Partial<typeof state>} choices */
export function choose(choices) {
  Object.assign(state, choices);
  events.dispatchEvent(new Event("chosen"));
}

export const reload = () => events.dispatchEvent(new Event("edited"));

/** @param {Sprite} sprite */
export const chosenAnimation = (sprite) =>
  sprite.animations.find(({ name }) => name === state.animation) ?? sprite.animations.find(({ name }) => name.startsWith("idle")) ?? sprite.animations.at(0);

/**
 * @param {Sprite} sprite
 * @returns {Step} What the stage shows.
 */
export function shownStep(sprite) {
  const step = state.step === undefined ? undefined : chosenAnimation(sprite)?.steps[state.step];
  return step ?? { frame: Math.max(0, Math.min(state.frame, sprite.frames.length - 1)), mirrored: false, ticks: 8 };
}

/**
 * @param {Sprite} sprite
 * @param {object} setting
 * @param {(reason: string) => void} [refused]
 */
export async function setSprite(sprite, setting, refused) {
  const isAccepted = await edit(sprite, { set_sprite: { sprite: sprite.keys.name, setting } }, { refused });
  reload();
  return isAccepted;
}

/**
 * Gives the shown frame a box, or every frame.
 * @param {Sprite} sprite
 * @param {string} name
 * @param {Edges} edges
 */
export function setBox(sprite, name, edges) {
  const shown = shownStep(sprite).frame;
  for (const [index, frame] of sprite.frames.entries()) if (state.editsEveryFrame || index === shown) frame.boxes[name] = edges;
  return setSprite(sprite, { box: { name, edges: sprite.frames.map(({ boxes }) => boxes[name] ?? edges) } });
}

/** @param {Sprite} sprite */
export const canMoveOrigin = ({ owned, keys }) => !owned.origin && !keys.isScaled;
