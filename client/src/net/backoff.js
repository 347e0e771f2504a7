const FIRST_MS = 400;
const LONGEST_MS = 8000;

/**
 * The wait in milliseconds before the next attempt to connect. Several attempts fit into the time
 * for which the server keeps a seat, and the jitter spreads out the crowd after a restart.
 *
 * @param {number} failures Attempts that have failed in a row, from 0.
 * @param {number} random From 0 to 1.
 */
export function retryDelay(failures, random = Math.random()) {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + random / 2);
}

/** How long a server has been away for a restart, and how often it is then asked, in milliseconds. */
const RESTART_PACES = [
  { within: 30_000, every: 400 },
  { within: 600_000, every: 1000 },
];

/**
 * The wait before the next attempt while the server restarts. Its rooms go on soon after it is
 * back, and an attempt costs it nothing until then, so the wait stays short.
 *
 * @param {number} away Milliseconds since it went.
 * @param {number} random From 0 to 1.
 */
export function restartDelay(away, random = Math.random()) {
  const every = RESTART_PACES.find(({ within }) => away < within)?.every ?? LONGEST_MS;
  return every * (0.5 + random / 2);
}
