// The game's sounds, built from oscillators and noise. Times are seconds and pitches hertz.

/** @import { Note } from "../model/catalog.js" */

/** Exponential ramps cannot reach zero. */
const SILENT = 0.0001;
const ATTACK = 0.008;

/**
 * A node that lets its input through as one struck note.
 *
 * @param {AudioNode} output
 * @param {number} start
 * @param {number} length
 * @param {number} volume
 */
function envelope(output, start, length, volume) {
  const node = new GainNode(output.context, { gain: 0 });
  node.gain.setValueAtTime(SILENT, start);
  node.gain.exponentialRampToValueAtTime(volume, start + ATTACK);
  node.gain.exponentialRampToValueAtTime(SILENT, start + length);
  node.connect(output);
  return node;
}

/**
 * @param {AudioNode} output
 * @param {{type: OscillatorType, from: number, to?: number, length: number, volume: number,
 *   delay?: number}} note
 */
function tone(output, { type, from, to = from, length, volume, delay = 0 }) {
  const start = output.context.currentTime + delay;
  const oscillator = new OscillatorNode(output.context, { type });
  oscillator.frequency.setValueAtTime(from, start);
  oscillator.frequency.exponentialRampToValueAtTime(to, start + length);
  oscillator.connect(envelope(output, start, length, volume));
  oscillator.start(start);
  oscillator.stop(start + length);
}

/** @type {AudioBuffer | undefined} */
let whiteNoise;

/**
 * A second of white noise.
 *
 * @param {BaseAudioContext} context
 */
export function noiseOf(context) {
  if (!whiteNoise) {
    whiteNoise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = whiteNoise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  }
  return whiteNoise;
}

/**
 * Noise through a low-pass filter that sweeps between two pitches.
 *
 * @param {AudioNode} output
 * @param {{from: number, to?: number, length: number, volume: number, delay?: number}} burst
 */
function hiss(output, { from, to = from, length, volume, delay = 0 }) {
  const { context } = output;
  const start = context.currentTime + delay;
  const source = new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });
  const filter = new BiquadFilterNode(context);
  filter.frequency.setValueAtTime(from, start);
  filter.frequency.exponentialRampToValueAtTime(to, start + length);
  source.connect(filter).connect(envelope(output, start, length, volume));
  source.start(start);
  source.stop(start + length);
}

/**
 * Plays an effect's sound, as the catalog has it.
 *
 * @param {AudioNode} output
 * @param {Note[]} notes
 */
export function playNotes(output, notes) {
  for (const { wave, seconds, ...rest } of notes) {
    if (wave === "noise") hiss(output, { ...rest, length: seconds });
    else tone(output, { ...rest, type: wave, length: seconds });
  }
}

/**
 * The own pickup is about to end.
 *
 * @param {AudioNode} output
 */
export function playEnding(output) {
  [784, 587.3].forEach((from, i) => {
    tone(output, { type: "triangle", from, length: 0.2, volume: 0.18, delay: 0.12 * i });
  });
}

/** @param {AudioNode} output */
export function playSpawn(output) {
  tone(output, { type: "sawtooth", from: 80, to: 440, length: 0.5, volume: 0.12 });
  [440, 554.4, 659.3, 880].forEach((from, i) => {
    tone(output, { type: "triangle", from, length: 0.35, volume: 0.2, delay: 0.055 * i });
  });
}

/** @param {AudioNode} output */
export function playCrash(output) {
  hiss(output, { from: 7000, to: 120, length: 1.2, volume: 0.7 });
  tone(output, { type: "sine", from: 160, to: 32, length: 0.7, volume: 0.8 });
  tone(output, { type: "square", from: 900, to: 55, length: 0.45, volume: 0.1 });
}

/** @param {AudioNode} output */
export function playKill(output) {
  [880, 1318.5].forEach((from, i) => {
    tone(output, { type: "triangle", from, length: 0.5, volume: 0.3, delay: 0.08 + 0.09 * i });
  });
}

/**
 * @param {AudioNode} output
 * @param {boolean} go The last beep of a countdown, an octave up.
 */
export function playCount(output, go) {
  const [from, length] = go ? [880, 0.7] : [440, 0.25];
  tone(output, { type: "square", from, length, volume: 0.12 });
  tone(output, { type: "sine", from, length, volume: 0.25 });
}

/** @param {AudioNode} output */
export function playWin(output) {
  [523.3, 659.3, 784, 1046.5].forEach((from, i) => {
    tone(output, { type: "triangle", from, length: 0.6, volume: 0.25, delay: 0.3 + 0.11 * i });
  });
}

/**
 * An own rider has risen as a ghost.
 *
 * @param {AudioNode} output
 */
export function playGhost(output) {
  for (const from of [392, 397, 587.3]) {
    tone(output, { type: "sine", from, to: 1.5 * from, length: 1.1, volume: 0.12 });
  }
}

/**
 * Two beeps, in time with the flashes of what is about to turn solid.
 *
 * @param {AudioNode} output
 */
export function playWarning(output) {
  for (const delay of [0, 0.5]) {
    tone(output, { type: "square", from: 622.3, length: 0.14, volume: 0.14, delay });
  }
}

/**
 * @param {AudioNode} output
 * @param {boolean} grew Whether the arena has gained floor or lost it.
 */
export function playResize(output, grew) {
  const [from, to] = grew ? [110, 330] : [330, 110];
  tone(output, { type: "triangle", from, to, length: 0.9, volume: 0.3 });
  hiss(output, { from: 6 * from, to: 6 * to, length: 0.9, volume: 0.12 });
}

/**
 * A doorbell's two notes, which no event in the arena sounds like.
 *
 * @param {AudioNode} output
 */
export function playChime(output) {
  [1174.7, 880].forEach((from, i) => {
    tone(output, { type: "sine", from, length: 0.9, volume: 0.3, delay: 0.18 * i });
  });
}

/** The hum of a light cycle: two detuned saws, whose pitch and brightness rise in a turn. */
export class Engine {
  #saws;
  #filter;
  #volume;

  /** @param {AudioNode} output */
  constructor(output) {
    const { context } = output;
    this.#filter = new BiquadFilterNode(context, { frequency: 420, Q: 4 });
    this.#volume = new GainNode(context, { gain: 0 });
    this.#filter.connect(this.#volume).connect(output);
    this.#saws = [110, 110.9].map((frequency) => {
      const saw = new OscillatorNode(context, { type: "sawtooth", frequency });
      saw.connect(this.#filter);
      saw.start();
      return saw;
    });
  }

  /**
   * @param {boolean} running
   * @param {boolean} turning
   */
  set(running, turning) {
    const now = this.#volume.context.currentTime;
    this.#volume.gain.setTargetAtTime(running ? 0.035 : 0, now, 0.05);
    this.#filter.detune.setTargetAtTime(turning ? 1100 : 0, now, 0.1);
    for (const saw of this.#saws) saw.detune.setTargetAtTime(turning ? 250 : 0, now, 0.12);
  }
}
