/**
 * One remembered JSON value. Storage can be blocked, full or hold something else, and even naming
 * `localStorage` can throw; the page then works as it would on a first visit.
 *
 * @template T
 */
export class Stored {
  #area;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} key
   */
  constructor(area, key) {
    this.#area = area;
    // Frames share their tab's session, but each is a player of its own.
    const frame = area === "sessionStorage" && globalThis.frameElement?.getAttribute("name");
    this.#key = frame ? `tronio.${frame}.${key}` : `tronio.${key}`;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(globalThis[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value */
  write(value) {
    try {
      globalThis[this.#area].setItem(this.#key, JSON.stringify(value));
    } catch {
      // Forgetting is the only consequence.
    }
  }
}
