/** @import { Direction } from "../input/controls.js" */
/** @import { Player } from "../model/roster.js" */
/** @import { Sound } from "../audio/sound.js" */
/** @import { Style } from "../draw/render.js" */
/** @import { Playback } from "./playback.js" */
import { canvasWipes, fitToScreen } from "../draw/canvas.js";
import { fault3d, status3d } from "../draw/painter.js";
import { byId, element, setAttribute, setShown, setText } from "../ui/dom.js";
import { playerLabel } from "../ui/label.js";
import { Director } from "./director.js";
import { FlightKeys } from "./flight_keys.js";
import { listenToGestures } from "./gestures.js";
import { Picture } from "./picture.js";
import { PlayClock } from "./play_clock.js";
import { Scrubber } from "./scrubber.js";
import { listenToButtons, pressKey } from "./viewer_controls.js";
import { dateText, markerName, reasonOf, titleOf } from "./wording.js";

const INCOMPLETE = "This recording is cut short or damaged. It plays as far as it goes.";

/**
 * @typedef {object} Replay
 * @property {Playback} playback
 * @property {Blob} file What the playback plays.
 * @property {string} [title] If it has been given one.
 * @property {string} [notice] A sentence to show above the picture.
 */

/**
 * @typedef {{file: Blob, title: string, playback: Playback, clock: PlayClock,
 *   director: Director, picture: Picture}} Showing
 */

/** @param {string} word What the recording's game calls a kill. */
function nameKillButtons(word) {
  for (const way of ["Previous", "Next"]) {
    const button = byId(`${way.toLowerCase()}-kill`);
    setAttribute(button, "aria-label", `${way} ${word}`);
    button.title = `${way} ${word} (${way[0]})`;
  }
}

/** Plays a replay over whatever screen is open. A seat under it is kept. */
export class Viewer {
  root = byId("viewer");
  primary = byId("pause");
  /** @type {Showing | null} */
  showing = null;
  #canvas = byId("viewer-picture", HTMLCanvasElement);
  #scrubber = new Scrubber();
  #flightKeys = new FlightKeys();
  #viewButton = byId("viewer-3d");
  opening = this.#scrubber.bar;
  /** All that the last picture depended on. A paused one is not drawn again. */
  #drawn = "";
  /** @type {Player | string} */
  #named = "";
  #sound;
  #fail;

  /**
   * @param {Sound} sound
   * @param {(text: string) => void} fail
   */
  constructor(sound, fail) {
    this.#sound = sound;
    this.#fail = fail;
    listenToButtons(() => this.showing);
    listenToGestures(this.#canvas, () => this.showing?.director);
  }

  get shown() {
    return this.showing !== null;
  }

  /** The state to be heard, while it moves. */
  get heard() {
    return this.showing?.clock.playing && !this.#scrubber.held ? this.showing.playback.state : null;
  }

  /** @param {Replay} replay */
  open({ playback, file, title: given, notice = "" }) {
    const { info } = playback;
    const title = given || titleOf(info);
    const clock = new PlayClock(info);
    const director = new Director(playback);
    const picture = new Picture(this.#canvas);
    this.showing = { file, title, playback, clock, director, picture };
    this.#drawn = "";
    this.#scrubber.show(info, clock);
    nameKillButtons(markerName("kill", info).toLowerCase());
    setText(byId("viewer-title"), title);
    setText(byId("viewer-facts"), dateText(info.recordedAt));
    const notices = `${notice} ${info.complete ? "" : INCOMPLETE}`.trim();
    setText(byId("viewer-notice"), notices);
    setShown(byId("viewer-notice"), notices !== "");
    setShown(this.root, true);
  }

  close() {
    this.showing = null;
    setShown(this.root, false);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!this.showing) return false;
    if (this.showing.director.flies && this.#flightKeys.press(event)) return true;
    return pressKey(this.showing, event) || this.#scrubber.skip(event.key);
  }

  /** @param {Direction} direction From a gamepad, or from the keys that steer. */
  move(direction) {
    if (direction === "left") return this.#scrubber.skip("ArrowLeft");
    return direction === "right" && this.#scrubber.skip("ArrowRight");
  }

  /**
   * @param {number} now
   * @param {Style} style
   */
  update(now, style) {
    if (!this.showing) return;
    try {
      this.#draw(this.showing, now, style);
      this.#label(this.showing);
    } catch (error) {
      // A file can hold anything, and must not take the frame loop down with it.
      this.close();
      this.#fail(`The replay cannot go on: ${reasonOf(error)}.`);
    }
  }

  /**
   * @param {Showing} showing
   * @param {number} now
   * @param {Style} style
   */
  #draw({ playback, clock, director, picture }, now, style) {
    if (!this.#scrubber.held) clock.advance(now);
    if (clock.tick !== playback.tick) {
      playback.goTo(clock.tick, (message) => {
        if (this.heard) this.#sound.play(message, playback.state, director);
      });
    }
    director.can3d = status3d() !== "unsupported";
    director.fly(this.#flightKeys.travel(now));
    director.update();
    fitToScreen(this.#canvas);
    const { width, height } = this.#canvas;
    const surface = [width, height, canvasWipes(), status3d()];
    const drawn = JSON.stringify([clock.tick, director, style, surface]);
    if (drawn !== this.#drawn) picture.draw(playback, director, style);
    this.#drawn = drawn;
  }

  /** @param {Showing} showing */
  #label({ playback: { state }, clock, director }) {
    this.#scrubber.update();
    setAttribute(this.primary, "aria-label", clock.playing ? "Pause" : "Play");
    setText(byId("speed"), `${clock.speed}×`);
    for (const mode of ["follow", "free", "recorder"]) {
      setAttribute(byId(`camera-${mode}`), "aria-pressed", mode === director.mode);
    }
    setAttribute(this.#viewButton, "aria-pressed", director.in3d);
    setAttribute(this.#viewButton, "aria-disabled", !director.can3d);
    const fault = director.can3d ? null : fault3d();
    setAttribute(this.#viewButton, "title", fault ?? "In 3D, or from above (4)");
    setShown(byId("flight-hint"), director.flies);

    const free = director.flies ? "Flying" : "Drag and zoom";
    const named = state.own?.player ?? (director.mode === "free" ? free : "Nobody");
    if (named === this.#named) return;
    this.#named = named;
    const label = typeof named === "string" ? element("span", "tip", named) : playerLabel(named);
    byId("followed").replaceChildren(label);
  }
}
