/** @import { ServerMessage } from "./protocol.js" */
/** @import { State } from "./state.js" */
import { poseBetween } from "./interpolate.js";

/**
 * Holds messages back until the drawn time reaches them, so that walls, spawns, deaths and results
 * do not run ahead of their riders. Messages are applied in the order they came.
 */
export class Timeline {
  /** @type {ServerMessage[]} */
  #waiting = [];
  #state;
  #applied;

  /**
   * @param {State} state
   * @param {(message: ServerMessage) => void} [applied] Called after each message is applied.
   */
  constructor(state, applied = () => {}) {
    this.#state = state;
    this.#applied = applied;
  }

  /** Whether every message has been applied. */
  get empty() {
    return this.#waiting.length === 0;
  }

  /** @param {ServerMessage} message */
  push(message) {
    // What is left of the previous login may be on another arena's clock.
    if (message.type === "login") this.#waiting = [];
    this.#waiting.push(message);
  }

  /**
   * Brings the state to an arena time.
   *
   * @param {number} time
   * @param {boolean} [atOnce] Whether to hold nothing back, as prediction needs.
   */
  advance(time, atOnce = false) {
    while (!this.empty && (atOnce || this.#dueAt(this.#waiting[0]) <= time)) {
      const [message] = this.#waiting.splice(0, 1);
      this.#state.time = time;
      this.#state.apply(message);
      this.#applied(message);
    }
    this.#state.time = time;
    this.#interpolate(time);
  }

  /** @param {ServerMessage} message */
  #dueAt(message) {
    if (message.type === "gameUpdate") return message.time;
    if (
      message.type === "room" ||
      message.type === "gamePlayerDead" ||
      (message.type === "gamePlayerSpawn" && !message.sync)
    ) {
      return this.#state.timeOf(message.tick);
    }
    return -Infinity;
  }

  /** @param {number} time */
  #interpolate(time) {
    const next = this.#waiting.find((message) => message.type === "gameUpdate");
    if (!next) return;
    // A round's winner is alive both before and after it is put on its next starting place.
    const respawning = this.#waiting
      .slice(0, this.#waiting.indexOf(next))
      .flatMap((m) => (m.type === "gamePlayerSpawn" && !m.sync ? m.player.id : []));
    for (const player of next.players) {
      const rider = this.#state.riders.get(player.id);
      if (!rider?.alive || respawning.includes(player.id)) continue;
      const fraction = (time - rider.time) / (next.time - rider.time);
      rider.pose = poseBetween(rider, player, fraction);
      // A dead snake's tail is at its head, but it does not travel there.
      if (player.tail && player.state === "alive") {
        rider.pose.cut = rider.trail.cutToward(player.tail, fraction);
      }
    }
  }
}
