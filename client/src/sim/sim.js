import { Instance } from "./instance.js";

function download() {
  const address = import.meta.resolve("../../sim.wasm");
  return WebAssembly.compileStreaming(fetch(address, { priority: "low" }));
}

/**
 * The game's Go code. It may be late, missing, or break, and only Practice, replays and relay rooms
 * cannot do without it.
 */
export class Sim {
  /** @type {"loading" | "ready" | "failed"} */
  status = "loading";
  /** For `Instance.of`, should a job need an instance of its own. @type {WebAssembly.Module | null} */
  module = null;
  /** @type {Instance | null} */
  #instance = null;
  #settle = () => {};
  /** Resolves once the status has left `loading`. @type {Promise<void>} */
  settled = new Promise((done) => {
    this.#settle = done;
  });

  /** What everybody in a relay room must have in common. It is empty unless the sim is ready. */
  get build() {
    return /** @type {string} */ (this.use((go) => go.json(go.exports.build())) ?? "");
  }

  /** @param {() => Promise<WebAssembly.Module>} [compile] */
  async load(compile = download) {
    try {
      this.module = await compile();
      this.#instance = await Instance.of(this.module);
      this.status = "ready";
    } catch {
      this.status = "failed";
    }
    this.#settle();
  }

  /**
   * Runs some calls. A trap leaves Go's memory in any state, so after one nothing more is run.
   *
   * @template T
   * @param {(instance: Instance) => T} calls
   * @returns {T | null} Null unless the sim is ready, and still is afterwards.
   */
  use(calls) {
    const instance = this.#instance;
    if (!instance) return null;
    try {
      return calls(instance);
    } catch (error) {
      this.#instance = null;
      this.status = "failed";
      console.error("The simulation has stopped.", error, instance.printed);
      return null;
    }
  }
}
