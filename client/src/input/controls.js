// What every input device reports to.

/** @import { Action } from "../net/protocol.js" */

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {Direction | "confirm" | "back" | "chat" | "mute" | "patterns" | "stats" | "help"
 *   | "keys" | "connection"} Command
 */

/**
 * @typedef {object} Controls
 * @property {(angle: number) => void} aim A direction on screen, in radians clockwise from right.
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
