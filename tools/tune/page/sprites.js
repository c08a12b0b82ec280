// The Sprites tab: it loads a sprite, and lays out the stage, the settings and the timeline.

import { numberInput, openForm, textInput } from "./dialog.js";
import { button, checkbox, contextOf, dropdown, field, hint, loadImage, make, redraw } from "./dom.js";
import { imageChoice } from "./image-choice.js";
import { latest, nameKey } from "./project.js";
import { ask, edit, read } from "./server.js";
import { unusedNote } from "./unused.js";
import { settings } from "./sprite/settings.js";
import { canvas, drawStage, drawStep } from "./sprite/stage.js";
import { choose, chosenAnimation, events, state } from "./sprite/state.js";
import { timeline } from "./sprite/timeline.js";

/** @typedef {import("./sprite/state.js").Sprite} Sprite */

const TICKS_PER_MILLISECOND = 0.0597;
/** An animation that plays once is shown again after this many ticks. */
const HOLD_TICKS = 40;
const PREVIEW_SIDE = 96;

const top = make("div", { className: "bar top" });
const preview = make("canvas", { id: "preview", width: PREVIEW_SIDE, height: PREVIEW_SIDE, role: "img", ariaLabel: "The animation, playing" });
const notice = make("div", { className: "notice" });
const side = make("div", { className: "side" });
const strips = make("div", { className: "timeline" });
const root = make("div", { className: "editor sprites" }, top, make("div", { className: "stage" }, canvas, preview, notice), make("aside", {}, side), strips);

/** @type {import("./project.js").Contents | undefined} */
let contents;
let problem = "";
/** @type {string[]} */
let unusedAnimations = [];
let loads = 0;

export const needsGame = false;

/** @param {HTMLElement} panel */
export function show(panel) {
  if (root.parentElement !== panel) panel.replaceChildren(root);
  return load();
}

/** Plays the chosen animation. */
export function update() {
  const [{ sprite }, context] = [state, contextOf(preview)];
  context.reset();
  preview.hidden = !sprite?.frames.length;
  if (!sprite?.frames.length) return;
  const { steps, once } = chosenAnimation(sprite) ?? { steps: sprite.frames.map((_, frame) => ({ frame, mirrored: false, ticks: 8 })), once: false };
  let ticks = (performance.now() * TICKS_PER_MILLISECOND) % steps.reduce((sum, step) => sum + step.ticks, once ? HOLD_TICKS : 0);
  const step = steps.find((step) => {
    ticks -= step.ticks;
    return ticks < 0;
  }) ?? steps.at(-1);
  const fitting = PREVIEW_SIDE / 2 / Math.max(...sprite.frames.flatMap(({ edges }) => edges.map(Math.abs)));
  const zoom = Math.min(4, Math.floor(fitting) || fitting);
  Object.assign(context, { imageSmoothingEnabled: false }).setTransform(zoom, 0, 0, zoom, PREVIEW_SIDE / 2, PREVIEW_SIDE / 2);
  if (step) drawStep(context, sprite, step);
}

async function load() {
  const ticket = ++loads;
  try {
    /** @type {import("./project.js").Contents} */
    const names = await read("contents");
    if (ticket !== loads) return;
    contents = names;
    if (!names.sprites.includes(state.name)) state.name = names.sprites[0];
    if (!state.name) throw new Error(names.problem ?? "This project has no sprites yet.");
    const unused = await findUnusedAnimations(state.name);
    /** @param {Omit<Sprite, "images">} answer */
    const withImages = async (answer) => ({ ...answer, images: await Promise.all(answer.frames.map(({ url }) => loadImage(url))) });
    /** @type {Sprite} */
    const sprite = await read({ sprite: state.name }, () => ticket === loads && state.isDragging, withImages);
    if (ticket !== loads) return;
    [state.sprite, problem, unusedAnimations] = [sprite, sprite.problem ?? "", unused];
  } catch (error) {
    if (ticket !== loads) return;
    [state.sprite, problem] = [undefined, error instanceof Error ? error.message : String(error)];
  }
  layOut();
}

/** @param {string} name */
async function findUnusedAnimations(name) {
  if (!latest.project?.sprites.includes(name)) return [];
  const built = /** @type {{ animations: { pose: string, steps: { frame: number }[] }[], frames: object } | undefined} */ (await ask("sprite", { name }, () => {}));
  const unused = built?.animations.filter(({ steps }) => steps.some(({ frame }) => !(frame in built.frames))) ?? [];
  return [...new Set(unused.map(({ pose }) => pose))];
}

/** @param {string} name */
function open(name) {
  Object.assign(state, { name, animation: "", step: 0, frame: 0 });
  return load();
}

function layOut() {
  const { sprite } = state;
  redraw(top, () => [
    dropdown("sprite", contents?.sprites ?? [], state.name, open, { ariaLabel: "Sprite" }),
    button("new-sprite", "New sprite…", openNewSprite, { disabled: !!contents?.problem }),
    hint(sprite?.keys.image),
    make("label", { className: "end", title: "Shows the step before, faintly" }, checkbox("onion-skin", state.hasOnionSkin, (hasOnionSkin) => choose({ hasOnionSkin })), " Onion skin"),
  ]);
  redraw(notice, () => [problem && make("pre", { className: "problem" }, problem)]);
  redraw(side, () => [sprite && settings(sprite), unusedNote("sprites", latest.project?.unusedSprites ?? []), unusedNote("animations", unusedAnimations)]);
  redraw(strips, () => [sprite && timeline(sprite)]);
  drawStage();
}

async function openNewSprite() {
  const name = textInput("name");
  const image = await imageChoice("Image", /\.(png|ase|aseprite)$/i, (stem) => {
    name.value ||= nameKey(stem);
  });
  const size = [numberInput("width", "Width of a frame", 16), numberInput("height", "Height of a frame", 16)];
  const isCut = checkbox("cut", true, (on) => size.map((box) => box.toggleAttribute("disabled", !on)), { ariaLabel: "Cut it into frames" });
  const fields = [image.fields, field("Name", name), field("Frames", isCut, size[0], "×", size[1]), hint("A kind of the same name shows this sprite.")];
  openForm("New sprite", "Create", fields, async ({ name, cut, width, height }, refused) => {
    const sprite = { name, image: await image.value(), frame: cut ? [Number(width), Number(height)] : null };
    if (!contents || !(await edit(contents, { add_sprite: sprite }, { refused }))) return false;
    await open(nameKey(name));
    return true;
  });
}

events.addEventListener("chosen", layOut);
events.addEventListener("edited", load);
