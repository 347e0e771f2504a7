// Trail patterns, which tell riders apart without colour. A pattern is a mark repeated in a rhythm
// on top of a solid wall. It only adds light, so it cannot be taken for a gap.

/** The wall width that the lengths here are for. They scale with it. */
export const DESIGN_WIDTH = 8;

/** Filled SVG paths, on a wall that runs to the right. None is wider than a rider. */
const MARKS = [
  "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0z", // bead
  "M-2-10h4v20h-4z", // rung
  "M-8-10h5L7 0L-3 10h-5L2 0z", // chevron
  "M-8-6l2.5-3L0-3l5.5-6L8-6L3 0l5 6l-2.5 3L0 3l-5.5 6L-8 6l5-6z", // cross
  "M-7-7h14v14h-14z", // block
  "M-8 4V-4L8-10V4z", // fin, on one side
  "M-8 0L0-10L8 0L0 10z", // diamond
  "M-8-10h16v3.5h-16zM-8 6.5h16V10h-16z", // rails
];

/** Where the marks lie in each stretch of `period` units. */
const RHYTHMS = [
  { period: 44, offsets: [22] },
  { period: 84, offsets: [32, 52] },
  { period: 18, offsets: [0] },
  { period: 120, offsets: [40, 60, 80] },
];

/** After this many, patterns repeat. */
export const PATTERN_COUNT = MARKS.length * RHYTHMS.length;

/** @param {number} pattern */
export function markOf(pattern) {
  return MARKS[pattern % MARKS.length];
}

/** @param {number} pattern */
export function rhythmOf(pattern) {
  return RHYTHMS[Math.floor(pattern / MARKS.length) % RHYTHMS.length];
}

/**
 * The distances along a trail at which a stretch of it has marks. The end is left out, so stretches
 * that meet share none.
 *
 * @param {number} pattern
 * @param {number} from
 * @param {number} to
 */
export function marksBetween(pattern, from, to) {
  const { period, offsets } = rhythmOf(pattern);
  const distances = [];
  for (let start = Math.floor(from / period) * period; start < to; start += period) {
    for (const offset of offsets) {
      if (start + offset >= from && start + offset < to) distances.push(start + offset);
    }
  }
  return distances;
}

/**
 * The marks of a sample that shows the rhythm, as distances from the sample's middle.
 *
 * @param {number} pattern
 * @param {number} length
 */
export function sampleOf(pattern, length) {
  const middle = rhythmOf(pattern).period / 2;
  return marksBetween(pattern, middle - length / 2, middle + length / 2).map((at) => at - middle);
}
