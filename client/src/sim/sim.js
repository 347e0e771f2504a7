import { Instance } from "./instance.js";

function download() {
  const address = import.meta.resolve("../../sim.wasm");
  return WebAssembly.compileStreaming(fetch(address, { priority: "low" }));
}

/** The game's Go code, which the page can do without: it may be late, missing, or break. */
export class Sim {
  /** @type {"loading" | "ready" | "failed"} */
  status = "loading";
  /** For `Instance.of`, should a job need an instance of its own. @type {WebAssembly.Module | null} */
  module = null;
  /** @type {Instance | null} */
  #instance = null;

  /** @param {() => Promise<WebAssembly.Module>} [compile] */
  async load(compile = download) {
    try {
      this.module = await compile();
      this.#instance = await Instance.of(this.module);
      this.status = "ready";
    } catch {
      this.status = "failed";
    }
  }

  /**
   * Runs some calls. A trap leaves Go's memory in any state, so after one nothing more is run.
   *
   * @template T
   * @param {(instance: Instance) => T} calls
   * @returns {T | null} Null unless the sim is ready, and still is afterwards.
   */
  use(calls) {
    if (!this.#instance) return null;
    try {
      return calls(this.#instance);
    } catch (error) {
      this.#instance = null;
      this.status = "failed";
      console.error("The simulation has stopped, and the game goes on without it.", error);
      return null;
    }
  }
}
