import { HEIGHT, WIDTH } from "./emulator.js";

/**
 * The largest size, in CSS pixels, at which each of the console's pixels covers a whole number of the display's.
 * @param {number} width @param {number} height of the room @param {number} density the display's pixels to a CSS pixel
 */
export function crispSize(width, height, density) {
  // The browser rounds the room's size, so one that is exactly enough may seem a hair too small.
  const scale = Math.max(1, Math.floor(Math.min(width / WIDTH, height / HEIGHT) * density + 0.001));
  return [(WIDTH * scale) / density, (HEIGHT * scale) / density];
}

/**
 * Keeps the canvas as large as fits its parent, and returns a function that shows a frame.
 * @param {HTMLCanvasElement} canvas
 */
export function openScreen(canvas) {
  const room = /** @type {HTMLElement} */ (canvas.parentElement);
  const fit = () => {
    const { width, height } = room.getBoundingClientRect();
    [canvas.style.width, canvas.style.height] = crispSize(width, height, devicePixelRatio).map((side) => `${side}px`);
  };
  // Moving the window to another display changes the density and no size.
  const followDensity = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
  };
  new ResizeObserver(fit).observe(room);
  followDensity();
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(WIDTH, HEIGHT);
  return (/** @type {Uint8ClampedArray} */ pixels) => {
    image.data.set(pixels);
    context.putImageData(image, 0, 0);
  };
}
