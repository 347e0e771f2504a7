// The canvas's share of the look. styles/base.css has the same floor, accent and font.

export const FLOOR = "#070b14";
export const VOID = "#020308";
export const BORDER = "#8fa9d6";
export const ACCENT = "#3de8ff";
export const DANGER = "#ff4d6a";
export const WHITE = "#ffffff";
export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** More colours than the server's palette has. A hosted game may make up its own without end. */
const MIXES_KEPT = 256;

/** The results of `mix` are kept by their first colour. @type {Map<string, {to: string, share: number, mixed: string}[]>} */
const mixes = new Map();

/**
 * Each frame asks for the same few, so they are remembered.
 *
 * @param {string} from `#rrggbb`, like `to` and the result.
 * @param {string} to
 * @param {number} share How much of `to`, from 0 to 1.
 */
export function mix(from, to, share) {
  const known = mixes.get(from) ?? [];
  const found = known.find((entry) => entry.to === to && entry.share === share);
  if (found) return found.mixed;

  const mixed = blend(from, to, share);
  if (mixes.size > MIXES_KEPT) mixes.clear();
  mixes.set(from, [{ to, share, mixed }, ...known].slice(0, MIXES_KEPT));
  return mixed;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function blend(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const a = Number.parseInt(from.slice(at, at + 2), 16);
    const b = Number.parseInt(to.slice(at, at + 2), 16);
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}
