/** @import { Style } from "../../draw/render.js" */
/** @import { Setup } from "../director.js" */
/** @import { Playback } from "../playback.js" */
/** @import { Showing } from "../viewer.js" */
/** @import { Plan } from "./film.js" */
import { byId, setShown, setText } from "../../ui/dom.js";
import { download } from "../download.js";
import { clockText, fileName, reasonOf, sizeText } from "../wording.js";
import { Film, frameCount } from "./film.js";
import { encodeOffline, findCodecs } from "./offline.js";
import { recordableType, recordInRealTime } from "./real_time.js";

/** Bits for each pixel of each frame at 30 frames a second, by quality. */
const DENSITY = { Standard: 0.12, High: 0.3 };
/** Twice the frames differ less from each other, and need only this many times the bits. */
const AT_60_FPS = 1.5;

/**
 * A button that steps through some values.
 *
 * @template T
 */
class Choice {
  /** @type {[label: string, value: T][]} */
  #options = [];
  #index = 0;
  #button;

  /**
   * @param {string} id
   * @param {() => void} changed
   * @param {[label: string, value: T][]} options
   */
  constructor(id, changed, options) {
    this.#button = byId(id);
    this.#button.addEventListener("click", () => {
      this.offer(this.#options, (this.#index + 1) % this.#options.length);
      changed();
    });
    this.offer(options);
  }

  get value() {
    return this.#options[this.#index][1];
  }

  /**
   * @param {[label: string, value: T][]} options
   * @param {number} [index]
   */
  offer(options, index = 0) {
    this.#options = options;
    this.#index = index;
    this.#button.querySelector("b")?.replaceChildren(options[index][0]);
    setShown(this.#button, options.length > 1);
  }
}

/** Why a video cannot be rendered offline, and what happens instead. */
function fallbackReason() {
  const why = isSecureContext
    ? "This browser cannot render the video"
    : "Browsers render video only at https:// or localhost, not on plain http://";
  return recordableType()
    ? `${why}, so it is recorded in real time and may drop frames. Keep this tab in view.`
    : `${why}, and this one cannot record it either. Download the replay and export it elsewhere.`;
}

