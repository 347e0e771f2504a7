/** @import { Sim } from "../sim/sim.js" */
/** @import { Framing, Style } from "../draw/render.js" */
/** @import { View } from "../draw/view.js" */
/** @import { Crash } from "../model/rider.js" */

import { contextOf, fitToScreen } from "../draw/canvas.js";
import { drawContactMarker } from "../draw/markers.js";
import { Painter } from "../draw/painter.js";
import { anchorAt } from "../draw/view.js";
import { nameObstacle } from "../ui/crash_wording.js";
import { byId, setShown } from "../ui/dom.js";
import { phrase } from "../ui/label.js";
import { Playback, TICK_RATE } from "./playback.js";

/** Arena units across the picture. */
const SPAN = 380;
/** In 3D the camera looks down by at least this, so that the rider does not hide what it hits. */
const LEAST_PITCH = 0.6;
/** A 3D camera looks over its focus, so that is put this far under the rider to keep it off the caption. */
const FOCUS_DEPTH = 40;
/** The recording is read this long after the crash, so a quick respawn never pays for it. */
const WAIT_MS = 350;

/** One showing: each stretch's length in ticks, and its speed. The crash ends the second. */
const STRETCHES = [
  [90, 0.6],
  [30, 0.25],
  [120, 1],
];
const RUN_UP = STRETCHES[0][0] + STRETCHES[1][0];
const SECONDS = STRETCHES.reduce((sum, [ticks, speed]) => sum + ticks / speed / TICK_RATE, 0);

/**
 * The ticks from the crash, negative before it, at a time into the kill cam. It repeats.
 *
 * @param {number} seconds
 */
function killCamTick(seconds) {
  let left = (seconds % SECONDS) * TICK_RATE;
  let tick = -RUN_UP;
  for (const [ticks, speed] of STRETCHES) {
    tick += Math.min(ticks, Math.max(0, left) * speed);
    left -= ticks / speed;
  }
  return tick;
}

/** The last seconds of a life, in the death dialog. It only draws: no input waits for it. */
export class KillCam {
  /** @type {{playback: Playback, tick: number} | null} */
  clip = null;
  /** What the latest frame showed. @type {View | null} */
  view = null;
  #root = byId("kill-cam");
  #canvas = byId("kill-cam-picture", HTMLCanvasElement);
  #painter = new Painter(this.#canvas);
  /** @type {Crash | null} */
  #crash = null;
  #startsAt = 0;
  #sim;

  /** @param {Sim} sim */
  constructor(sim) {
    this.#sim = sim;
  }

  /**
   * @param {Crash | null} crash The one that the dialog is about, if it is shown.
   * @param {number} now
   * @param {Style & Framing} style With the live camera's orbit, so that a player in 3D sees it in 3D.
   */
  update(crash, now, style) {
    if (crash !== this.#crash) {
      this.#crash = crash;
      this.clip = null;
      this.#startsAt = now + WAIT_MS;
      setShown(this.#root, crash !== null && this.#sim.status === "ready");
      if (crash) byId("kill-cam-owner").replaceChildren(...phrase(nameObstacle(crash)));
      // A change of size wipes the picture of the last crash.
      this.#canvas.width = 1;
    }
    if (!crash || this.#root.hidden || now < this.#startsAt) return;
    try {
      this.clip ??= this.#open(crash);
      this.#draw(this.clip, crash, (now - this.#startsAt) / 1000, style);
    } catch {
      // The sim came too late to see the crash, or has stopped. The dialog does without.
      setShown(this.#root, false);
    }
  }

  /** @param {Crash} crash */
  #open({ victim }) {
    const playback = Playback.recent(this.#sim);
    const kill = playback.info.markers.findLast(
      (m) => m.kind === "kill" && m.playerId === victim.id,
    );
    if (!kill) throw new Error("the crash was not recorded");
    return { playback, tick: kill.tick };
  }

  /**
   * @param {{playback: Playback, tick: number}} clip
   * @param {Crash} crash
   * @param {number} seconds
   * @param {Style & Framing} style
   */
  #draw({ playback, tick }, crash, seconds, style) {
    // Reduced motion gets one showing. Past the recording's end the riders stand still.
    const from = killCamTick(style.calm ? Math.min(seconds, SECONDS - 0.01) : seconds);
    playback.goTo(Math.max(playback.info.firstTick, tick + from));
    const { state } = playback;
    fitToScreen(this.#canvas);
    const { x, y } = state.riders.get(crash.victim.id)?.pose ?? crash;
    const centre = { x, y, height: -FOCUS_DEPTH };
    const seen = style.orbit && (playback.track.orbit ?? style.orbit);
    const orbit = seen && { yaw: seen.yaw, pitch: Math.max(seen.pitch, LEAST_PITCH) };
    const view = this.#painter.draw(state, centre, { ...style, orbit, span: SPAN, replay: true });
    this.view = view;
    const isBehindCamera = view.project && view.project(crash).depth <= 0;
    if (isBehindCamera) return;

    const context = contextOf(this.#canvas);
    anchorAt(context, view, crash);
    // Faint until the crash, to show where it is coming.
    context.globalAlpha = from < 0 ? 0.55 : 1;
    context.scale(0.7, 0.7);
    drawContactMarker(context);
    context.globalAlpha = 1;
  }
}
