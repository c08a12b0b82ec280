import { Buttons } from "./buttons.js";
import { readGamepads } from "./controls.js";
import { Emulator } from "./emulator.js";
import { Pace } from "./pace.js";

const STORE_INTERVAL_MS = 250;

/**
 * @typedef {object} Parts
 * @property {WebAssembly.Module} core
 * @property {import("./emulator.js").Cartridge} cartridge
 * @property {import("./saves.js").SaveStore} saves
 * @property {(pixels: Uint8ClampedArray) => void} show
 */

/** Runs the game in real time, and keeps its save. */
export class Player {
  buttons = new Buttons();
  /** Absent while the browser allows none. @type {import("./sound.js").Sound | undefined} */
  sound;
  #parts;
  #pace = new Pace();
  /** @type {number | undefined} */
  #request;
  #storedAt = 0;
  #storedRam;

  /** @param {Parts} parts */
  static async start(parts) {
    const emulator = await Emulator.start(parts.core, parts.cartridge);
    const save = emulator.hasBattery ? parts.saves.read() : undefined;
    if (save) emulator.loadBattery(save);
    return new Player(parts, emulator);
  }

  /** @param {Parts} parts @param {Emulator} emulator */
  constructor(parts, emulator) {
    this.#parts = parts;
    this.emulator = emulator;
    this.#storedRam = emulator.memory("cartridge").slice();
  }

  get isPlaying() {
    return this.#request !== undefined;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing) {
      this.#request ??= requestAnimationFrame((now) => this.#refresh(now));
    } else {
      if (this.#request !== undefined) cancelAnimationFrame(this.#request);
      this.#request = undefined;
      this.#pace.pause();
      this.buttons.releaseAll();
      this.storeChanges();
    }
  }

  /** Switches the console off and on, with this in the cartridge. @param {Uint8Array} save */
  async restartWith(save) {
    this.emulator = await Emulator.start(this.#parts.core, this.#parts.cartridge);
    this.emulator.loadBattery(save);
    this.#store();
  }

  /** Only a change is stored, so that a second tab which stands idle overwrites nothing. */
  storeChanges() {
    const hasChanged = () => this.emulator.memory("cartridge").some((byte, at) => byte !== this.#storedRam[at]);
    if (this.emulator.hasBattery && hasChanged()) this.#store();
  }

  #store() {
    this.#storedRam = this.emulator.memory("cartridge").slice();
    this.#parts.saves.write(this.emulator.battery());
  }

  /** @param {number} now */
  #refresh(now) {
    this.#request = requestAnimationFrame((next) => this.#refresh(next));
    readGamepads(this.buttons);
    if (this.#pace.advance(now, () => this.#runFrame())) this.#parts.show(this.emulator.screen());
    if (now - this.#storedAt > STORE_INTERVAL_MS) {
      this.#storedAt = now;
      this.storeChanges();
    }
  }

  #runFrame() {
    const milliseconds = this.emulator.runFrame(this.buttons.take());
    if (this.sound) {
      this.sound.play(this.emulator.samples());
      this.emulator.setSampleRate(this.sound.wantedRate());
    }
    return milliseconds;
  }
}
