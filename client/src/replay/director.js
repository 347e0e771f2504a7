/** @import { Point } from "../model/geometry.js" */
/** @import { Framing } from "../draw/render.js" */
/** @import { Eye, View } from "../draw/view.js" */
/** @import { Travel } from "./flight.js" */
/** @import { Orbit, Swing } from "./follow_orbit.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Marker } from "./types.js" */
import { nextLiving, worthWatching } from "../draw/camera.js";
import { frameAround, frameWhole } from "../draw/framing.js";
import { SQUARE_SPAN } from "../draw/view.js";
import { clamp } from "../model/geometry.js";
import { eyeOver, flown, spotAhead, turned } from "./flight.js";
import { behind, heightOf, NO_SWING, swingTo, swung, zoomed } from "./follow_orbit.js";
import { runUpTo } from "./play_clock.js";

/** @typedef {"follow" | "free" | "recorder"} CameraMode */

/**
 * All that a viewer has chosen about the camera, from which a video gets the same one.
 *
 * @typedef {Pick<Director, "mode" | "chosenId" | "view" | "swing" | "eye" | "x" | "y" | "span">} Setup
 */

// The free camera's limits, in arena units across the picture. Further out, tiles get too many.
const LEAST_SPAN = 500;
const MOST_SPAN = 8000;
/** How long the camera rests on a kill that was asked for, in ticks. */
const REST = 72;
// In 3D, a drag across the whole picture turns the camera by so many radians, or slides it by so
// many arena units. A zoom that doubles flies it forward by so many.
const DRAG_TURN = 4;
const DRAG_SLIDE = 1200;
const ZOOM_FLIGHT = 300;

/** A replay's camera. Whom it follows, and from where, depends on the tick alone, and not on the way there. */
export class Director {
  /** The followed point, the middle of a free camera's picture, or the place of one that flies. */
  x = 0;
  y = 0;
  height = 0;
  /** The arena units across the picture's longer side. */
  span = SQUARE_SPAN;
  /** Whom the follow camera is on whenever that player rides. */
  chosenId;
  /** The chosen view. While it is null, the replay is shown as the game was played. @type {"3d" | "above" | null} */
  view = null;
  /** Whether this browser can draw in 3D. */
  can3d = true;
  /** Which way a 3D camera looks, and sounds are heard. Null from above. @type {Orbit | null} */
  orbit = null;
  /** How far the follow camera has been dragged from behind its rider. @type {Swing} */
  swing = NO_SWING;
  /** The free camera in 3D. Null while the free camera is from above, or not chosen. @type {Eye | null} */
  eye = null;
  /** Where the latest picture was seen from, if it was in 3D. @type {Eye | null} */
  #seenFrom = null;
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

  get in3d() {
    if (!this.can3d) return false;
    if (this.view) return this.view === "3d";
    const { state, track } = this.#playback;
    return state.catalog.onFoot === true || track.orbit !== null;
  }

  /** Whether the camera is the free one in 3D. */
  get flies() {
    return this.mode === "free" && this.in3d;
  }

  /** @returns {Setup} */
  get setup() {
    const { mode, chosenId, view, swing, eye, x, y, span } = this;
    return { mode, chosenId, view, swing, eye, x, y, span };
  }

  /** Aims the camera, and makes the followed rider the state's own, whose sounds are heard. */
  update() {
    this.#keepFreeCameraInView();
    this.#aimByMode();
    const victimId = this.#aimAtKill();
    this.#aimIn3d(victimId);
  }

  /** @param {View} view What was drawn, from which a free camera sets out. */
  saw(view) {
    this.#seenFrom = view.eye ?? null;
  }

