import { fromBase64, toBase64 } from "./bytes.js";

/** The number is the version of the format, which is a `.sav` file in Base64. */
const KEY_PREFIX = "cartwright-save-1:";
const LONGEST_CLOCK = 48;
const LARGEST_PADDED = 128 * 1024;

/**
 * Emulators add a clock to a save, and flash carts pad it to a power of two.
 * @param {number} size of a file @param {number} ramSize of the cartridge
 */
export function fitsCartridge(size, ramSize) {
  const isPadded = size <= LARGEST_PADDED && (size & (size - 1)) === 0;
  return size > 0 && size >= ramSize && (size <= ramSize + LONGEST_CLOCK || isPadded);
}

/**
 * A ROM can be as large as a padded save, and often lies beside it. Its header's logo starts with these bytes.
 * @param {Uint8Array} file
 */
export const isRom = (file) => [0xce, 0xed, 0x66, 0x66].every((byte, index) => file[0x104 + index] === byte);

/** One game's save in the browser's storage, which all games on a site share. */
export class SaveStore {
  #key;
  #storage;
  #report;

  /**
   * @param {string} id
   * @param {() => Pick<Storage, "getItem" | "setItem">} storage throws where storage is refused
   * @param {(works: boolean) => void} report is told of each attempt
   */
  constructor(id, storage, report) {
    this.#key = KEY_PREFIX + id;
    this.#storage = storage;
    this.#report = report;
  }

  read() {
    try {
      const text = this.#storage().getItem(this.#key);
      return text ? fromBase64(text) : undefined;
    } catch {
      this.#report(false);
    }
  }

  /** @param {Uint8Array} save */
  write(save) {
    try {
      this.#storage().setItem(this.#key, toBase64(save));
      this.#report(true);
    } catch {
      this.#report(false);
    }
  }
}
