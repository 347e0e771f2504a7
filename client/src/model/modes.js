/** @import { Catalog } from "./catalog.js" */
import { listModes } from "../net/api.js";
import { capitalised, NO_RULES, named } from "./catalog.js";

/**
 * A number or a switch that a host can set. One with no `rules` belongs to every mode.
 *
 * @typedef {{name: string, label: string, type: "number" | "whole" | "ticks" | "switch",
 *   default: number, min: number, max: number, rules?: string[]}} Option
 */

/**
 * A mode with all of its rules, on or off. The `default` one is that of Play now.
 *
 * @typedef {Catalog & {options: Option[], default?: boolean}} Mode
 */

const RETRY_MS = 3000;

/** The modes that a server has. Nothing waits for them: a screen shows them once they have come. */
export class ModeList {
  /** The modes stay one array until the server's answer changes. @type {Mode[]} */
  all = [];
  /** When to ask the server, in local milliseconds. */
  #due = 0;
  #ask;

  constructor(ask = listModes) {
    this.#ask = ask;
  }

  /**
   * Asks for them if they are missing or may be stale. A screen calls this while it needs them.
   *
   * @param {number} now
   */
  async refresh(now) {
    if (now < this.#due) return;
    this.#due = Infinity;
    const { value } = await this.#ask();
    if (!value) this.#due = now + RETRY_MS;
    else if (JSON.stringify(value) !== JSON.stringify(this.all)) this.all = value;
  }

  /** A server that has been restarted may have other modes, or other defaults. */
  expire() {
    this.#due = 0;
  }
}

export const serverModes = new ModeList();

/**
 * The labels of a mode that is known only by name, as in a list of rooms or of replays.
 *
 * @param {string} name
 * @returns {Catalog}
 */
export function modeNamed(name, modes = serverModes.all) {
  return named(modes, name) ?? { ...NO_RULES, name, label: capitalised(name) };
}
