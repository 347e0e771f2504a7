// Plays the score. Times are seconds on the audio context's clock.

/** @import { Mood, ScoreNote, Voice } from "./score.js" */
import { notesAt, STEP_SECONDS } from "./score.js";
import { noiseOf } from "./synth.js";

/** The music's share of the master volume, which keeps it under the effects. */
const LEVEL = 0.11;
/** Notes are booked this far ahead, so that a slow frame does not make one late. */
const LOOK_AHEAD = 0.3;
const LEAD_IN = 0.03;
const FADE = 0.08;
/** Exponential ramps cannot reach zero. */
const FAINT = 0.002;

/**
 * How each voice sounds. One with no `seconds` lasts as long as its note.
 *
 * @type {Record<Voice, {wave: OscillatorType | "noise", filter: BiquadFilterType, cutoff: number,
 *   volume: number, attack?: number, seconds?: number, sweep?: [number, number]}>}
 */
const VOICES = {
  pad: { wave: "sawtooth", filter: "lowpass", cutoff: 800, volume: 0.13, attack: 0.7 },
  bass: { wave: "sawtooth", filter: "lowpass", cutoff: 480, volume: 0.55 },
  pluck: { wave: "square", filter: "lowpass", cutoff: 1500, volume: 0.15 },
  lead: { wave: "triangle", filter: "lowpass", cutoff: 3000, volume: 0.34, attack: 0.03 },
  kick: {
    wave: "sine",
    filter: "lowpass",
    cutoff: 400,
    volume: 0.7,
    seconds: 0.25,
    sweep: [150, 42],
  },
  snare: { wave: "noise", filter: "bandpass", cutoff: 1900, volume: 0.5, seconds: 0.18 },
  hat: { wave: "noise", filter: "highpass", cutoff: 7500, volume: 0.16, seconds: 0.06 },
};

/** @param {number} pitch A MIDI number. */
function hertzOf(pitch) {
  return 440 * 2 ** ((pitch - 69) / 12);
}

/** Books notes a moment ahead. It has no timer: when `play` is no longer called, the music ends. */
export class Music {
  /** @type {Mood | null} */
  #mood = null;
  /** The next step to book, and when it starts. */
  #step = 0;
  #stepAt = 0;
  #volume;
  /** One filter serves all the notes of a voice. @type {Map<Voice, AudioNode>} */
  #filters = new Map();

  /** @param {AudioNode} output */
  constructor(output) {
    this.#volume = new GainNode(output.context, { gain: 0 });
    this.#volume.connect(output);
  }

  /** @param {Mood | null} mood Null for silence. */
  play(mood) {
    const now = this.#volume.context.currentTime;
    if (mood !== this.#mood) {
      this.#volume.gain.setTargetAtTime(mood ? LEVEL : 0, now, FADE);
      // A duel carries on the piece that is playing. Any other mood starts from its first bar.
      if (mood !== "duel") this.#step = 0;
      this.#mood = mood;
    }
    if (!mood) return;

    // After a stall the piece goes on from where it was, and does not hurry through what it missed.
    if (this.#stepAt <= now) this.#stepAt = now + LEAD_IN;
    while (this.#stepAt < now + LOOK_AHEAD) {
      for (const note of notesAt(mood, this.#step)) this.#book(note, this.#stepAt);
      this.#step++;
      this.#stepAt += STEP_SECONDS;
    }
  }

  /**
   * @param {ScoreNote} note
   * @param {number} start
   */
  #book({ voice, pitch, steps }, start) {
    const { context } = this.#volume;
    const { wave, volume, attack = 0.005, seconds = steps * STEP_SECONDS, sweep } = VOICES[voice];
    const end = start + seconds;

    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + attack);
    envelope.gain.exponentialRampToValueAtTime(volume / 3, (start + attack + end) / 2);
    envelope.gain.exponentialRampToValueAtTime(FAINT, end);
    envelope.connect(this.#filterOf(voice));

    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: noiseOf(context) })
        : new OscillatorNode(context, { type: wave, frequency: hertzOf(pitch) });
    if (sweep && source instanceof OscillatorNode) {
      source.frequency.setValueAtTime(sweep[0], start);
      source.frequency.exponentialRampToValueAtTime(sweep[1], start + seconds / 2);
    }
    source.connect(envelope);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(end);
  }

  /** @param {Voice} voice */
  #filterOf(voice) {
    let node = this.#filters.get(voice);
    if (!node) {
      const { filter, cutoff } = VOICES[voice];
      node = new BiquadFilterNode(this.#volume.context, { type: filter, frequency: cutoff });
      node.connect(this.#volume);
      this.#filters.set(voice, node);
    }
    return node;
  }
}
