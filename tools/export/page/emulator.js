export const WIDTH = 160;
export const HEIGHT = 144;
export const SAMPLE_RATE = 48000;
const TICKS_PER_MILLISECOND = 8388.608;

/** SameBoy's numbers for the console's memories. */
const REGIONS = { wram: 1, cartridge: 2, vram: 3, hram: 4, oam: 7 };

/**
 * @typedef {object} Cartridge
 * @property {Uint8Array} rom
 * @property {Uint8Array} state SameBoy's save state from just before the first instruction
 * @property {boolean} colour
 */

/** One console, from power-on. Its functions are those of core/player.c. */
export class Emulator {
  /** @type {Record<string, (...values: number[]) => number>} */
  #core;
  #memory;
  #batteryAt;
  #batterySize;

  /** @param {WebAssembly.Module} core @param {Cartridge} cartridge */
  static async start(core, cartridge) {
    const page = { sin: Math.sin, cos: Math.cos, pow: Math.pow, seconds: () => Date.now() / 1000 };
    return new Emulator(await WebAssembly.instantiate(core, { page }), cartridge);
  }

  /** @param {WebAssembly.Instance} instance @param {Cartridge} cartridge */
  constructor({ exports }, { rom, state, colour }) {
    this.#core = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    const [romAt, stateAt] = [rom, state].map((bytes) => {
      const at = this.#core.allocate(bytes.length);
      this.#bytes(at, bytes.length).set(bytes);
      return at;
    });
    if (!this.#core.power_on(Number(colour), romAt, rom.length, stateAt, state.length, SAMPLE_RATE)) {
      throw new Error("the emulator refused the game");
    }
    this.#batterySize = this.#core.battery_size();
    this.#batteryAt = this.#core.allocate(this.#batterySize);
  }

  /** @param {number} at @param {number} length */
  #bytes(at, length) {
    return new Uint8Array(this.#memory.buffer, at, length);
  }

  /** Returns the milliseconds that the frame takes on a console. @param {number} buttons */
  runFrame(buttons) {
    return this.#core.run_frame(buttons) / TICKS_PER_MILLISECOND;
  }

  /** The last whole frame, as RGBA. */
  screen() {
    return new Uint8ClampedArray(this.#memory.buffer, this.#core.screen(), WIDTH * HEIGHT * 4);
  }

  /** The last frame's sound, left and right in turn. */
  samples() {
    return new Int16Array(this.#memory.buffer, this.#core.samples(), this.#core.sample_count() * 2);
  }

  /** @param {number} rate */
  setSampleRate(rate) {
    this.#core.set_sample_rate(rate);
  }

  /** @param {keyof typeof REGIONS} name */
  memory(name) {
    return this.#bytes(this.#core.region(REGIONS[name]), this.#core.region_size(REGIONS[name]));
  }

  get hasBattery() {
    return this.#batterySize > 0;
  }

  /** A `.sav` file: the cartridge's RAM, and then its clock if it has one. */
  battery() {
    this.#core.save_battery(this.#batteryAt, this.#batterySize);
    return this.#bytes(this.#batteryAt, this.#batterySize).slice();
  }

  /** @param {Uint8Array} save */
  loadBattery(save) {
    const used = save.subarray(0, this.#batterySize);
    this.#bytes(this.#batteryAt, used.length).set(used);
    this.#core.load_battery(this.#batteryAt, used.length);
  }
}
