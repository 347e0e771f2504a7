import { Packed } from "./unpack.js";
import { wasiImports } from "./wasi.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string} base64 Bytes, as Go writes them in JSON. */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

/** One running copy of cmd/simwasm, whose comments describe the exports. Any call may throw. */
export class Instance {
  /** @type {Record<string, (...values: number[]) => number>} */
  exports;
  /** All that Go has printed. A panic prints its message and stack, and then traps with neither. */
  printed = "";
  #memory;
  /** The table of texts that packed answers refer to. @type {string[]} */
  #texts = [];

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    /** @param {string} text */
    const print = (text) => {
      instance.printed += text;
    };
    const imports = wasiImports(module, () => instance.#memory.buffer, print);
    /** @type {Instance} */
    const instance = new Instance((await WebAssembly.instantiate(module, imports)).exports);
    instance.exports._initialize();
    return instance;
  }

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.exports = /** @type {Instance["exports"]} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /** @param {string | ArrayBuffer} data The input of the next call. */
  write(data) {
    const bytes = typeof data === "string" ? encoder.encode(data) : new Uint8Array(data);
    this.#view(this.exports.reserve(bytes.length), bytes.length).set(bytes);
  }

  /**
   * A copy of the output.
   *
   * @param {number} length What the call returned.
   */
  bytes(length) {
    return this.#view(this.exports.output(), length).slice();
  }

  /**
   * The output as a value, or null if there is none.
   *
   * @param {number} length What the call returned.
   */
  json(length) {
    if (length === 0) return null;
    return JSON.parse(decoder.decode(this.#view(this.exports.output(), length)));
  }

  /**
   * The answer of a call that packs it. Read all of it before the next call.
   *
   * @param {number} length What the call returned.
   */
  packed(length) {
    const extras = this.json(length) ?? [];
    const address = this.exports.packedNumbers() >>> 0;
    const { buffer } = this.#memory;
    const count = new Float64Array(buffer, address, 1)[0];
    return new Packed(new Float64Array(buffer, address, count), extras, this.#texts);
  }

  /**
   * Any call may grow the memory and empty its views, so none is kept.
   *
   * @param {number} address
   * @param {number} length
   */
  #view(address, length) {
    return new Uint8Array(this.#memory.buffer, address >>> 0, length);
  }
}
