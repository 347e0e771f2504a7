/** @import { Point } from "../model/geometry.js" */
/** @import { Framing } from "../draw/render.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Marker } from "./types.js" */
import { nextLiving, worthWatching } from "../draw/camera.js";
import { frameAround, frameWhole } from "../draw/framing.js";
import { SQUARE_SPAN } from "../draw/view.js";
import { RUN_UP } from "./play_clock.js";

/** @typedef {"follow" | "free" | "recorder"} CameraMode */

// The free camera's limits, in arena units across the picture. Further out, tiles get too many.
const LEAST_SPAN = 500;
const MOST_SPAN = 8000;
/** How long the camera rests on a kill that was asked for, in ticks. */
const REST = 72;

/** A replay's camera. Whom a mode follows depends on the tick alone, and not on the way there. */
export class Director {
  /** The followed point, or the middle of a free camera's picture. */
  x = 0;
  y = 0;
  /** The arena units across the picture's longer side. */
  span = SQUARE_SPAN;
  /** Whom the follow camera is on whenever that player rides. */
  chosenId;
  /** The kill that was asked for, until it has been shown. @type {Marker | null} */
  #kill = null;
  /** The middle of the latest picture, from which a free camera sets out. @type {Point | null} */
  #centre = null;
  #playback;

  /**
   * @param {Playback} playback
   * @param {CameraMode} [mode]
   * @param {string} [chosenId]
   */
  constructor(playback, mode = "recorder", chosenId = playback.info.me) {
    this.#playback = playback;
    this.mode = mode;
    this.chosenId = chosenId;
  }

  /** Aims the camera, and makes the followed rider the state's own, whose sounds are heard. */
  update() {
    this.#aimByMode();
    this.#aimAtKill();
  }

  /**
   * Says how to frame the followed point, and remembers what that shows.
   *
   * @param {{width: number, height: number}} canvas
   * @param {number} ratio
   * @returns {Framing}
   */
  frameOn(canvas, ratio) {
    if (this.mode === "free") return { shot: "centre", span: this.span };
    const { state, isShared } = this.#playback;
    const whole = this.mode === "recorder" && isShared;
    const frame = whole
      ? frameWhole(state, canvas, ratio)
      : frameAround(state, this, canvas, ratio);
    this.#centre = frame.centre;
    this.span = frame.span;
    return { shot: whole ? "whole" : "follow" };
  }

  /** @param {CameraMode} mode */
  choose(mode) {
    if (mode === "free" && this.mode !== "free") Object.assign(this, this.#centre);
    this.mode = mode;
    this.#kill = null;
  }

  /**
   * Follows a kill's victim from the run-up to just after the crash. Then the mode takes over again.
   *
   * @param {Marker | undefined} kill
   */
  showKill(kill) {
    if (kill) this.#kill = kill;
  }

  #aimAtKill() {
    if (!this.#kill) return;
    const { state, tick } = this.#playback;
    const victimId = this.#kill.playerId ?? "";
    const since = tick - this.#kill.tick;
    if (since < -RUN_UP || since > REST) {
      this.#kill = null;
      return;
    }

    // The victim may be riding again at once, somewhere else.
    const crash = since >= 0 && state.crashes.findLast(({ victim }) => victim.id === victimId);
    const rider = state.riders.get(victimId);
    const place = crash || (rider?.alive && rider.pose);
    if (!place) return;
    this.x = place.x;
    this.y = place.y;
    if (this.mode !== "free") state.ownId = victimId;
  }

  #aimByMode() {
    const { state, info, recordedTargetId } = this.#playback;
    if (this.mode === "free") {
      state.ownId = null;
      return;
    }
    const wanted = this.mode === "follow" ? this.chosenId : recordedTargetId;
    /** @param {string} id */
    const rides = (id) => worthWatching(state, id);
    // The recorder's camera stayed with the recorder's ghost.
    const haunts = this.mode === "recorder" && state.riders.get(wanted)?.ghost;
    const standIn = () => info.players.find(({ id }) => rides(id))?.id;
    state.ownId = haunts ? wanted : ([wanted, recordedTargetId].find(rides) ?? standIn() ?? wanted);
    const middle = (state.settings?.arenaSize ?? 0) / 2;
    this.x = state.own?.pose.x ?? middle;
    this.y = state.own?.pose.y ?? middle;
  }

  /** @param {1 | -1} step Follows the next or the previous living rider. */
  cycle(step) {
    const { state, info } = this.#playback;
    const ids = info.players.map(({ id }) => id);
    this.chosenId = nextLiving(state, ids, state.ownId ?? this.chosenId, step) ?? this.chosenId;
    this.choose("follow");
  }

  /**
   * Frees the camera and moves it. Distances are shares of the picture's longer side.
   *
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const size = this.#playback.state.settings?.arenaSize ?? 0;
    this.choose("free");
    this.x = Math.min(Math.max(this.x + right * this.span, 0), size);
    this.y = Math.min(Math.max(this.y + down * this.span, 0), size);
  }

  /**
   * Frees the camera and magnifies, keeping one point of the picture still.
   *
   * @param {number} factor
   * @param {number} [right] That point's distance from the middle, as for `pan`.
   * @param {number} [down]
   */
  zoom(factor, right = 0, down = 0) {
    const before = this.span;
    this.span = Math.min(Math.max(before / factor, LEAST_SPAN), MOST_SPAN);
    const shift = before / this.span - 1;
    this.pan(right * shift, down * shift);
  }
}
