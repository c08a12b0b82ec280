// Each animation of a sprite, as the ROM has it, with its origin and boxes.

import { ask, chooser, colour, hint, latest, loadImage, make } from "./common.js";
import { unusedNote } from "./unused.js";

const TICKS_PER_MILLISECOND = 0.0597;
/** A pose that holds its last frame is shown again after this many ticks. */
const HOLD_TICKS = 40;

let chosen;
let cards = [];

export async function show(panel, isCurrent) {
  const names = latest.project.sprites;
  const unused = unusedNote("sprites", latest.project.unusedSprites);
  if (!names.length) return panel.replaceChildren(unused || hint("This project has no sprites."));
  if (!names.includes(chosen)) chosen = names.includes("hero") ? "hero" : names[0];
  const sprite = await ask("sprite", { name: chosen });
  if (!sprite) return;
  const frames = Object.values(sprite.frames);
  await Promise.all(frames.map(async (frame) => (frame.image = await loadImage(frame.url))));
  if (!isCurrent()) return;
  const boxes = sprite.boxes.length ? sprite.boxes : [{ kind: "by default", size: sprite.size }];
  const extents = frames.flatMap(({ x, y, image }) => [-x, -y, x + image.width, y + image.height]);
  const reach = 3 + Math.max(...extents, ...boxes.flatMap((box) => box.size.map((side) => side / 2)));
  const zoom = Math.max(2, Math.floor(80 / reach));
  const inRom = sprite.animations.filter(({ steps }) => steps.every((step) => sprite.frames[step.frame]));
  cards = inRom.map((animation) => {
    const canvas = make("canvas", { width: 2 * reach * zoom, height: 2 * reach * zoom });
    return { canvas, animation, frames: sprite.frames, boxes, zoom };
  });
  const caption = ({ pose, facing }) => (facing ? `${pose}_${facing.toLowerCase()}` : pose);
  const figure = ({ canvas, animation: { pose, facing, steps, holds } }) => {
    const timing = `${steps.map((step) => step.ticks).join(" + ")} ticks${holds ? ", once" : ""}`;
    return make("figure", {}, canvas, make("figcaption", {}, caption({ pose, facing }), hint(timing)));
  };
  const choose = (name) => {
    chosen = name;
    show(panel, isCurrent);
  };
  const sizes = boxes.map(({ kind, size }) => `${kind} ${size.join("×")}`).join(", ");
  panel.replaceChildren(
    chooser([...names].sort(), chosen, choose),
    unused,
    hint(`The cross is the origin, and the outline is the hit box: ${sizes}. Save the image in its own editor, and the game follows.`),
    make("div", { className: "cards" }, cards.map(figure)),
    unusedNote("animations", sprite.animations.filter((animation) => !inRom.includes(animation)).map(caption)),
  );
}

export function update() {
  for (const { canvas, animation: { steps, holds }, frames, boxes, zoom } of cards) {
    const length = steps.reduce((sum, step) => sum + step.ticks, holds ? HOLD_TICKS : 0);
    let ticks = (performance.now() * TICKS_PER_MILLISECOND) % length;
    const step = steps.find((step) => (ticks -= step.ticks) < 0) ?? steps.at(-1);
    const { image, x, y } = frames[step.frame];
    const context = canvas.getContext("2d");
    context.reset();
    Object.assign(context, { imageSmoothingEnabled: false, fillStyle: "#6f7489", lineWidth: 2 / zoom });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.translate(canvas.width / 2, canvas.height / 2);
    context.scale(step.mirrored ? -zoom : zoom, zoom);
    context.drawImage(image, x, y);
    context.strokeStyle = colour("good");
    for (const { size: [width, height] } of boxes) context.strokeRect(-width / 2, -height / 2, width, height);
    context.strokeStyle = colour("new");
    context.stroke(new Path2D("M-1.5 0h3M0 -1.5v3"));
  }
}
