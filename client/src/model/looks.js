// What a player can look like. internal/wire/looks.go and teams.go are the reference.

/** @typedef {"cycle" | "dart" | "tank" | "wing"} CycleShape */

/** The usual one is first. @type {CycleShape[]} */
export const SHAPES = ["cycle", "dart", "tank", "wing"];

/** The teams by their numbers, which count from 1. @type {Record<number, {name: string, color: string}>} */
export const TEAMS = {
  1: { name: "Cyan", color: "#22e0ff" },
  2: { name: "Orange", color: "#ff8a1f" },
  3: { name: "Pink", color: "#ff3df0" },
  4: { name: "Green", color: "#4dff5a" },
};

/**
 * Messages leave out the usual shape, and a later release may have more shapes.
 *
 * @param {string | undefined} name
 */
export function shapeNamed(name) {
  return SHAPES.find((shape) => shape === name) ?? SHAPES[0];
}
