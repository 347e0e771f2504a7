/**
 * A number from 0 to 1 that looks random, and depends only on the arguments. Whatever is placed by it
 * keeps no particles, and looks the same at any frame rate and after a seek.
 *
 * @param {number} seed
 * @param {number} [index] Each gives another number for the same seed.
 */
export function scatter(seed, index = 0) {
  const wave = Math.sin(seed * 12.9898 + index * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}