/** Chooses what to export, and shows the progress. */
export class VideoDialog {
  root = byId("video");
  primary = byId("video-start");
  #status = byId("video-status");
  #progress = byId("video-progress", HTMLProgressElement);
  #changed = () => this.#describe();
  #part = new Choice("video-part", this.#changed, [["", { from: 0, to: 0, suffix: "" }]]);
  /** @type {Choice<Setup["view"]>} */
  #view = new Choice("video-view", this.#changed, [["", null]]);
  /** @type {Choice<Partial<Setup>>} */
  #camera = new Choice("video-camera", this.#changed, [["", {}]]);
  #height = new Choice("video-size", this.#changed, [
    ["720p", 720],
    ["1080p", 1080],
  ]);
  #fps = new Choice("video-rate", this.#changed, [
    ["30 fps", 30],
    ["60 fps", 60],
  ]);
  #density = new Choice("video-quality", this.#changed, Object.entries(DENSITY));
  /** @type {Showing | null} */
  #showing = null;
  /** @type {AbortController | null} */
  #job = null;
  #read;
  #style;

  /**
   * @param {(file: Blob) => Promise<Playback>} read
   * @param {() => Style} style
   */
  constructor(read, style) {
    this.#read = read;
    this.#style = style;
    this.primary.addEventListener("click", () => this.#export());
  }

  get busy() {
    return this.#job !== null;
  }

  /** @param {Showing} showing */
  open(showing) {
    const { playback, clock, director } = showing;
    const { info } = playback;
    this.#showing = showing;
    clock.playing = false;
    const whole = { from: info.firstTick, to: info.lastTick, suffix: "" };
    /** @type {[string, typeof whole][]} */
    const rounds = info.rounds.map(({ number, tick, endTick }) => [
      `Round ${number}`,
      { from: tick, to: endTick, suffix: ` round ${number}` },
    ]);
    this.#part.offer([["Whole match", whole], ...(rounds.length > 1 ? rounds : [])]);
    this.#offerCameras(showing);
    /** @type {[string, Setup["view"]][]} */
    const views = [["From above", "above"]];
    if (director.can3d) views.push(["3D", "3d"]);
    this.#view.offer(views, director.in3d ? 1 : 0);
    this.#describe();
    setShown(this.root, true);
  }

  /** @param {Showing} showing The viewer's camera is the first choice, as it has been placed. */
  #offerCameras({ playback: { state, info }, director: { setup } }) {
    /** @type {[string, Partial<Setup>][]} */
    const cameras = [["Recorder", { mode: "recorder" }]];
    const followed = state.roster.get(setup.chosenId) ?? info.players[0];
    if (followed) {
      const { swing } = setup;
      cameras.push([`Follow ${followed.name}`, { mode: "follow", chosenId: followed.id, swing }]);
    }
    if (setup.mode === "free") cameras.push(["Free, held still", setup]);
    const chosen = cameras.findIndex(([, { mode }]) => mode === setup.mode);
    this.#camera.offer(cameras, Math.max(0, chosen));
  }

  /** Cancels an export under way, and otherwise closes. */
  close() {
    if (this.#job) {
      this.#job.abort();
      this.#setJob(null);
      setText(this.#status, "Cancelled.");
      return;
    }
    this.#showing = null;
    setShown(this.root, false);
  }

  /** @returns {Plan} */
  get #plan() {
    const height = this.#height.value;
    const fps = this.#fps.value;
    const width = (height * 16) / 9;
    const bitrate = Math.round(
      width * height * 30 * this.#density.value * (fps > 30 ? AT_60_FPS : 1),
    );
    const camera = { ...this.#camera.value, view: this.#view.value };
    return { ...this.#part.value, ...this.#style(), width, height, fps, bitrate, camera };
  }

  async #describe() {
    const plan = this.#plan;
    const seconds = frameCount(plan) / plan.fps;
    const size = sizeText((seconds * plan.bitrate) / 8);
    setText(this.#status, `${clockText(seconds)} with sound, up to about ${size}`);
    setText(byId("video-why"), (await findCodecs(plan)) ? "" : fallbackReason());
  }

  async #export() {
    if (!this.#showing || this.#job) return;
    const { file, title } = this.#showing;
    const plan = this.#plan;
    const name = title + this.#part.value.suffix;
    const job = new AbortController();
    const { signal } = job;
    /** @param {number} share */
    const progress = (share) => {
      if (!signal.aborted) this.#progress.value = share;
    };
    this.#setJob(job);
    try {
      const codecs = await findCodecs(plan);
      signal.throwIfAborted();
      setText(this.#status, codecs ? "Rendering. It goes on if you switch tabs." : "Recording…");
      const playback = await this.#read(file);
      const film = await Film.of(playback, plan);
      const video = await (codecs
        ? encodeOffline(film, codecs, { signal, progress })
        : recordInRealTime(film, { signal, progress }));
      signal.throwIfAborted();
      film.checkIntact();
      const saved = fileName(name, playback.info.recordedAt, video.type.replace("video/", ""));
      download(video, saved);
      setText(this.#status, `Downloaded ${saved} (${sizeText(video.size)})`);
    } catch (error) {
      if (!signal.aborted) setText(this.#status, `The export failed: ${reasonOf(error)}.`);
    }
    if (this.#job === job) this.#setJob(null);
  }

  /** @param {AbortController | null} job */
  #setJob(job) {
    this.#job = job;
    const close = byId("video-close");
    byId("video-choices", HTMLFieldSetElement).disabled = job !== null;
    this.#progress.value = 0;
    setShown(this.#progress, job !== null);
    setShown(this.primary, job === null);
    setText(close, job ? "Cancel" : "Close");
    close.focus();
  }
}
