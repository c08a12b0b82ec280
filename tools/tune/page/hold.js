// A button that acts once for a click, and repeats while it is held.

/** Longer than a slow click. */
const FIRST_REPEAT_MILLISECONDS = 400;
const REPEAT_MILLISECONDS = 70;
const POLL_MILLISECONDS = 10;

/** @typedef {{ now: () => number, sleep: (milliseconds: number) => Promise<void> }} Clock */

/** @type {Clock} */
const realClock = {
  now: () => performance.now(),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
};

export class RepeatingButton {
  #clock;
  #isHeld = false;
  /** A press counts even if it is over before `nextStep` is called. */
  #presses = 0;
  #repeatAt = 0;

  /** @param {Clock} clock */
  constructor(clock = realClock) {
    this.#clock = clock;
  }

  press() {
    if (!this.#isHeld) this.#presses++;
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
  }

  click() {
    this.#presses++;
  }

  /** @returns {Promise<boolean>} Whether to act now. While the button is held, this waits for the next repeat. */
  async nextStep() {
    const clock = this.#clock;
    while (!this.#presses && this.#isHeld && clock.now() < this.#repeatAt) await clock.sleep(POLL_MILLISECONDS);
    if (!this.#presses && !this.#isHeld) return false;
    this.#repeatAt = clock.now() + (this.#presses ? FIRST_REPEAT_MILLISECONDS : REPEAT_MILLISECONDS);
    this.#presses = Math.max(0, this.#presses - 1);
    return true;
  }
}
