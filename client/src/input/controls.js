// What every input device reports to.

/** @import { Action } from "../net/protocol.js" */

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {Direction | "confirm" | "back" | "chat" | "mute" | "patterns" | "stats" | "help"
 *   | "keys" | "look" | "connection" | "music" | "steering" | "controller" | "tv"
 *   | "take-seat" | "scores" | "password" | "camera" | "view" | "behind"} Command
 * @typedef {number} Side A turn, from -1 for a full one to the rider's left to 1 for one to its right.
 * @typedef {{angle: number, throttle: number}} Push A direction, and the share of a run to go at.
 * @typedef {{x: number, y: number}} Spin How to turn the camera, from -1 to 1: right, and down.
 */

/** @type {Spin} */
export const NO_SPIN = { x: 0, y: 0 };

/** @type {Map<string | undefined, number[]>} */
const DIRECTIONS = new Map([
  ["up", [0, -1]],
  ["left", [-1, 0]],
  ["down", [0, 1]],
  ["right", [1, 0]],
]);

/**
 * A device reports aims, turns and pushes alike. The arena, the view and the player's choice pick one.
 *
 * @typedef {object} Controls
 * @property {(angle: number) => void} aim A direction on screen, in radians clockwise from right.
 * @property {(side: Side) => void} turn It lasts until the next.
 * @property {(push: Push | null) => void} walk In the screen's directions. Null is for letting go.
 * @property {(spin: Spin) => void} look It lasts until the next.
 * @property {(action: Action) => void} press
 * @property {(action: Action) => void} release
 * @property {(command: Command) => void} command
 */

/**
 * @param {string | undefined} command
 * @returns {command is Direction}
 */
export function isDirection(command) {
  return command === "up" || command === "down" || command === "left" || command === "right";
}

/**
 * Where some held controls point. Of two opposite ones the later wins.
 *
 * @param {(string | undefined)[]} held In the order they were pressed.
 */
export function vectorOf(held) {
  const vector = { x: 0, y: 0 };
  for (const control of held) {
    const [x, y] = DIRECTIONS.get(control) ?? [0, 0];
    vector.x = x || vector.x;
    vector.y = y || vector.y;
  }
  return vector;
}

/**
 * The turn that some held controls make. Of left and right the later one wins.
 *
 * @param {(string | undefined)[]} held In the order they were pressed.
 * @returns {Side}
 */
export function sideOf(held) {
  const latest = held.findLast((control) => control === "left" || control === "right");
  if (!latest) return 0;
  return latest === "left" ? -1 : 1;
}
