/**
 * How the page presents each mode. An endless one has a score and respawns in place of rounds.
 *
 * @type {Record<string, {label: string, endless: boolean}>}
 */
export const MODES = {
  party: { label: "Party", endless: false },
  classic: { label: "Classic", endless: true },
  snake: { label: "Snake", endless: true },
};

/** @param {string} mode */
export function modeLabel(mode) {
  return MODES[mode]?.label ?? mode;
}

/** @param {boolean} snakes */
export function scoreLabel(snakes) {
  return snakes ? "Length" : "Score";
}
