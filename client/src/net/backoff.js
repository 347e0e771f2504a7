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
