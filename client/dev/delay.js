/**
 * What a link adds to a round trip, in milliseconds: `delay`, give or take up to `jitter`.
 *
 * @typedef {{delay: number, jitter: number}} Conditions
 */

/**
 * The milliseconds that one packet takes, one way.
 *
 * @param {Conditions} conditions
 * @param {number} [random] From 0 to 1.
 */
export function oneWay({ delay, jitter }, random = Math.random()) {
  return Math.max(0, delay + jitter * (2 * random - 1)) / 2;
}

/** One direction of a slow stream. As on TCP, nothing overtakes. */
export class Delay {
  /** @type {{event: () => void, due: boolean}[]} */
  #waiting = [];
  #conditions;
  #random;

  /**
   * @param {Conditions} conditions Read for each event, so they may change.
   * @param {() => number} [random] From 0 to 1.
   */
  constructor(conditions, random = Math.random) {
    this.#conditions = conditions;
    this.#random = random;
  }

  /** @param {() => void} event */
  pass(event) {
    const wait = oneWay(this.#conditions, this.#random());
    const entry = { event, due: false };
    this.#waiting.push(entry);
    setTimeout(() => {
      entry.due = true;
      while (this.#waiting[0]?.due) this.#waiting.shift()?.event();
    }, wait);
  }
}
