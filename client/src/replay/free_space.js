/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** The least distance between two boxes. */
const GAP = 4;

/** The part of a picture that no caption covers yet. */
export class FreeSpace {
  /** @type {Box[]} */
  #taken = [];

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  /** @param {Box} box */
  take(box) {
    this.#taken.push(box);
  }

  /**
   * Moves a box down until it covers nothing, and takes that place.
   *
   * @param {Box} box
   * @returns {number | null} Its top, or null if it would leave the picture.
   */
  place({ left, top, width, height }) {
    const inTheWay = this.#taken
      .filter((other) => other.left < left + width + GAP && left < other.left + other.width + GAP)
      .sort((a, b) => a.top - b.top);
    let free = top;
    for (const other of inTheWay) {
      if (other.top < free + height + GAP) free = Math.max(free, other.top + other.height + GAP);
    }
    if (free + height > this.height) return null;
    this.take({ left, top: free, width, height });
    return free;
  }
}
