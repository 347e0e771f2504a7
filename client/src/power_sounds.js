// The sound of each effect. Times are seconds and pitches hertz.

import { hiss, tone } from "./synth.js";

/** By the effect's kind. @type {Record<string, ((output: AudioNode) => void) | undefined>} */
export const EFFECT_SOUNDS = {
  jump(output) {
    tone(output, { type: "sine", from: 240, to: 900, length: 0.3, volume: 0.35 });
  },
  dash(output) {
    hiss(output, { from: 700, to: 7000, length: 0.5, volume: 0.3 });
    tone(output, { type: "sawtooth", from: 130, to: 330, length: 0.45, volume: 0.1 });
  },
  shot(output) {
    tone(output, { type: "square", from: 1700, to: 220, length: 0.16, volume: 0.16 });
  },
  throw(output) {
    tone(output, { type: "sine", from: 190, to: 90, length: 0.14, volume: 0.5 });
    tone(output, { type: "sine", from: 1900, to: 700, length: 0.9, volume: 0.1, delay: 0.08 });
  },
  pickup(output) {
    [659.3, 987.8, 1318.5].forEach((from, i) => {
      tone(output, { type: "square", from, length: 0.18, volume: 0.09, delay: 0.05 * i });
    });
  },
  eat(output) {
    tone(output, { type: "sine", from: 620, to: 1240, length: 0.11, volume: 0.22 });
  },
  hole(output) {
    hiss(output, { from: 9000, to: 1200, length: 0.25, volume: 0.4 });
  },
  smash(output) {
    hiss(output, { from: 3500, to: 300, length: 0.35, volume: 0.6 });
    tone(output, { type: "square", from: 140, to: 50, length: 0.25, volume: 0.3 });
  },
  slide(output) {
    // Partials that are no chord ring like metal.
    for (const from of [311, 833, 1370]) {
      tone(output, { type: "triangle", from, length: 0.7, volume: 0.16 });
    }
    hiss(output, { from: 5000, to: 2500, length: 0.6, volume: 0.15 });
  },
  blast(output) {
    hiss(output, { from: 2200, to: 50, length: 1.6, volume: 0.9 });
    tone(output, { type: "sine", from: 90, to: 24, length: 1.2, volume: 0.9 });
  },
};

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
