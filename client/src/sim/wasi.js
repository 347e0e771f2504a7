// As much of WASI as Go's runtime needs: a clock, random bytes, and somewhere to report a panic.

const OK = 0;
const BAD_FILE = 8;
/** The most that one call of `getRandomValues` fills. */
const RANDOM_BYTES = 65536;

/**
 * The imports for a `wasip1` module. Those that are not spelled out here succeed and do nothing.
 *
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory Asked at each call, since growing replaces the buffer.
 * @param {(text: string) => void} print Gets all that Go writes to its output and its errors.
 * @returns {WebAssembly.Imports}
 */
export function wasiImports(module, memory, print) {
  /** @param {number[]} addresses */
  const writeZeros = (...addresses) => {
    for (const at of addresses) new DataView(memory()).setUint32(at, 0, true);
    return OK;
  };

  /** @type {Record<string, ((...values: number[]) => number) | undefined>} */
  const calls = {
    args_sizes_get: writeZeros,
    environ_sizes_get: writeZeros,
    // This error ends Go's search for open folders.
    fd_prestat_get: () => BAD_FILE,
    clock_time_get(_clock, _precision, at) {
      new DataView(memory()).setBigUint64(at, BigInt(Math.ceil(performance.now() * 1e6)), true);
      return OK;
    },
    random_get(at, length) {
      for (let done = 0; done < length; done += RANDOM_BYTES) {
        const part = Math.min(RANDOM_BYTES, length - done);
        crypto.getRandomValues(new Uint8Array(memory(), at + done, part));
      }
      return OK;
    },
    fd_write(_file, parts, count, totalAt) {
      const view = new DataView(memory());
      let total = 0;
      for (let at = parts; at < parts + 8 * count; at += 8) {
        const length = view.getUint32(at + 4, true);
        const bytes = new Uint8Array(memory(), view.getUint32(at, true), length);
        print(new TextDecoder().decode(bytes));
        total += length;
      }
      view.setUint32(totalAt, total, true);
      return OK;
    },
    proc_exit(status) {
      throw new Error(`the simulation ended with status ${status}`);
    },
  };
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);
  const entries = names.map((name) => [name, calls[name] ?? (() => OK)]);
  return { wasi_snapshot_preview1: Object.fromEntries(entries) };
}
