// What every input device reports to. Types only.

/** @typedef {"confirm" | "back" | "previous" | "next" | "mute" | "stats"} Command */

/**
 * @typedef {object} Controls
 * @property {(angle: number) => void} aim A direction on screen, in radians clockwise from right.
 * @property {(command: Command) => void} command
 */

export {};
