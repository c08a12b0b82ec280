/** After a longer stall the game goes on from where it was, and does not rush to catch up. */
const LONGEST_GAP_MS = 70;
/** A second frame in one refresh waits for this much lateness, or the jitter of a 60 Hz display would cause many. */
const SLACK_MS = 4;

/** Keeps the console's speed, whatever the display's rate. */
export class Pace {
  /** @type {number | undefined} */
  #previous;
  #owed = 0;

  /**
   * Runs the frames that are due, and returns how many that was.
   * @param {number} now in milliseconds
   * @param {() => number} runFrame returns the milliseconds that the frame takes on a console
   */
  advance(now, runFrame) {
    this.#owed += Math.min(now - (this.#previous ?? now), LONGEST_GAP_MS);
    this.#previous = now;
    let frames = 0;
    for (; this.#owed > (frames ? SLACK_MS : 0); frames++) this.#owed -= runFrame();
    return frames;
  }

  /** The time until the next `advance` does not count. */
  pause() {
    this.#previous = undefined;
  }
}
