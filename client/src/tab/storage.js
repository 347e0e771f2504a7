/**
 * One remembered JSON value. docs/page.md lists the keys, which every later release must read.
 * Storage can be blocked, full or hold something else, and even naming `localStorage` can throw; the
 * page then works as it would on a first visit.
 *
 * @template T What this release writes.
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

  /** @returns {unknown} Whatever is there, or null. Another release may have written it. */
  read() {
    try {
      return JSON.parse(globalThis[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @returns {Record<string, unknown>} The value if it is an object, and otherwise an empty one. */
  readFields() {
    const value = this.read();
    return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
  }

  /** @returns {unknown[]} The value if it is an array, and otherwise an empty one. */
  readList() {
    const value = this.read();
    return Array.isArray(value) ? value : [];
  }

  /** @param {() => void} changed Called when another tab has written the value, or cleared it. */
  watch(changed) {
    globalThis.addEventListener?.("storage", ({ key }) => {
      if (key === this.#key || key === null) changed();
    });
  }

  /** @param {T} fields Other fields stay, since another release or tab may have a use for them. */
  writeFields(fields) {
    this.write({ ...this.readFields(), ...fields });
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
