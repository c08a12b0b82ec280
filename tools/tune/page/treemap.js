// The budget's treemap: an image, in which nothing can run, with a tooltip for each box.

/** @typedef {{ x: number, y: number, width: number, height: number, tip: string }} Box */

/**
 * @param {{ url: string, boxes: Box[] }} treemap Drawn at the size that it is shown at.
 * @returns {HTMLElement}
 */
export function treemapFigure({ url, boxes }) {
  const image = Object.assign(new Image(), { id: "treemap", src: url, alt: "The ROM's bytes, by owner", useMap: "#boxes" });
  const map = Object.assign(document.createElement("map"), { name: "boxes" });
  for (const { x, y, width, height, tip } of boxes) {
    const coords = [x, y, x + width, y + height].map(Math.round).join();
    map.append(Object.assign(document.createElement("area"), { coords, title: tip }));
  }
  const figure = document.createElement("figure");
  figure.append(image, map);
  return figure;
}
