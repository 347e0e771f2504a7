// The four vehicles, in the units of draw/cycles.js: the origin is on the floor under the middle of
// the collision circle, which the nose fills. The body trails behind, and is never wider.

/** @import { CycleShape } from "../../model/looks.js" */
/** @import { Paint, Scene } from "../scene.js" */
/** @import { Axes, Spot } from "../vectors.js" */
import { FLOOR, mix, WHITE } from "../../draw/theme.js";
import { add, scaled } from "../vectors.js";

/** @typedef {"hull" | "paint" | "dark" | "lamp"} Tone */

/**
 * @typedef {object} Part
 * @property {"box" | "ball" | "drum" | "wheel"} solid A drum stands upright, and a wheel rolls forward.
 * @property {Tone} tone
 * @property {number[]} at Forward, to the right, and up. One that is off the middle has a twin on the left.
 * @property {number[]} halves Of its length, its width and its height.
 * @property {number} [taper] The size of its front end, as a share of its rear end's.
 */

/** @type {Record<CycleShape, Part[]>} */
const DESIGNS = {
  // A motorcycle: two lit wheels, a fairing, and a rider who lies over it.
  cycle: [
    { solid: "wheel", tone: "dark", at: [3, 0, 7], halves: [7, 3.2, 7] },
    { solid: "wheel", tone: "dark", at: [-25.5, 0, 8], halves: [8, 4.6, 8] },
    { solid: "ball", tone: "hull", at: [-9, 0, 9.5], halves: [17, 6.4, 6] },
    { solid: "box", tone: "paint", at: [-5, 6.6, 8], halves: [8, 2.2, 3], taper: 0.3 },
    { solid: "box", tone: "paint", at: [-21, 5.8, 8], halves: [6, 0.9, 1.6] },
    { solid: "ball", tone: "dark", at: [-12, 0, 15.5], halves: [8.5, 4.4, 3.8] },
    { solid: "ball", tone: "hull", at: [-3.5, 0, 19], halves: [3.4, 3, 3] },
    { solid: "box", tone: "lamp", at: [-25, 0, 16.6], halves: [4, 2.6, 0.6] },
  ],
  // An arrowhead with barbs and tail fins.
  dart: [
    { solid: "box", tone: "hull", at: [-10, 0, 10], halves: [20, 4.6, 4.6], taper: 0.08 },
    { solid: "box", tone: "paint", at: [-1, 0, 9], halves: [11, 9.8, 1.2], taper: 0.05 },
    { solid: "box", tone: "paint", at: [-26, 0, 9], halves: [7, 9.6, 1.2], taper: 0.35 },
    { solid: "box", tone: "paint", at: [-25, 0, 15], halves: [7, 0.9, 7], taper: 0.1 },
    { solid: "ball", tone: "dark", at: [-9, 0, 12.6], halves: [8, 2.6, 2.8] },
    { solid: "ball", tone: "lamp", at: [-30.5, 2.4, 12], halves: [2.4, 1.8, 1.8] },
  ],
  // A blunt box on two tracks, with a turret.
  tank: [
    { solid: "box", tone: "dark", at: [-14, 7.2, 4], halves: [16, 2.5, 4] },
    { solid: "box", tone: "hull", at: [-10, 0, 8.5], halves: [19, 7, 5], taper: 0.6 },
    { solid: "drum", tone: "paint", at: [-15, 0, 15.5], halves: [6.5, 5.5, 3] },
    { solid: "box", tone: "hull", at: [-1, 0, 16], halves: [9, 1.1, 1.1] },
    { solid: "box", tone: "lamp", at: [-29.2, 4.2, 10.5], halves: [0.5, 1.8, 1] },
  ],
  // A crescent with two booms.
  wing: [
    { solid: "ball", tone: "hull", at: [-1, 0, 10], halves: [11, 10, 3] },
    { solid: "ball", tone: "hull", at: [-9, 0, 11], halves: [14, 3.6, 4.6] },
    { solid: "ball", tone: "dark", at: [-2, 0, 14], halves: [6, 2.6, 2.8] },
    { solid: "box", tone: "paint", at: [-17, 8, 10], halves: [14, 1.6, 1.8] },
    { solid: "box", tone: "paint", at: [-26, 8, 14], halves: [6, 0.7, 5], taper: 0.15 },
    { solid: "ball", tone: "lamp", at: [-31.5, 8, 10], halves: [2, 1.8, 1.8] },
  ],
};

/**
 * @param {string} color
 * @param {number} [alpha] A ghost's is under 1.
 * @returns {Record<Tone, Paint>}
 */
export function livery(color, alpha = 1) {
  const pale = mix(color, WHITE, 0.8);
  return {
    hull: { color: mix(color, WHITE, 0.65), edge: color, glow: 0.15, line: 0.5, alpha },
    paint: { color, edge: pale, glow: 0.4, line: 0.35, alpha },
    dark: { color: "#141c2e", edge: color, line: 0.9, alpha },
    lamp: { color: pale, glow: 1, alpha },
  };
}

/**
 * The paints of a wreck, whose lights are off.
 *
 * @param {string} color
 * @returns {Record<Tone, Paint>}
 */
export function burntLivery(color) {
  const paint = { color: mix(FLOOR, color, 0.2), edge: mix(FLOOR, color, 0.6), line: 0.5 };
  return { hull: paint, paint, dark: paint, lamp: paint };
}

/**
 * @param {Scene} scene
 * @param {CycleShape} shape
 * @param {Spot} origin
 * @param {Axes} axes Each is one unit of the design long.
 * @param {Record<Tone, Paint>} paints
 */
export function addVehicle(scene, shape, origin, [forward, right, up], paints) {
  for (const { solid, tone, at, halves, taper } of DESIGNS[shape]) {
    const middle = add(add(origin, forward, at[0]), up, at[2]);
    const length = scaled(forward, halves[0]);
    const width = scaled(right, halves[1]);
    const height = scaled(up, halves[2]);
    const paint = taper ? { ...paints[tone], taper } : paints[tone];
    for (const side of at[1] === 0 ? [0] : [at[1], -at[1]]) {
      const place = add(middle, right, side);
      if (solid === "wheel") scene.drum(place, [length, height, width], paint);
      else scene[solid](place, [length, width, height], paint);
    }
  }
}
