// What every input device reports to. Types only.

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {Direction | "confirm" | "back" | "chat" | "mute" | "patterns" | "stats"} Command
 */

/**
 * @typedef {object} Controls
 * @property {(angle: number) => void} aim A direction on screen, in radians clockwise from right.
 * @property {(command: Command) => void} command
 */

export {};