  /**
   * Says how to frame the followed point, and remembers what that shows.
   *
   * @param {{width: number, height: number}} canvas
   * @param {number} ratio
   * @returns {Framing}
   */
  frameOn(canvas, ratio) {
    const { orbit } = this;
    if (this.mode === "free" && !orbit) return { shot: "centre", span: this.span };
    if (this.mode === "free") return { shot: "follow", orbit, eye: this.#kill ? null : this.eye };
    const { state, isShared } = this.#playback;
    const whole = this.mode === "recorder" && isShared;
    const frame = whole
      ? frameWhole(state, canvas, ratio)
      : frameAround(state, this, canvas, ratio);
    this.#centre = frame.centre;
    this.span = frame.span;
    return { shot: whole ? "whole" : "follow", orbit };
  }

  /** @param {CameraMode} mode */
  choose(mode) {
    if (mode === "free" && this.mode !== "free") {
      Object.assign(this, this.#centre);
      this.eye = this.#seenFrom;
      // A camera that has been put somewhere stays there, whatever the recorder switched to.
      this.view = this.in3d ? "3d" : "above";
    }
    if (mode !== "free") this.eye = null;
    this.swing = NO_SWING;
    this.mode = mode;
    this.#kill = null;
  }

  /** Goes from 3D to the view from above, or back. */
  switchView() {
    if (this.can3d) this.view = this.in3d ? "above" : "3d";
  }

  /** A change of view keeps the free camera on the same part of the arena. */
  #keepFreeCameraInView() {
    if (this.flies) {
      this.eye ??= eyeOver(this, this.span);
    } else if (this.eye) {
      const ahead = spotAhead(this.eye, this.#arenaSize);
      this.x = ahead.x;
      this.y = ahead.y;
      this.eye = null;
    }
  }

  get #arenaSize() {
    return this.#playback.state.settings?.arenaSize ?? 0;
  }

  /** @param {string | null} victimId Whom a kill that is being shown has put the camera on. */
  #aimIn3d(victimId) {
    const { state, track, recordedTargetId } = this.#playback;
    if (!this.in3d) {
      this.orbit = null;
      this.height = 0;
    } else if (this.eye && !victimId) {
      const { x, y, height, yaw, pitch } = this.eye;
      Object.assign(this, { x, y, height, orbit: { yaw, pitch } });
    } else {
      const id = victimId ?? state.ownId;
      const recorded = this.mode === "recorder" && !victimId && id === recordedTargetId;
      this.orbit = (recorded && track.orbit) || behind(this.#playback, id, this.swing);
      this.height = heightOf(this.#playback, id);
    }
  }

  /**
   * Follows a kill's victim from the run-up to just after the crash. Then the mode takes over again.
   *
   * @param {Marker | undefined} kill
   */
  showKill(kill) {
    if (kill) this.#kill = kill;
  }

  /** @returns {string | null} The victim's ID, if the camera is on it. */
  #aimAtKill() {
    if (!this.#kill) return null;
    const { state, tick } = this.#playback;
    const victimId = this.#kill.playerId ?? "";
    const since = tick - this.#kill.tick;
    if (tick < runUpTo(this.#kill) || since > REST) {
      this.#kill = null;
      return null;
    }

    // The victim may be riding again at once, somewhere else.
    const crash = since >= 0 && state.crashes.findLast(({ victim }) => victim.id === victimId);
    const rider = state.riders.get(victimId);
    const place = crash || (rider?.alive && rider.pose);
    if (!place) return null;
    this.x = place.x;
    this.y = place.y;
    if (this.mode !== "free") state.ownId = victimId;
    return victimId;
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
    const followsGhost = this.mode === "recorder" && state.riders.get(wanted)?.ghost;
    const firstRiding = () => info.players.find(({ id }) => rides(id))?.id;
    state.ownId = followsGhost
      ? wanted
      : ([wanted, recordedTargetId].find(rides) ?? firstRiding() ?? wanted);
    const middle = this.#arenaSize / 2;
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
   * Takes a pointer's movement. Distances are shares of the picture's longer side.
   *
   * @param {number} right
   * @param {number} down
   * @param {boolean} slides Whether it is of two fingers or another button, which move a flying camera sideways.
   */
  drag(right, down, slides) {
    if (!this.in3d) this.#pan(-right, -down);
    else if (!slides) this.#turn(right * DRAG_TURN, down * DRAG_TURN);
    else this.fly({ forward: 0, right: -right * DRAG_SLIDE, up: down * DRAG_SLIDE });
  }

  /**
   * Takes a key's press: it pans the view from above, and turns a 3D camera. Distances are as for `drag`.
   *
   * @param {number} right
   * @param {number} down
   */
  nudge(right, down) {
    if (this.in3d) this.#turn(right * DRAG_TURN, down * DRAG_TURN);
    else this.#pan(right, down);
  }

  /** @param {Travel | null} travel It moves only a camera that flies. */
  fly(travel) {
    if (!travel || !this.eye) return;
    this.#kill = null;
    this.eye = flown(this.eye, travel, this.#arenaSize);
  }

  /**
   * @param {number} right Radians.
   * @param {number} down
   */
  #turn(right, down) {
    if (this.eye) {
      this.#kill = null;
      this.eye = turned(this.eye, right, down);
    } else {
      this.#takeFromRecorder();
      this.swing = swung(this.swing, right, down);
    }
  }

  /** The recorder's camera cannot be moved, so the follow camera goes on from where that is. */
  #takeFromRecorder() {
    if (this.mode !== "recorder") return;
    const id = this.#playback.state.ownId ?? this.chosenId;
    this.mode = "follow";
    this.chosenId = id;
    if (this.orbit) this.swing = swingTo(this.orbit, behind(this.#playback, id, NO_SWING));
  }

  /**
   * Frees the camera from above, and moves it.
   *
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    const size = this.#arenaSize;
    this.choose("free");
    this.x = clamp(this.x + right * this.span, 0, size);
    this.y = clamp(this.y + down * this.span, 0, size);
  }

  /**
   * From above, frees the camera and magnifies, keeping one point of the picture still. In 3D it
   * moves the camera closer.
   *
   * @param {number} factor
   * @param {number} [right] That point's distance from the middle, as for `drag`.
   * @param {number} [down]
   */
  zoom(factor, right = 0, down = 0) {
    if (this.in3d) {
      this.#approach(factor);
      return;
    }
    const before = this.span;
    this.span = clamp(before / factor, LEAST_SPAN, MOST_SPAN);
    const shift = before / this.span - 1;
    this.#pan(right * shift, down * shift);
  }

  /** @param {number} factor */
  #approach(factor) {
    if (this.eye) {
      this.fly({ forward: Math.log2(factor) * ZOOM_FLIGHT, right: 0, up: 0 });
    } else {
      this.#takeFromRecorder();
      this.swing = zoomed(this.swing, factor);
    }
  }
}
