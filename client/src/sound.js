/** @import { ServerMessage } from "./protocol.js" */
/** @import { State } from "./state.js" */
import { Stored } from "./storage.js";
import { Engine, playCount, playCrash, playKill, playSpawn, playWin } from "./synth.js";

const VOLUME = 0.7;
/** Arena units at which another rider's crash has faded to nothing. */
const EARSHOT = 1200;
/** An event shown later than this, in milliseconds, is part of a backlog and makes no sound. */
const STALE_MS = 500;

/** Decides what is heard and how loud. */
export class Sound {
  /** @type {Stored<boolean>} */
  #saved = new Stored("localStorage", "muted");
  muted = this.#saved.read() === true;

  /** @type {{context: AudioContext, master: GainNode, engine: Engine} | null} */
  #audio = null;
  #running = false;
  #turning = false;
  /** @type {number | null} */
  #count = null;

  constructor() {
    // Browsers allow sound only after a gesture, and not every event of these types is one.
    for (const type of ["keydown", "pointerup", "click"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#setVolume());
  }

  toggleMute() {
    this.muted = !this.muted;
    this.#saved.write(this.muted);
    this.#setVolume();
  }

  /**
   * @param {boolean} running
   * @param {boolean} turning
   */
  setEngine(running, turning) {
    if (!this.#audio || (running === this.#running && turning === this.#turning)) return;
    this.#running = running;
    this.#turning = turning;
    this.#audio.engine.set(running, turning);
  }

  /** @param {number | null} count The countdown's number. Each new one is a beep. */
  setCountdown(count) {
    if (count === this.#count) return;
    this.#count = count;
    if (count === null || this.#audio?.context.state !== "running") return;
    playCount(this.#audio.master, count === 0);
  }

  /**
   * Sounds a message that the picture has just shown.
   *
   * @param {ServerMessage} message
   * @param {State} state
   * @param {{x: number, y: number}} listener
   */
  play(message, state, listener) {
    if (!("tick" in message) || this.#audio?.context.state !== "running") return;
    if (state.time - state.timeOf(message.tick) > STALE_MS) return;
    const { context, master } = this.#audio;
    if (message.type === "room") {
      const news = state.phaseSince === state.timeOf(message.tick);
      if (news && message.winnerId === state.ownId) playWin(master);
    }
    if (message.type !== "gamePlayerSpawn" && message.type !== "gamePlayerDead") return;
    const own = message.player.id === state.ownId;

    if (message.type === "gamePlayerSpawn") {
      if (own && !message.sync) playSpawn(master);
      return;
    }
    const dx = message.contactX - listener.x;
    const nearness = Math.max(0, 1 - Math.hypot(dx, message.contactY - listener.y) / EARSHOT);
    const volume = new GainNode(context, { gain: own ? 1 : 0.6 * nearness ** 2 });
    const pan = Math.max(-1, Math.min(1, (2 * dx) / EARSHOT));
    volume.connect(new StereoPannerNode(context, { pan })).connect(master);
    playCrash(volume);
    if (!own && message.killerId === state.ownId) playKill(master);
  }

  /** Starts the audio, if the browser allows that by now. */
  wake() {
    if (navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
    if (!this.#audio) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: 0 });
      // The compressor keeps a pile-up from clipping.
      master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
      this.#audio = { context, master, engine: new Engine(master) };
      this.#setVolume();
    }
    // Refused when there is no output device; the game is then silent.
    if (this.#audio.context.state !== "running") this.#audio.context.resume().catch(() => {});
  }

  #setVolume() {
    if (!this.#audio) return;
    const { context, master } = this.#audio;
    const volume = this.muted || document.hidden ? 0 : VOLUME;
    master.gain.setTargetAtTime(volume, context.currentTime, 0.01);
  }
}
