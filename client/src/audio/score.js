// The music as notes: eight bars in D minor, arranged in one way for each mood. A step is a
// sixteenth note, and a pitch is a MIDI number.

/** @import { State } from "../model/state.js" */
import { floorOf } from "../model/floor.js";
import { phaseOf, showsMatch } from "../model/match.js";

/** @typedef {"waiting" | "countdown" | "riding" | "duel" | "result"} Mood */
/** @typedef {"pad" | "bass" | "pluck" | "lead" | "kick" | "snare" | "hat"} Voice */
/** @typedef {{voice: Voice, pitch: number, steps: number}} ScoreNote */

/** At 120 beats a minute, a countdown's seconds are two beats each. */
export const STEP_SECONDS = 0.125;
const BAR_STEPS = 16;

// Each chord is a bass note and the three notes above it.
const D_MINOR = [38, 62, 65, 69];
const B_FLAT = [34, 62, 65, 70];
const F_MAJOR = [41, 60, 65, 69];
const C_MAJOR = [36, 60, 64, 67];
const G_MINOR = [43, 62, 67, 70];
const A_MAJOR = [33, 61, 64, 69];

const THEME = [D_MINOR, D_MINOR, B_FLAT, C_MAJOR, D_MINOR, F_MAJOR, G_MINOR, A_MAJOR];
const FANFARE = [F_MAJOR, C_MAJOR, B_FLAT, C_MAJOR];

/** The tune over `THEME`, a bar to a line. Each number is an eighth note, and 0 holds the last. */
const TUNE = [
  [74, 0, 0, 69, 0, 74, 76, 0],
  [77, 0, 0, 76, 0, 74, 69, 0],
  [70, 0, 0, 74, 0, 77, 74, 0],
  [76, 0, 0, 72, 0, 0, 67, 0],
  [74, 0, 0, 69, 0, 74, 77, 0],
  [81, 0, 0, 79, 0, 77, 72, 0],
  [79, 0, 0, 77, 0, 74, 70, 0],
  [73, 0, 0, 76, 0, 0, 69, 0],
];

/**
 * A rhythm has a character for each step of a bar. A dot is a rest, and a digit picks a note of the
 * chord: 0 is its bass, 1 to 3 are above that, and 4 to 7 are the same an octave higher.
 *
 * @type {Record<Mood, {chords: number[][], pad?: boolean, tuneEvery?: number,
 *   rhythms: Partial<Record<Voice, string>>}>}
 */
const ARRANGEMENTS = {
  waiting: {
    chords: THEME,
    pad: true,
    rhythms: { bass: "0.........0.....", pluck: "1..2..3...5..3.." },
  },
  countdown: {
    chords: [A_MAJOR],
    rhythms: { bass: "0.0.0.0.0.0.0.0.", hat: "..0...0...0...0." },
  },
  riding: {
    chords: THEME,
    tuneEvery: 2,
    rhythms: {
      kick: "0...0...0...0...",
      hat: "..0...0...0...0.",
      bass: "0.04..0.0.04..0.",
      pluck: "1..3..2..3..5.3.",
    },
  },
  duel: {
    chords: THEME,
    tuneEvery: 1,
    rhythms: {
      kick: "0...0...0...0...",
      snare: "....0.......0...",
      hat: "..0...0...0...00",
      bass: "0.040.040.040.04",
      pluck: "1.3.5.3.2.3.6.3.",
    },
  },
  result: {
    chords: FANFARE,
    pad: true,
    rhythms: { bass: "0.....0.....0...", pluck: "1.2.3.5.6...5..." },
  },
};

/** @type {Partial<Record<Voice, number>>} */
const LENGTHS = { bass: 2, pluck: 3 };

/**
 * @param {State} state
 * @returns {Mood}
 */
export function moodOf(state) {
  const phase = phaseOf(state);
  if (phase === "countdown") return "countdown";
  if (phase === "matchOver") return "result";
  if (phase !== "round") return "waiting";
  if (!showsMatch(state)) return "riding";

  // The pace picks up when the floor goes, or when two are left of more.
  const living = [...state.riders.values()].filter((rider) => rider.alive).length;
  const lastTwo = living === 2 && state.riders.size > 2 && !state.catalog.comeback;
  const tilesGo = floorOf(state)?.steps.some(
    ({ warned, fallenMs }) => warned > 0 || fallenMs !== null,
  );
  return state.edge || tilesGo || lastTwo ? "duel" : "riding";
}

/**
 * The notes that start on a step.
 *
 * @param {Mood} mood
 * @param {number} step From the start of the piece.
 * @returns {ScoreNote[]}
 */
export function notesAt(mood, step) {
  const { chords, pad, tuneEvery, rhythms } = ARRANGEMENTS[mood];
  const bar = Math.floor(step / BAR_STEPS);
  const inBar = step % BAR_STEPS;
  const chord = chords[bar % chords.length];

  /** @type {ScoreNote[]} */
  const notes = [];
  for (const [voice, rhythm] of /** @type {[Voice, string][]} */ (Object.entries(rhythms))) {
    if (rhythm[inBar] === ".") continue;
    const digit = Number(rhythm[inBar]);
    const pitch = chord[digit % chord.length] + 12 * Math.floor(digit / chord.length);
    notes.push({ voice, pitch, steps: LENGTHS[voice] ?? 1 });
  }
  if (pad && inBar === 0) {
    for (const pitch of chord.slice(1)) notes.push({ voice: "pad", pitch, steps: BAR_STEPS + 4 });
  }

  // The tune sits out some turns of the theme, so that it wears less.
  const turn = Math.floor(bar / TUNE.length);
  if (tuneEvery && (turn + 1) % tuneEvery === 0 && inBar % 2 === 0) {
    const line = TUNE[bar % TUNE.length].slice(inBar / 2);
    const next = line.findIndex((pitch, i) => i > 0 && pitch > 0);
    const eighths = next < 0 ? line.length : next;
    if (line[0] > 0) notes.push({ voice: "lead", pitch: line[0], steps: 2 * eighths + 1 });
  }
  return notes;
}
