/** @import { ServerMessage } from "./protocol.js" */
import { Clock } from "./clock.js";
import { State } from "./state.js";
import { Timeline } from "./timeline.js";

/** Plays a live stream of messages into a state, and runs the frame loop. */
export class Game {
  state = new State();
  #clock = new Clock();
  #timeline;

  /** @param {(message: ServerMessage) => void} [applied] Called as the picture shows a message. */
  constructor(applied) {
    this.#timeline = new Timeline(this.state, applied);
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now Local milliseconds.
   */
  receive(message, now) {
    if (message.type === "login") this.#clock = new Clock();
    if (message.type === "gameUpdate") this.#clock.observe(message.time, now);
    this.#timeline.push(message);
    // A hidden tab gets messages but no frames. Keeping up here leaves no backlog for its return.
    this.advance(now);
  }

  /** @param {number} now Local milliseconds. */
  advance(now) {
    this.#timeline.advance(this.#clock.drawnTime(now));
  }

  /** @param {(now: number) => void} draw Called for every frame, with the state up to date. */
  run(draw) {
    /** @param {number} now */
    const frame = (now) => {
      requestAnimationFrame(frame);
      this.advance(now);
      draw(now);
    };
    requestAnimationFrame(frame);
  }
}
