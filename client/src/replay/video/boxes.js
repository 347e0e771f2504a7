// The bytes of MP4 boxes, as in ISO/IEC 14496-12. Numbers are big-endian.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {ArrayLike<number>[]} parts */
export function join(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {number[]} values As 32 bits each, signed or not. */
export function u32(values) {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  for (const [i, value] of values.entries()) view.setUint32(4 * i, value >>> 0);
  return new Uint8Array(view.buffer);
}

/** @param {number[]} values As 16 bits each. */
export const u16 = (values) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);

/** @param {string} text */
export const ascii = (text) => new TextEncoder().encode(text);

/** @param {number} length */
export const zeros = (length) => new Uint8Array(length);

/**
 * @param {string} type
 * @param {...ArrayLike<number>} parts
 */
export function box(type, ...parts) {
  const body = join(parts);
  return join([u32([8 + body.length]), ascii(type), body]);
}

/**
 * A box of rows, after a version, flags and their count.
 *
 * @param {string} type
 * @param {number[][]} rows
 * @param {number} [version]
 */
export function table(type, rows, version = 0) {
  return box(type, u32([version << 24, rows.length]), u32(rows.flat()));
}

/**
 * Rows of a count and a value, for each run of equal values.
 *
 * @param {number[]} values
 */
export function runs(values) {
  /** @type {number[][]} */
  const rows = [];
  for (const value of values) {
    const last = rows.at(-1);
    if (last?.[1] === value) last[0]++;
    else rows.push([1, value]);
  }
  return rows;
}
