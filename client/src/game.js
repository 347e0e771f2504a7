/** @import { ServerMessage } from "./net/protocol.js" */
/** @import { Predictor } from "./sim/predictor.js" */

import { checksumOf } from "./model/checksum.js";
import { showsMatch } from "./model/match.js";
import { State } from "./model/state.js";
import { Clock } from "./time/clock.js";
import { DrawnTime } from "./time/drawn_time.js";
import { playTime } from "./time/play_time.js";
import { Timeline } from "./time/timeline.js";

const CHECKS_KEPT = 8;

/** Plays a live stream of messages into a state, and runs the frame loop. */
export class Game {
  state = new State();
  #clock = new Clock();
  #drawnTime = new DrawnTime();
  /** The arena time at which a room that has moved stands until its updates start. */
  #pausedAt = -Infinity;
  #timeline;
  #predictor;
  #resync;
  /** Whether a snapshot has been asked for since the latest one. */
  #askedForSnapshot = false;

  /**
   * @param {(message: ServerMessage) => void} [applied] Called as the picture shows a message.
   * @param {() => Predictor | null} [predictor] The one that has seen the same stream, if any has.
   * @param {() => void} [resync] Asks for a snapshot, because the state differs from the server's.
   */
  constructor(applied, predictor = () => null, resync = () => {}) {
    this.#timeline = new Timeline(this.state, (message) => {
      this.#check(message);
      applied?.(message);
    });
    this.#predictor = predictor;
    this.#resync = resync;
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now Local milliseconds.
   */
  receive(message, now) {
    if (message.type === "login") {
      this.#clock = new Clock();
      this.#drawnTime = new DrawnTime();
      this.#pausedAt = -Infinity;
    }
    if (message.type === "resuming") this.#pausedAt = this.state.timeOf(message.tick);
    if (message.type === "gameUpdate") this.#clock.observe(message.time, now);
    this.#timeline.push(message);
    // A hidden tab gets messages but no frames. Keeping up here leaves no backlog for its return.
    this.#catchUp(now);
  }

  /**
   * Brings the state to a frame.
   *
   * @param {number} now Local milliseconds.
   */
  advance(now) {
    const { state } = this;
    // Poses go on from the latest update to arrive, so they fit only a state that has applied it.
    const foresees = this.#catchUp(now) && this.#timeline.empty;
    const poses = foresees ? this.#predictor()?.poses(state.drawnTick) : undefined;
    state.foresee(poses ?? []);
  }

  /** @param {(now: number) => void} draw Called for every frame, with the state up to date. */
  run(draw) {
    /** @param {number} now */
    const frame = (now) => {
      requestAnimationFrame(frame);
      this.advance(playTime(now));
      draw(now);
    };
    requestAnimationFrame(frame);
  }

  /** @param {ServerMessage} message One that the state has just applied. */
  #check(message) {
    if (message.type === "gameSettings") this.#askedForSnapshot = false;
    if (message.type !== "gameUpdate" || !message.checksum) return;

    const { state } = this;
    const check = { tick: message.tick, server: message.checksum, client: checksumOf(state) };
    state.checks = [...state.checks, check].slice(-CHECKS_KEPT);
    if (check.client === check.server || this.#askedForSnapshot) return;
    this.#askedForSnapshot = true;
    this.#resync();
  }

  /**
   * @param {number} now
   * @returns {boolean} Whether the drawn time is ahead of interpolation.
   */
  #catchUp(now) {
    const { state } = this;
    // Where the next life is a moment away, the picture should not change pace.
    const comingBack = state.catalog.comeback === true && state.room?.phase === "round";
    const rides = state.mine.some((id) => {
      const rider = state.riders.get(id);
      return rider && (rider.alive || rider.ghost || !showsMatch(state) || comingBack);
    });
    const clocked = this.#clock.drawnTime(now);
    const updated = clocked > -Infinity;
    const interpolated = Math.max(clocked, this.#pausedAt);
    const tick = rides && updated ? (this.#predictor()?.ahead(now) ?? null) : null;
    const predicted = tick === null ? null : state.timeOf(tick);
    const { time, ahead } = this.#drawnTime.at(now, interpolated, predicted);
    state.lead = ahead ? Math.max(0, time - interpolated) : 0;
    this.#timeline.advance(time, predicted !== null);
    return ahead;
  }
}
