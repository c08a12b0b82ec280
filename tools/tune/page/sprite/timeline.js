// A sprite's frames, and the steps of its animations, which are arranged from them.

import { openForm, textInput } from "../dialog.js";
import { bar, button, checkbox, dropdown, field, hint, make, numberBox, section } from "../dom.js";
import { iconButton } from "../icons.js";
import { nameKey } from "../project.js";
import { choose, chosenAnimation, setSprite, shownStep, state } from "./state.js";

/**
 * @typedef {import("./state.js").Animation} Animation
 * @typedef {import("./state.js").Sprite} Sprite
 * @typedef {import("./state.js").Step} Step
 */

const THUMBNAIL_SIDE = 48;
const DRAG_PIXELS = 6;
const USUAL_TICKS = 8;
const USUAL_NAMES = ["idle", "walk", "jump", "climb"].flatMap((pose) => ["", "_side", "_down", "_up"].map((facing) => pose + facing));

/** @param {Sprite} sprite */
export function timeline(sprite) {
  const animation = chosenAnimation(sprite);
  const isLocked = !animation || sprite.owned.animations.includes(animation.name);
  const steps = animation?.steps ?? [];
  /** @type {(change: Partial<Animation>, step?: number) => void} */
  const save = (change, step = state.step) => {
    if (!animation || isLocked) return;
    setSprite(sprite, { animation: { ...Object.assign(animation, change) } });
    choose({ step, animation: animation.name });
  };
  /** @type {(frame: number, at: number) => void} */
  const insert = (frame, at) => save({ steps: steps.toSpliced(at, 0, { frame, mirrored: false, ticks: steps.at(-1)?.ticks ?? USUAL_TICKS }) }, at);
  /** @type {(from: number, to: number) => void} */
  const move = (from, to) => save({ steps: steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]) }, to);

  const strip = make("ol", { className: "strip scroll steps" });
  strip.append(...steps.map((step, index) => {
    const picture = thumbnail(sprite, step, `step-${index}`, `Step ${index + 1}: frame ${step.frame}`, index === state.step, () => choose({ step: index }));
    if (!isLocked) dragToStrip(picture, strip, (gap) => move(index, gap > index ? gap - 1 : gap));
    const setTicks = (/** @type {number} */ ticks) => save({ steps: steps.with(index, { ...step, ticks }) }, index);
    return make("li", {}, picture, numberBox(`ticks-${index}`, step.ticks, [1, 65535], setTicks, { ariaLabel: `Ticks of step ${index + 1}`, title: "Ticks", disabled: isLocked }));
  }));
  const frames = sprite.frames.map((_, frame) => {
    const isShown = state.step === undefined && frame === shownStep(sprite).frame;
    const picture = thumbnail(sprite, { frame, mirrored: false }, `frame-${frame}`, `Frame ${frame}`, isShown, () => choose({ frame, step: undefined }));
    if (!isLocked) dragToStrip(picture, strip, (gap) => insert(frame, gap));
    return make("li", {}, picture, iconButton(`add-frame-${frame}`, "plus", `Add frame ${frame} to the animation`, () => insert(frame, steps.length), { disabled: isLocked }));
  });

  const at = state.step ?? -1;
  const disabled = isLocked || !steps[at];
  const names = sprite.animations.map(({ name }) => name);
  const note = !animation ? "With no animation, the sprite loops through all its frames." : isLocked && `${sprite.keys.image} defines this animation.`;
  return [
    section("Frames", make("ol", { className: "strip scroll" }, frames)),
    section("Animation",
      bar(
        animation && dropdown("animation", names, animation.name, (name) => choose({ animation: name, step: 0 }), { ariaLabel: "Animation" }),
        button("new-animation", "New…", () => openNewAnimation(sprite), { disabled: !sprite.frames.length, ariaLabel: "New animation" }),
        animation && [
          button("remove-animation", "Delete", () => save({ steps: [] }, 0), { disabled: isLocked, ariaLabel: "Delete the animation" }),
          make("label", {}, checkbox("plays-once", animation.once, (once) => save({ once }), { disabled: isLocked || !steps.length }), " Plays once"),
          make("span", { className: "end" }),
          iconButton("step-earlier", "left", "Move the step earlier", () => move(at, at - 1), { disabled: disabled || at === 0 }),
          iconButton("step-later", "right", "Move the step later", () => move(at, at + 1), { disabled: disabled || at === steps.length - 1 }),
          iconButton("mirror-step", "mirror", "Mirror the step", () => save({ steps: steps.with(at, { ...steps[at], mirrored: !steps[at].mirrored }) }),
            { disabled, ariaPressed: String(!!steps[at]?.mirrored) }),
          iconButton("remove-step", "remove", "Remove the step", () => save({ steps: steps.toSpliced(at, 1) }, Math.max(0, at - 1)), { disabled: disabled || steps.length < 2 }),
        ]),
      animation && strip, note && hint(note)),
  ];
}

