/** @import { Seat } from "../net/seat.js" */
/** @import { Sim } from "../sim/sim.js" */
/** @import { Sound } from "../audio/sound.js" */
/** @import { State } from "../model/state.js" */
/** @import { Question } from "../ui/question.js" */
/** @import { Toast } from "../ui/toast.js" */
/** @import { Upgrade } from "../tab/upgrade.js" */
/** @import { Style } from "../draw/render.js" */
/** @import { Angles } from "./camera_track.js" */
/** @import { Library } from "./library.js" */
/** @import { VideoDialog } from "./video/dialog.js" */
/** @import { Viewer } from "./viewer.js" */
import { byId, setShown } from "../ui/dom.js";
import { KillCam } from "./kill_cam.js";
import { importLibraryAndViewer, importVideoDialog, LateDialog } from "./on_demand.js";
import { Playback } from "./playback.js";
import { Recorder } from "./recorder.js";
import { Store } from "./store.js";

/** The most play that a crash of the browser can lose, in milliseconds. */
const SAVE_MS = 1500;

/** Wires replays into the page: the recorder, the library, the viewer, the kill cam and video. */
export class Replays {
  store = new Store();
  /** @type {LateDialog<Library>} */
  #library = new LateDialog("library");
  /** @type {LateDialog<Viewer>} */
  #viewer = new LateDialog("viewer");
  /** @type {LateDialog<VideoDialog>} */
  #video = new LateDialog("video");
  /** From the top down. */
  dialogs = [this.#video, this.#viewer, this.#library];
  #death = byId("death");
  #watchButton = byId("watch-replay");
  #playing = false;
  #parts;

  /**
   * @param {{sim: Sim, simLoaded: Promise<void>, seat: Seat, state: State, sound: Sound,
   *   toast: Toast, question: Question, style: () => Style, upgrade: Upgrade}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const { sim, simLoaded, seat, state } = parts;
    const ownId = () => (["seated", "lost"].includes(seat.status) ? state.ownId : null);
    this.recorder = new Recorder({ sim, simLoaded, store: this.store, ownId, warn: this.#warn });
    this.killCam = new KillCam(sim);

    simLoaded.then(() => this.recorder.save());
    setInterval(() => this.recorder.save(), SAVE_MS);
    document.addEventListener("visibilitychange", () => this.recorder.save());
    addEventListener("pagehide", () => this.recorder.stop());
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.recorder.resume();
    });

    byId("menu-replays").addEventListener("click", () => this.#openLibrary([]));
    this.#watchButton.addEventListener("click", () => this.#watchLatest());
    byId("open-video").addEventListener("click", () => this.#openVideo());
    addEventListener("dragover", (event) => this.#drag(event));
    addEventListener("drop", (event) => this.#drag(event));
  }

  /** @returns {Pick<Viewer, "shown" | "heard" | "showing">} */
  get viewer() {
    return this.#viewer.loaded ?? { shown: false, heard: null, showing: null };
  }

  /** @returns {Pick<VideoDialog, "busy">} */
  get video() {
    return this.#video.loaded ?? { busy: false };
  }

  /**
   * Call for every frame, after the screens have been arranged.
   *
   * @param {number} now
   * @param {{targetId: string | null, orbit: Angles | null}} camera The live one.
   */
  update(now, { targetId, orbit }) {
    const { seat, state, style } = this.#parts;
    // A lost connection may yet resume, and its recording with it.
    const playing = !["none", "refused", "replaced"].includes(seat.status);
    if (this.#playing && !playing) this.recorder.stop().then(() => this.#library.loaded?.refresh());
    this.#playing = playing;
    this.recorder.noteSeat();
    this.recorder.follow(targetId);
    if (playing) this.recorder.look(orbit);

    const latest = this.recorder.latest?.summary;
    setShown(this.#watchButton, latest?.kind === "match" && latest.me === state.ownId);
    const crash = this.#death.hidden ? null : (state.own?.crash ?? null);
    this.killCam.update(crash, now, { ...style(), orbit });
    this.#viewer.loaded?.update(now, style());
  }

  /** Closes all that would hide a game that is starting. */
  makeWay() {
    if (this.video.busy) this.#warn("The game is starting, so the export was cancelled.");
    this.#video.close();
    for (const dialog of this.dialogs) dialog.close();
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Left to the browser, a file dropped during a game would replace the page.
    event.preventDefault();
    const wanted = this.#parts.seat.status === "none" && this.#video.root.hidden;
    if (!wanted) event.dataTransfer.dropEffect = "none";
    else if (event.type === "drop") this.#openLibrary([...event.dataTransfer.files]);
  }

  /** @param {File[]} files To import. */
  async #openLibrary(files) {
    await this.#loadLibraryAndViewer();
    // On a slow link the player may have joined a game meanwhile.
    if (this.#parts.seat.status !== "none") return;
    if (files.length > 0) this.#viewer.close();
    this.#library.loaded?.open();
    this.#library.loaded?.import(files);
  }

  async #watchLatest() {
    const { seat, state } = this.#parts;
    this.recorder.stop(); // It would run on for a moment, and the file would lack its end.
    const file = new Blob(this.recorder.latest?.pieces);
    await this.#loadLibraryAndViewer();
    const playback = await this.#read(file).catch(({ message }) => {
      this.#warn(`Cannot open the replay: ${message}.`);
    });
    const onResult = seat.status !== "none" && state.room?.phase === "matchOver";
    if (playback && onResult) this.#viewer.loaded?.open({ playback, file });
  }

  async #openVideo() {
    const { showing } = this.viewer;
    const VideoDialog = await importVideoDialog().catch(() => this.#missing("Video export"));
    if (!VideoDialog || !showing || showing !== this.viewer.showing) return;
    this.#video.loaded ??= new VideoDialog(this.#read, this.#parts.style);
    this.#video.loaded.open(showing);
  }

  async #loadLibraryAndViewer() {
    const code = await importLibraryAndViewer().catch(() => this.#missing("The replay viewer"));
    if (!code || this.#viewer.loaded) return;
    const { sim, simLoaded, sound, question } = this.#parts;
    const viewer = new code.Viewer(sound, this.#warn);
    this.#viewer.loaded = viewer;
    this.#library.loaded = new code.Library({
      store: this.store,
      sim,
      simLoaded,
      question,
      read: this.#read,
      watch: (replay) => viewer.open(replay),
      warn: this.#warn,
    });
  }

  /**
   * A browser may remember that a module failed, and then only a reload fetches it again.
   *
   * @param {string} what
   * @returns {undefined}
   */
  #missing(what) {
    this.#warn(`${what} did not load. Check the connection, and reload the page.`);
    this.#parts.upgrade.check(); // The server may no longer have this build's files.
  }

  /** @param {Blob} file */
  #read = async (file) => {
    await this.#parts.simLoaded;
    return Playback.open(this.#parts.sim, file);
  };

  /** @param {string} message */
  #warn = (message) => {
    this.#parts.toast.report({ code: "replay", message });
  };
}
