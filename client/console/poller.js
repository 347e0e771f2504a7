/** @import { Answer, Bans, Metrics, ModeScores, Overview, Snapshot } from "./types.js" */
import { request } from "./api.js";

const INTERVAL_MS = 1000;
/** A server that is slow to answer is left alone for this many times as long as it took. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;

/** Asks the server for all that the console shows, again and again, while the tab is visible. */
export class Poller {
  #heard;
  #timer = 0;
  /** Counts the calls of `poll`, so that an answer which a later call has overtaken is dropped. */
  #calls = 0;

  /** @param {(answer: Answer<Snapshot>) => void} heard */
  constructor(heard) {
    this.#heard = heard;
  }

  /** Asks now, and goes on until the token is refused. */
  async poll() {
    clearTimeout(this.#timer);
    const call = ++this.#calls;
    const began = performance.now();
    const answer = await fetchSnapshot();
    if (call !== this.#calls) return;

    if (answer.fault?.code !== "unauthorized" && !document.hidden) {
      const rest = Math.min(REST_FACTOR * (performance.now() - began), LONGEST_REST_MS);
      this.#timer = setTimeout(() => this.poll(), Math.max(INTERVAL_MS, rest));
    }
    this.#heard(answer);
  }
}

/** @returns {Promise<Answer<Snapshot>>} */
async function fetchSnapshot() {
  /** @type {Answer<Overview>} */
  const overview = await request("GET", ["overview"]);
  if (overview.fault) return overview;

  /** @type {[Answer<Bans>, Answer<ModeScores[]>, Answer<Metrics>]} */
  const [bans, scores, metrics] = await Promise.all([
    request("GET", ["bans"]),
    request("GET", ["scores"]),
    request("GET", ["metrics"]),
  ]);
  return { value: { ...overview.value, bans, scores, metrics } };
}
