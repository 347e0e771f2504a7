/** @import { Seat } from "../seat.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { Sound } from "../sound.js" */
/** @import { State } from "../state.js" */
/** @import { Question } from "../ui/question.js" */
/** @import { Toast } from "../ui/toast.js" */
/** @import { Style } from "../render.js" */
import { byId, setShown } from "../ui/dom.js";
import { KillCam } from "./kill_cam.js";
import { Library } from "./library.js";
import { Playback } from "./playback.js";
import { Recorder } from "./recorder.js";
import { Store } from "./store.js";
import { VideoDialog } from "./video/dialog.js";
import { Viewer } from "./viewer.js";
import { reasonOf, titleOf } from "./wording.js";

/** The most play that a crash of the browser can lose, in milliseconds. */
const SAVE_MS = 1500;

/** Wires replays into the page: the recorder, the library, the viewer, the kill cam and video. */
export class Replays {
  store = new Store();
  #death = byId("death");
  #watchButton = byId("watch-replay");
  #playing = false;
  #parts;

  /**
   * @param {{sim: Sim, simLoaded: Promise<void>, seat: Seat, state: State, sound: Sound,
   *   toast: Toast, question: Question, style: () => Style}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const { sim, simLoaded, seat, sound, question, style } = parts;
    const { store } = this;
    /** @param {Blob} file */
    const read = (file) => simLoaded.then(() => Playback.open(sim, file));
    this.recorder = new Recorder(sim, store, (text) => this.#warn(text));
    this.killCam = new KillCam(sim);
    this.viewer = new Viewer(sound, (text) => this.#warn(text));
    this.video = new VideoDialog(read, style);
    this.library = new Library({
      store,
      question,
      read,
      watch: (...what) => this.viewer.open(...what),
    });
    /** From the top down. */
    this.dialogs = [this.video, this.viewer, this.library];

    simLoaded.then(() => this.recorder.save());
    setInterval(() => this.recorder.save(), SAVE_MS);
    document.addEventListener("visibilitychange", () => this.recorder.save());
    addEventListener("pagehide", () => this.recorder.stop());

    byId("menu-replays").addEventListener("click", () => this.library.open());
    this.#watchButton.addEventListener("click", () => this.#watchLatest());
    byId("open-video").addEventListener("click", () => {
      if (this.viewer.showing) this.video.open(this.viewer.showing);
    });
    // Left to the browser, a file dropped during a game would replace the page.
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        const wanted = seat.status === "none" && this.video.root.hidden;
        if (!wanted) event.dataTransfer.dropEffect = "none";
        if (!wanted || type !== "drop") return;
        this.viewer.close();
        this.library.import([...event.dataTransfer.files]);
      });
    }
  }

  /**
   * Call for every frame, after the screens have been arranged.
   *
   * @param {number} now
   * @param {string | null} targetId Whom the live camera is on.
   */
  update(now, targetId) {
    const { seat, state, style } = this.#parts;
    // A lost connection may yet resume, and its recording with it.
    const playing = !["none", "refused", "replaced"].includes(seat.status);
    if (this.#playing && !playing) this.recorder.stop().then(() => this.library.refresh());
    this.#playing = playing;
    this.recorder.follow(targetId);

    const latest = this.recorder.latest?.summary;
    setShown(this.#watchButton, latest?.kind === "match" && latest.me === state.ownId);
    this.killCam.update(this.#death.hidden ? null : (state.own?.crash ?? null), now, style());
    this.viewer.update(now, style());
  }

  /** Closes all that would hide a game that is starting. */
  makeWay() {
    if (this.video.busy) this.#warn("The game is starting, so the export was cancelled.");
    this.video.close();
    for (const dialog of this.dialogs) dialog.close();
  }

  async #watchLatest() {
    const { sim, state } = this.#parts;
    this.recorder.stop(); // it would run on for a moment, and the file would lack its end
    const file = new Blob(this.recorder.latest?.pieces);
    try {
      const playback = await Playback.open(sim, file);
      if (state.room?.phase === "matchOver")
        this.viewer.open(playback, file, titleOf(playback.info));
    } catch (error) {
      this.#warn(`Cannot open the replay: ${reasonOf(error)}.`);
    }
  }

  /** @param {string} message */
  #warn(message) {
    this.#parts.toast.report({ code: "replay", message });
  }
}
