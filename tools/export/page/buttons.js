/** The bits that the core takes. */
export const BUTTON = { right: 1, left: 2, up: 4, down: 8, a: 16, b: 32, select: 64, start: 128 };

/** By a key's place on the keyboard. @type {Record<string, number | undefined>} */
export const KEYS = {
  ArrowRight: BUTTON.right, ArrowLeft: BUTTON.left, ArrowUp: BUTTON.up, ArrowDown: BUTTON.down,
  KeyD: BUTTON.right, KeyA: BUTTON.left, KeyW: BUTTON.up, KeyS: BUTTON.down,
  KeyX: BUTTON.a, KeyK: BUTTON.a, Space: BUTTON.a,
  KeyZ: BUTTON.b, KeyY: BUTTON.b, KeyJ: BUTTON.b,
  Enter: BUTTON.start, NumpadEnter: BUTTON.start,
  ShiftLeft: BUTTON.select, ShiftRight: BUTTON.select, Backspace: BUTTON.select,
};

/** By a button's number in the standard layout of a gamepad. @type {Record<number, number | undefined>} */
const PAD_BUTTONS = {
  0: BUTTON.a, 1: BUTTON.b, 2: BUTTON.b, 3: BUTTON.a, 8: BUTTON.select, 9: BUTTON.start,
  12: BUTTON.up, 13: BUTTON.down, 14: BUTTON.left, 15: BUTTON.right,
};

/**
 * The directions for a stick or a thumb at an offset from its centre. Diagonals get the narrower sectors.
 * @param {number} x @param {number} y @param {number} deadZone
 */
export function directions(x, y, deadZone) {
  const distance = Math.hypot(x, y);
  if (distance < deadZone) return 0;
  /** @type {(offset: number, less: number, more: number) => number} */
  const along = (offset, less, more) => (Math.abs(offset) < distance / 2 ? 0 : offset < 0 ? less : more);
  return along(x, BUTTON.left, BUTTON.right) | along(y, BUTTON.up, BUTTON.down);
}

/** @param {Pick<Gamepad, "axes" | "buttons">} pad */
export function padButtons({ axes, buttons }) {
  const stick = directions(axes[0] ?? 0, axes[1] ?? 0, 0.5);
  return buttons.reduce((bits, { pressed }, number) => bits | (pressed ? (PAD_BUTTONS[number] ?? 0) : 0), stick);
}

/** What all keys, fingers and gamepads hold. */
export class Buttons {
  /** @type {Map<string, number>} */
  #bySource = new Map();
  #unseen = 0;

  /** @param {string} source @param {number} bits */
  set(source, bits) {
    this.#unseen |= bits & ~this.held();
    if (bits) this.#bySource.set(source, bits);
    else this.#bySource.delete(source);
  }

  releaseAll() {
    this.#bySource.clear();
    this.#unseen = 0;
  }

  held() {
    return [...this.#bySource.values()].reduce((all, bits) => all | bits, 0);
  }

  /** The buttons for one frame. A tap between two frames counts, and opposite directions cancel out. */
  take() {
    let bits = this.held() | this.#unseen;
    this.#unseen = 0;
    for (const axis of [BUTTON.left | BUTTON.right, BUTTON.up | BUTTON.down]) {
      if ((bits & axis) === axis) bits &= ~axis;
    }
    return bits;
  }
}
