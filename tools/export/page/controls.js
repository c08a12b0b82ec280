import { BUTTON, directions, KEYS, padButtons } from "./buttons.js";

/** @typedef {import("./buttons.js").Buttons} Buttons */

/** @param {Buttons} buttons @param {() => boolean} isPlaying */
export function listenToKeyboard(buttons, isPlaying) {
  addEventListener("keydown", (event) => {
    const bits = KEYS[event.code];
    // Someone who has reached one of the page's buttons with Tab presses it with these keys.
    const pressesControl = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (!bits || !isPlaying() || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    buttons.set(event.code, bits);
  });
  addEventListener("keyup", (event) => buttons.set(event.code, 0));
  addEventListener("blur", () => buttons.releaseAll());
}

/** @param {Buttons} buttons */
export function readGamepads(buttons) {
  let bits = 0;
  try {
    for (const pad of navigator.getGamepads()) bits |= pad ? padButtons(pad) : 0;
  } catch {
    // A frame may be denied gamepads, and so may a page that is served without HTTPS.
  }
  buttons.set("gamepads", bits);
}

/**
 * A thumb that lands on the cross steers until it lifts, wherever it strays. Any other can slide between the buttons,
 * and presses both A and B from between them.
 * @param {Buttons} buttons @param {HTMLElement} panel @param {HTMLElement} cross
 */
export function listenToTouch(buttons, panel, cross) {
  const REACH_PX = 12;
  const controls = [.../** @type {NodeListOf<HTMLElement>} */ (panel.querySelectorAll("[data-button]"))];
  /** @param {HTMLElement} control */
  const bitOf = (control) => BUTTON[/** @type {keyof typeof BUTTON} */ (control.dataset.button)];

  /** @param {PointerEvent} event */
  const steering = ({ clientX, clientY }) => {
    const { x, y, width } = cross.getBoundingClientRect();
    return directions(clientX - x - width / 2, clientY - y - width / 2, width / 10);
  };
  /** @param {PointerEvent} event */
  const pressing = ({ clientX, clientY }) => {
    const touched = controls.filter((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const outside = Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
      return !cross.contains(control) && outside < REACH_PX;
    });
    return touched.reduce((bits, control) => bits | bitOf(control), 0);
  };

  /** @type {Map<number, (event: PointerEvent) => number>} */
  const fingers = new Map();
  /** @param {PointerEvent} event */
  const follow = (event) => {
    buttons.set(`finger ${event.pointerId}`, fingers.get(event.pointerId)?.(event) ?? 0);
    for (const control of controls) control.classList.toggle("held", (buttons.held() & bitOf(control)) !== 0);
  };
  /** @param {PointerEvent} event */
  const lift = (event) => {
    fingers.delete(event.pointerId);
    follow(event);
  };
  panel.addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, cross.contains(/** @type {Node} */ (event.target)) ? steering : pressing);
    panel.setPointerCapture(event.pointerId);
    follow(event);
  });
  panel.addEventListener("pointermove", follow);
  panel.addEventListener("pointerup", lift);
  panel.addEventListener("pointercancel", lift);
  panel.addEventListener("contextmenu", (event) => event.preventDefault());
  // Safari zooms at a double tap and magnifies at a long one, whatever the style sheet says.
  panel.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
