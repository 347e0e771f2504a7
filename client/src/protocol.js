// The shapes of the JSON messages, as far as the page reads them. Types only: docs/protocol.md
// is the reference. Lengths are arena units, angles radians and times milliseconds.

/**
 * @typedef {object} Settings
 * @property {number} arenaSize
 * @property {number} playerSize A rider's collision radius.
 * @property {number} wallSize A wall's drawn width.
 * @property {number} tickRate Ticks a second.
 */

/**
 * @typedef {object} Brief
 * @property {string} id
 * @property {string} name
 * @property {string} color
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {"alive" | "dead" | "watching"} state
 * @property {number} score
 */

/**
 * Walls come as flat arrays, four numbers each: x1, y1, x2, y2.
 *
 * @typedef {Brief & {walls: number[], openX: number, openY: number, best: number, kills: number,
 *   bot?: boolean}} Full
 * @typedef {Brief & {newSegments: number[]}} Moved
 */

/**
 * @typedef {{type: "login", player: Full, token?: string}} Login
 * @typedef {{type: "gameSettings", gameSettings: Settings}} GameSettings
 * @typedef {{type: "gamePlayerSpawn", player: Full, tick: number, sync?: boolean}} Spawn
 * @typedef {{type: "gamePlayerDead", player: Brief, tick: number, killerId?: string,
 *   contactX: number, contactY: number, best: number, kills: number}} Death
 * @typedef {{type: "gameUpdate", time: number, tick: number, players: Moved[]}} Update
 * @typedef {{type: "pong", time: number, tick: number}} Pong
 * @typedef {{type: "error", code: string, message: string}} Fault
 * @typedef {Login | GameSettings | Spawn | Death | Update | Pong | Fault} ServerMessage
 */

/**
 * @typedef {{type: "login", name: string, spectate?: boolean, token?: string}
 *   | {type: "update", player: {angle: number, maxTurn: number}}
 *   | {type: "ping", time: number}
 *   | {type: "respawn" | "logout"}} ClientMessage
 */

export {};
