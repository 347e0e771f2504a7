// The shapes of the JSON messages, as far as the page reads them. Types only: docs/protocol.md
// is the reference. Lengths are arena units, angles radians and times milliseconds.

/** @import { Catalog } from "../model/catalog.js" */

/**
 * @typedef {object} Settings
 * @property {number} protocol
 * @property {number} arenaSize
 * @property {number} playerSize A rider's collision radius.
 * @property {number} wallSize A wall's drawn width.
 * @property {number} tickRate Ticks a second.
 * @property {number} playerSpeed The usual distance in a tick.
 * @property {number} respawnDelay Ticks.
 * @property {Catalog} catalog The rules that are on.
 * @property {number} [binary] The version of the binary codec, while it is in use.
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
 * @typedef {Brief & Traits & {walls: number[], openX: number, openY: number, best: number, kills: number,
 *   bot?: boolean, firstWall?: number, missing?: number[]}} Full
 * @typedef {Brief & Traits & {newSegments: number[], removed?: number[], openX?: number, openY?: number,
 *   tail?: Tail, behind?: number}} Moved `behind` is how many ticks older than its
 *   update a rider's state is, after a lost datagram.
 * @typedef {{wall: number, x: number, y: number}} Tail
 */

/**
 * What rules add, as in docs/protocol-modes.md. The catalog names each power and kind. Times are ticks.
 *
 * @typedef {"jump" | "dash" | "fire"} Action One of a player's three buttons.
 * @typedef {Record<string, number | string | undefined>} Powers
 * @typedef {{speed?: number, gap?: boolean, powers?: Powers}} Traits A rider with `gap` lays no wall.
 * @typedef {{id: number, kind: string, x: number, y: number, fromX?: number, fromY?: number,
 *   tick?: number, untilTick?: number, fromSize?: number, size?: number}} Item
 * @typedef {{kind: string, tick: number, x: number, y: number, playerId?: string,
 *   radius?: number}} Effect
 */

/**
 * Floor within `safe` of the arena's side has fallen, and floor within `warned` is next.
 *
 * @typedef {{safe: number, warned: number, fallsTick: number}} Edge
 */

/**
 * Large arenas. A client is told only of a window, whose right and bottom sides are outside it.
 *
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{id: string, name: string, color: string, score: number, bot?: boolean}} Leader
 * @typedef {{type: "leaderboard", tick: number, riders: number, rank?: number, leaders: Leader[],
 *   map: string}} Summary
 */

/**
 * A room's settings also have options by name: every switch, and the numbers that have been set.
 *
 * @typedef {{mode: string, maxPlayers: number, bots: number, botLevel: string, rounds: number,
 *   public: boolean, locked: boolean} & Record<string, unknown>} RoomSettings
 * @typedef {"lobby" | "countdown" | "round" | "roundOver" | "matchOver"} Phase
 * @typedef {{id: string, name: string, color: string, bot: boolean, ready: boolean,
 *   connected: boolean, autopilot?: boolean, wins: number, kills: number,
 *   roundKills: number}} Member
 * @typedef {{code: string, mode: string, phase: Phase, host: string, players: number,
 *   maxPlayers: number, locked: boolean}} RoomSummary
 * @typedef {{link: string, qr: string[], local?: boolean}} Invitation
 */

/**
 * @typedef {{type: "login", player: Full, token?: string}} Login
 * @typedef {{type: "gameSettings", gameSettings: Settings}} GameSettings
 * @typedef {{type: "gamePlayerSpawn", player: Full, tick: number, sync?: boolean}} Spawn
 * @typedef {{type: "gamePlayerDead", player: Brief, tick: number, killerId?: string,
 *   contactX: number, contactY: number, best: number, kills: number, blast?: boolean}} Death
 * @typedef {{type: "gameUpdate", time: number, tick: number, players: Moved[],
 *   edge?: Edge, items?: Item[], itemsGone?: number[], effects?: Effect[], view?: Box}} Update
 * @typedef {{type: "gameItems", items: Item[]}} GameItems
 * @typedef {RoomSettings & {type: "room", code: string, quick: boolean, hostId: string,
 *   phase: Phase, round: number, tick: number, endsTick?: number, winnerId?: string,
 *   members: Member[]}} Room
 * @typedef {{type: "chat", id: string, name: string, color: string, text: string}} Chat
 * @typedef {{type: "event", name: string, data: unknown}} HostedEvent
 * @typedef {{type: "pong", time: number, tick: number}} Pong
 * @typedef {{type: "datagrams", answer: string}} DatagramsAnswer
 * @typedef {{type: "moved"} | {type: "resuming", tick: number, inMs: number}
 *   | {type: "redirect", url: string}} ClusterMessage
 * @typedef {{type: "error", code: string, message: string}} Fault
 * @typedef {Login | GameSettings | Spawn | Death | Update | GameItems | Room | Chat
 *   | HostedEvent | Summary | Pong | DatagramsAnswer | ClusterMessage | Fault} ServerMessage
 */

/**
 * @typedef {{type: "login", name: string, spectate?: boolean, token?: string,
 *     redirects?: boolean}
 *   | {type: "wire", binary: number}
 *   | {type: "update", player: {angle: number, maxTurn: number}}
 *   | {type: "action", action: Action, tick?: number}
 *   | {type: "ping", time: number}
 *   | {type: "ready", ready: boolean}
 *   | {type: "chat", text: string}
 *   | {type: "datagrams", offer: string}
 *   | {type: "configure", settings: Partial<RoomSettings>}
 *   | {type: "watch" | "kick", id: string}
 *   | {type: "respawn" | "logout" | "start" | "stop" | "resync"}} ClientMessage
 */

export {};