/**
 * @param {Sprite} sprite
 * @param {Pick<Step, "frame" | "mirrored">} step
 * @param {string} name
 * @param {string} ariaLabel
 * @param {boolean} isPressed
 * @param {() => void} onclick
 */
function thumbnail({ images }, { frame, mirrored }, name, ariaLabel, isPressed, onclick) {
  const { src, width, height } = images[frame] ?? { src: "data:,", width: 1, height: 1 };
  const fitting = THUMBNAIL_SIDE / Math.max(width, height);
  const zoom = Math.floor(fitting) || fitting;
  const image = make("img", { src, alt: "", width: width * zoom, height: height * zoom, draggable: false, className: mirrored ? "mirrored" : "" });
  return button(name, [image, make("small", {}, `${frame}${mirrored ? "m" : ""}`)], onclick, { className: "thumbnail", ariaLabel, ariaPressed: String(isPressed) });
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} strip
 * @param {(gap: number) => void} drop Is told how many steps come before the place where it was let go.
 */
function dragToStrip(element, strip, drop) {
  /** @type {PointerEvent | undefined} */
  let start;
  /** @type {number | undefined} */
  let gap;
  element.addEventListener("pointerdown", (event) => {
    [start, gap] = [event, undefined];
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!start || Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_PIXELS) return;
    const [steps, { left, top, bottom }] = [[...strip.children], strip.getBoundingClientRect()];
    const isPassed = (/** @type {Element} */ step) => step.getBoundingClientRect().left + step.clientWidth / 2 < clientX;
    gap = clientX >= left - THUMBNAIL_SIDE / 2 && clientY >= top && clientY <= bottom ? steps.filter(isPassed).length : undefined;
    for (const [index, step] of steps.entries()) step.className = index === gap ? "after-gap" : index + 1 === gap ? "before-gap" : "";
  });
  // This comes before the button's own click, which would select what was dragged.
  element.addEventListener("pointerup", () => {
    start = undefined;
    if (gap === undefined) return;
    element.onclick = null;
    drop(gap);
  });
}

/** @param {Sprite} sprite */
function openNewAnimation(sprite) {
  const free = USUAL_NAMES.filter((name) => sprite.animations.every((animation) => animation.name !== name));
  const name = textInput("name", sprite.animations.length ? "" : "idle");
  name.setAttribute("list", "poses");
  const fields = [field("Name", name), make("datalist", { id: "poses" }, free.map((value) => make("option", { value }))),
    hint("The engine shows idle, walk, jump and climb by itself. Add _side, _down or _up for one direction.")];
  openForm("New animation", "Create", fields, async ({ name }, refused) => {
    if (sprite.animations.some((animation) => animation.name === nameKey(name))) return refused("This sprite has that animation already.");
    const steps = [{ frame: shownStep(sprite).frame, mirrored: false, ticks: USUAL_TICKS }];
    const isAccepted = await setSprite(sprite, { animation: { name, steps, once: false } }, refused);
    if (isAccepted) Object.assign(state, { animation: nameKey(name), step: 0 });
    return isAccepted;
  });
}
