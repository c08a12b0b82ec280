// The World tab: every area, with a line from each door to where it leads.

import { button, hint, make, makeSvg, redraw } from "./dom.js";
import { iconButton } from "./icons.js";
import { goTo, latest } from "./project.js";
import { read } from "./server.js";
import { findLinks, inWalkingOrder } from "./world-links.js";

/** @typedef {import("./world-links.js").WorldArea} WorldArea */

/** How much of the tab the pictures fill at first. */
const FILLED_SHARE = 0.36;
const ZOOM_STEP = Math.SQRT2;

const root = make("div", { className: "editor world" });
let zoom = 1;

export const needsGame = false;

/**
 * @param {HTMLElement} panel
 * @param {() => boolean} isCurrent
 */
export async function show(panel, isCurrent) {
  if (root.parentElement !== panel) panel.replaceChildren(root);
  try {
    /** @type {[{ areas: WorldArea[] }, import("./project.js").Contents]} */
    const [{ areas }, { start }] = await Promise.all([read("world"), read("contents")]);
    if (isCurrent()) layOut(areas, start?.split(".")[0] ?? "");
  } catch (error) {
    root.replaceChildren(make("pre", { className: "problem" }, error instanceof Error ? error.message : ""));
  }
}

/**
 * @param {WorldArea[]} areas
 * @param {string} start
 */
function layOut(areas, start) {
  const links = findLinks(areas);
  const cells = areas.reduce((sum, { size }) => sum + (size ? size[0] * size[1] : 0), 1);
  const widest = Math.max(...areas.map(({ size }) => size?.[0] ?? 1));
  const fitting = Math.min(32, Math.sqrt((FILLED_SHARE * root.clientWidth * root.clientHeight) / cells), (root.clientWidth - 80) / widest);
  const side = zoom * Math.max(2, fitting);
  const pictures = new Map(areas.map((area) => {
    const [width, height] = (area.size ?? [10, 8]).map((cells) => Math.round(cells * side));
    return [area, area.picture ? make("img", { src: area.picture, alt: "", width, height, className: side < 16 ? "" : "sharp" }) : make("canvas", { width, height })];
  }));
  const lines = makeSvg("svg", { "aria-hidden": "true" });
  /** @param {WorldArea} [area] */
  const highlight = (area) => {
    for (const [index, { from, to }] of links.entries()) lines.children[index]?.classList.toggle("faint", !!area && from !== area && to !== area);
  };
  /** @param {WorldArea} area */
  const card = (area) => {
    const own = links.filter(({ from }) => from === area);
    const notes = [
      area.name === start && "start",
      !latest.project?.areas.some(({ name }) => name === area.name) && "not in the ROM",
      own.some(({ place }) => !place) && "a door leads nowhere",
    ];
    const title = own.length ? `Doors to ${[...new Set(own.map(({ target }) => target))].join(", ")}` : "No doors";
    const caption = make("span", {}, area.name, notes.map((note) => note && make("small", { className: "badge" }, note)));
    const [light, dim] = [() => highlight(area), () => highlight()];
    return button(`area-${area.name}`, [caption, pictures.get(area)], () => goTo("map", { area: area.name }),
      { title, onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim });
  };
  const cards = make("div", { className: "areas" }, inWalkingOrder(areas, links, start).map(card), lines);
  /** @type {(area: WorldArea, object: import("./world-links.js").MapObject) => number[]} */
  const centre = (area, { x, y, width, height }) => {
    const [picture, all] = [pictures.get(area)?.getBoundingClientRect(), cards.getBoundingClientRect()];
    return [(picture?.left ?? 0) - all.left + (x + width / 2) * side, (picture?.top ?? 0) - all.top + (y + height / 2) * side];
  };
  /** @param {import("./world-links.js").Link} link */
  const line = ({ from, door, to, place }) => {
    const [x, y] = centre(from, door);
    if (!to || !place) return makeSvg("g", { class: "broken" }, makeSvg("circle", { cx: x, cy: y, r: 6 }));
    const [endX, endY] = centre(to, place);
    // The bend keeps the way there apart from the way back.
    const bend = [(x + endX) / 2 + (endY - y) / 8, (y + endY) / 2 - (endX - x) / 8];
    const arrow = `translate(${endX} ${endY}) rotate(${(Math.atan2(endY - bend[1], endX - bend[0]) * 180) / Math.PI})`;
    return makeSvg("g", {}, makeSvg("path", { class: "way", d: `M${x} ${y}Q${bend} ${endX} ${endY}` }),
      makeSvg("circle", { cx: x, cy: y, r: 3.5 }), makeSvg("path", { d: "M2 0l-10 -5v10z", transform: arrow }));
  };
  new ResizeObserver(() => lines.replaceChildren(...links.map(line))).observe(cards);
  const zoomBy = (/** @type {number} */ factor) => () => {
    zoom = Math.max(0.25, Math.min(8, zoom * factor));
    layOut(areas, start);
  };
  redraw(root, () => [
    make("div", { className: "bar top" },
      hint(`${areas.length} areas and ${links.length} doors. Point at an area to pick out its doors, or click it to edit it.`),
      make("span", { className: "end" }),
      iconButton("zoom-out", "minus", "Zoom out", zoomBy(1 / ZOOM_STEP)),
      iconButton("zoom-in", "plus", "Zoom in", zoomBy(ZOOM_STEP))),
    make("div", { className: "scroll" }, cards),
  ]);
}
