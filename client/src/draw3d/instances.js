/** @import { Spot } from "./vectors.js" */

/** More colours than a game has at once. Blends of them may be made without end. */
const COLORS_KEPT = 512;

/** @type {Map<string, number[]>} */
const channels = new Map();

/**
 * Red, green and blue, from 0 to 1.
 *
 * @param {string} color `#rrggbb`.
 */
export function channelsOf(color) {
  let known = channels.get(color);
  if (!known) {
    known = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255);
    if (channels.size >= COLORS_KEPT) channels.clear();
    channels.set(color, known);
  }
  return known;
}

/** The numbers that describe some copies of one mesh, in rows of four, as a shader reads them. */
export class Instances {
  numbers = new Float32Array(1024);
  /** How many of the numbers are in use. The next row is written here. */
  length = 0;

  /**
   * @param {number} a
   * @param {number} b
   * @param {number} c
   * @param {number} d
   */
  row(a, b, c, d) {
    if (this.length === this.numbers.length) {
      const grown = new Float32Array(2 * this.length);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    const { numbers, length } = this;
    numbers[length] = a;
    numbers[length + 1] = b;
    numbers[length + 2] = c;
    numbers[length + 3] = d;
    this.length += 4;
  }

  /**
   * @param {Spot} spot
   * @param {number} fourth
   */
  spot({ x, y, height = 0 }, fourth) {
    this.row(x, y, height, fourth);
  }

  /**
   * @param {string} color
   * @param {number} fourth
   */
  color(color, fourth) {
    const rgb = channelsOf(color);
    this.row(rgb[0], rgb[1], rgb[2], fourth);
  }
}
