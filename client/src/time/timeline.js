/** @import { Pose } from "./interpolate.js" */
/** @import { ServerMessage } from "../net/protocol.js" */
/** @import { State } from "../model/state.js" */
import { poseAt, poseBetween, poseOnFootBetween } from "./interpolate.js";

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
    if (!this.empty) this.#interpolate(time);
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

  /**
   * Moves each living rider and ghost toward its first known state after a time. That is in the next update,
   * unless the rider's datagram was lost or late, and the update has an older state for it.
   *
   * @param {number} time
   */
  #interpolate(time) {
    const state = this.#state;
    /** Where each rider last was before the time. @type {Map<string, {pose: Pose, time: number}>} */
    const passed = new Map();
    for (const [id, rider] of state.riders) {
      if (rider.alive || rider.ghost) passed.set(id, { pose: poseAt(rider), time: rider.time });
    }

    for (const message of this.#waiting) {
      // A round's winner is alive both before and after it is put on its next starting place.
      if (message.type === "gamePlayerSpawn" && !message.sync) passed.delete(message.player.id);
      if (message.type !== "gameUpdate") continue;

      for (const next of message.players) {
        const rider = state.riders.get(next.id);
        const last = passed.get(next.id);
        const nextTime = state.timeOf(message.tick - (next.behind ?? 0));
        if (!rider || !last || nextTime <= last.time) continue;

        const span = nextTime - last.time;
        const share = (time - last.time) / span;
        const reach = state.reach(rider, next, span);
        // A wall that a ghost drops is no part of its way.
        const goal = rider.ghost ? { ...next, newSegments: [] } : next;
        rider.pose = state.catalog.onFoot
          ? poseOnFootBetween(last.pose, next, share)
          : poseBetween(last.pose, goal, share, reach);
        rider.pose.laid.unshift(...last.pose.laid);
        // A dead rider's tail may be at its head, but it does not travel there.
        if (next.tail && next.state === "alive") {
          const fraction = (time - rider.time) / (nextTime - rider.time);
          rider.pose.cut = rider.trail.cutToward(next.tail, fraction);
        }
        if (nextTime < time) passed.set(next.id, { pose: rider.pose, time: nextTime });
        else passed.delete(next.id);
      }
    }
  }
}
