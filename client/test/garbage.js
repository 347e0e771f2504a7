// Seeded nonsense, for whatever reads what it did not write.

/** @returns {(below: number) => number} Whole numbers, the same for the same seed. */
export function dice(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export const pick = (roll, values) => values[roll(values.length)];

const SCRAPS = [...'aZ7 -\t/\\?#&=%+.:<"\0ß\u202e😀', "%2", "..", "__proto__"];

export function text(roll) {
  return Array.from({ length: roll(12) }, () => pick(roll, SCRAPS)).join("");
}

export function bytes(roll, most) {
  return Uint8Array.from({ length: roll(most) }, () => roll(256));
}

/** Any JSON value. Its strings and keys are often some of `words`, so that it is nearly right. */
export function json(roll, words, depth = 2) {
  const word = () => (roll(4) ? pick(roll, words) : text(roll));
  const several = (make) => Array.from({ length: roll(8) }, make);
  const inner = () => json(roll, words, depth - 1);
  const plain = [word, () => pick(roll, [null, true, false, 0, 3, -1, 0.5, 1e300])];
  const nested = [() => several(inner), () => Object.fromEntries(several(() => [word(), inner()]))];
  return pick(roll, depth > 0 ? [...plain, ...nested, ...nested] : plain)();
}
