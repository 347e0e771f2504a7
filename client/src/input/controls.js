// What every input device reports to.

/** @import { Action } from "../net/protocol.js" */

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {Direction | "confirm" | "back" | "chat" | "mute" | "patterns" | "stats" | "help"
 *   | "keys" | "look" | "connection" | "music" | "steering" | "controller" | "tv"
 *   | "take-seat" | "scores" | "password"} Command
 * @typedef {-1 | 0 | 1} Side A turn to the rider's left, none, or one to its right.
 */

/**
 * A device reports both aims and turns, and the player's choice of steering picks one.
 *
 * @typedef {object} Controls
 * @property {(angle: number) => void} aim A direction on screen, in radians clockwise from right.
 * @property {(side: Side) => void} turn It lasts until the next.
 * @property {(action: Action) => void} press
 * @property {(action: Action) => void} release
 * @property {(command: Command) => void} command
 */

/**
 * @param {Command | undefined} command
 * @returns {command is Direction}
 */
export function isDirection(command) {
  return command === "up" || command === "down" || command === "left" || command === "right";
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
