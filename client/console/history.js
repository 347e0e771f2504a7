/** @import { Metrics } from "./types.js" */

/** How far back the charts go. */
export const HISTORY_MS = 120_000;
/** A rate over less time than this is mostly noise. Such readings come after an act. */
const SHORTEST_INTERVAL_MS = 500;
/** A mean over more time than this would hide what happened, so the charts leave a gap. */
const LONGEST_INTERVAL_MS = 15_000;

/**
 * The time between two readings of the metrics.
 *
 * @typedef {object} Interval
 * @property {number} from In milliseconds on the page's clock, as is `to`.
 * @property {number} to
 * @property {Record<string, number>} values Each series at the end.
 * @property {Record<string, number>} rates How much each series grew per second.
 */

/** Turns readings of the server's counters into rates, and keeps the recent ones. */
export class MetricsHistory {
  /** Oldest first. @type {Interval[]} */
  intervals = [];
  /** @type {{reading: Metrics, time: number} | null} */
  #last = null;

  /** When the newest reading came, on the page's clock. */
  get now() {
    return this.#last?.time ?? 0;
  }

  /**
   * @param {Metrics} reading
   * @param {number} time In milliseconds on the page's clock.
   */
  add(reading, time) {
    const last = this.#last;
    // Counters begin again at a restart, so readings of two runs give no rate.
    if (last?.reading.started === reading.started) {
      const ms = reading.elapsedMs - last.reading.elapsedMs;
      if (ms < SHORTEST_INTERVAL_MS) return;
      if (ms <= LONGEST_INTERVAL_MS) {
        const values = reading.series ?? {};
        const rates = ratesBetween(last.reading.series ?? {}, values, ms);
        this.intervals.push({ from: last.time, to: time, values, rates });
      }
    }
    this.#last = { reading, time };
    this.intervals = this.intervals.filter(({ to }) => to > time - HISTORY_MS);
  }
}

/**
 * @param {Record<string, number>} before
 * @param {Record<string, number>} after
 * @param {number} ms
 */
function ratesBetween(before, after, ms) {
  /** @type {Record<string, number>} */
  const rates = {};
  for (const [name, value] of Object.entries(after)) {
    const growth = Math.max(0, value - (before[name] ?? 0));
    rates[name] = (1000 * growth) / ms;
  }
  return rates;
}
