/** @import { Point } from "./geometry.js" */
/** @import { ServerMessage } from "./protocol.js" */
/** @import { State } from "./state.js" */
import { distance } from "./geometry.js";
import { EFFECT_SOUNDS, playEnding } from "./power_sounds.js";
import { Stored } from "./storage.js";
import { Engine, playCount, playCrash, playKill, playSpawn, playWin } from "./synth.js";

const VOLUME = 0.7;
/** Arena units at which another rider's sound has faded to nothing. */
const EARSHOT = 1200;
/** An event shown later than this, in milliseconds, is part of a backlog and makes no sound. */
const STALE_MS = 500;

/**
 * An input that sounds as if it came from a place in the arena.
 *
 * @param {AudioNode} output
 * @param {Point} source
 * @param {Point} listener
 * @param {boolean} own The player's own sounds are at full volume wherever they are.
 */
function placed(output, source, listener, own) {
  const { context } = output;
  const nearness = Math.max(0, 1 - distance(source, listener) / EARSHOT);
  const volume = new GainNode(context, { gain: own ? 1 : 0.6 * nearness ** 2 });
  const pan = Math.max(-1, Math.min(1, (2 * (source.x - listener.x)) / EARSHOT));
  volume.connect(new StereoPannerNode(context, { pan })).connect(output);
  return volume;
}

/** Decides what is heard and how loud. */
export class Sound {
  /** @type {Stored<boolean>} */
  #saved = new Stored("localStorage", "muted");
  muted = this.#saved.read() === true;

  /** @type {{context: AudioContext, master: GainNode, engine: Engine} | null} */
  #audio = null;
  #running = false;
  #turning = false;
  #ending = false;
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

  /** @param {boolean} ending Whether the own pickup is about to end. That is said once. */
  setEnding(ending) {
    const news = ending && !this.#ending;
    this.#ending = ending;
    if (news && this.#audio?.context.state === "running") playEnding(this.#audio.master);
  }

  /**
   * Sounds a message that the picture has just shown.
   *
   * @param {ServerMessage} message
   * @param {State} state
   * @param {Point} listener
   */
  play(message, state, listener) {
    if (!("tick" in message) || this.#audio?.context.state !== "running") return;
    if (state.time - state.shownAt(message.tick) > STALE_MS) return;
    const { master } = this.#audio;
    if (message.type === "gameUpdate") {
      for (const effect of message.effects ?? []) {
        const own = effect.playerId === state.ownId;
        // A crowd of snakes eats all the time.
        if (!own && (effect.kind === "eat" || distance(effect, listener) > EARSHOT)) continue;
        EFFECT_SOUNDS[effect.kind]?.(placed(master, effect, listener, own));
      }
    }
    if (message.type === "room") {
      const news = state.phaseSince === state.shownAt(message.tick);
      if (news && message.winnerId === state.ownId) playWin(master);
    }
    if (message.type !== "gamePlayerSpawn" && message.type !== "gamePlayerDead") return;
    const own = message.player.id === state.ownId;

    if (message.type === "gamePlayerSpawn") {
      if (own && !message.sync) playSpawn(master);
      return;
    }
    playCrash(placed(master, { x: message.contactX, y: message.contactY }, listener, own));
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
