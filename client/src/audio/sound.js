/** @import { State } from "../model/state.js" */
import { Stored } from "../tab/storage.js";
import { Music } from "./music.js";
import { moodOf } from "./score.js";
import { Soundscape, VOLUME } from "./soundscape.js";
import { playChime } from "./synth.js";

/** The soundscape on the player's speakers, which can be muted and waits for a gesture. */
export class Sound extends Soundscape {
  /** @type {Stored<boolean>} */
  #savedMuted = new Stored("localStorage", "muted");
  muted = this.#savedMuted.read() === true;
  /** @type {Stored<boolean>} */
  #savedMusic = new Stored("localStorage", "music");
  musicOn = this.#savedMusic.read() !== false;

  /** @type {{context: AudioContext, master: GainNode, music: Music} | null} */
  #audio = null;

  constructor() {
    super();
    // Browsers allow sound only after a gesture, and not every event of these types is one.
    for (const type of ["keydown", "pointerup", "click"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#setVolume());
  }

  get audible() {
    return this.#audio?.context.state === "running";
  }

  toggleMute() {
    this.muted = !this.muted;
    this.#savedMuted.write(this.muted);
    this.#setVolume();
  }

  toggleMusic() {
    this.musicOn = !this.musicOn;
    this.#savedMusic.write(this.musicOn);
  }

  /**
   * Keeps the music going, in the mood of the room's phase. Call it for every frame.
   *
   * @param {State | null} state Null where there is to be no music.
   */
  accompany(state) {
    const heard = state && this.musicOn && this.audible && !this.muted && !document.hidden;
    this.#audio?.music.play(heard ? moodOf(state) : null);
  }

  /** Rings past the master volume, which silences the game in a hidden tab. */
  chime() {
    if (!this.#audio || !this.audible || this.muted) return;
    const { context } = this.#audio;
    const volume = new GainNode(context, { gain: VOLUME });
    volume.connect(context.destination);
    playChime(volume);
  }

  /** Starts the audio, if the browser allows that by now. */
  wake() {
    if (navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
    if (!this.#audio) {
      const context = new AudioContext();
      const master = this.connect(context.destination, 0);
      this.#audio = { context, master, music: new Music(master) };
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
