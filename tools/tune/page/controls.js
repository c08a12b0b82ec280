// The keyboard and gamepads, as the console's eight buttons.

const KEYS = { ArrowRight: 0, ArrowLeft: 1, ArrowUp: 2, ArrowDown: 3, KeyX: 4, KeyZ: 5, ShiftLeft: 6, ShiftRight: 6, Enter: 7 };
/** The standard gamepad's button for each bit. */
const PAD = [15, 14, 12, 13, 0, 2, 8, 9];
const PAD_OTHER_B = 1;

let held = 0;
/** A tap shorter than a frame still counts. */
let tapped = 0;

export const isTyping = (event) => event.target.matches("input:not([type=checkbox]), textarea");

addEventListener("keydown", (event) => {
  const activatesButton = event.code === "Enter" && event.target.matches("button");
  if (!(event.code in KEYS) || isTyping(event) || activatesButton || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  held |= 1 << KEYS[event.code];
  tapped |= held;
});
addEventListener("keyup", (event) => {
  if (event.code in KEYS) held &= ~(1 << KEYS[event.code]);
});
addEventListener("blur", () => (held = 0));

export function buttons() {
  let bits = held | tapped;
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const [x, y] = pad.axes;
    const others = [x > 0.5, x < -0.5, y < -0.5, y > 0.5, false, pad.buttons[PAD_OTHER_B]?.pressed];
    PAD.forEach((button, bit) => (bits |= (pad.buttons[button]?.pressed || others[bit] ? 1 : 0) << bit));
  }
  return bits;
}

/** The game has had its chance to see the taps so far. */
export function forgetTaps(bits) {
  tapped &= ~bits;
}
