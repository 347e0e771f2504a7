/** @import { Soundscape } from "../../audio/soundscape.js" */
import { CHANNELS, SAMPLE_RATE } from "./sample_entries.js";

/** Samples past a block's end in which its sounds die away. The longest takes 1.6 s. */
const TAIL = 2 * SAMPLE_RATE;

/**
 * A context whose time is set from outside. Sounds start at `currentTime`, which in an offline
 * context is 0 until it renders, and not every browser can suspend one.
 *
 * @param {number} length Samples.
 */
function contextWithManualClock(length) {
  const context = new OfflineAudioContext(CHANNELS, length, SAMPLE_RATE);
  return Object.defineProperty(context, "currentTime", { value: 0, writable: true });
}

/**
 * Renders a soundscape faster than real time, a block at a time, so that a long video needs no
 * more memory than a short one. What rings past a block is added to the next.
 */
export class SoundTrack {
  #ringing = Array.from({ length: CHANNELS }, () => new Float32Array(TAIL));
  #sound;

  /** @param {Soundscape} sound */
  constructor(sound) {
    this.#sound = sound;
  }

  /**
   * @param {number} length Samples.
   * @param {(setTime: (seconds: number) => void) => Promise<void>} perform Makes the block's sounds,
   *   at times from its start.
   * @returns {Promise<Float32Array<ArrayBuffer>>} One channel after the other.
   */
  async render(length, perform) {
    const context = contextWithManualClock(length + TAIL);
    const setTime = (/** @type {number} */ seconds) => {
      Object.assign(context, { currentTime: seconds });
    };
    this.#sound.connect(context.destination);
    await perform(setTime);
    // The engine fades out here as the next block's fades in.
    setTime(length / SAMPLE_RATE);
    this.#sound.disconnect();

    const rendered = await context.startRendering();
    const block = new Float32Array(CHANNELS * length);
    this.#ringing = this.#ringing.map((ringing, channel) => {
      const samples = rendered.getChannelData(channel);
      for (let i = 0; i < TAIL; i++) {
        samples[i] = Math.max(-1, Math.min(1, samples[i] + ringing[i]));
      }
      block.set(samples.subarray(0, length), channel * length);
      return samples.slice(length);
    });
    return block;
  }
}
