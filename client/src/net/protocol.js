// The shapes of the JSON messages, as far as the page reads them. Types only: docs/protocol.md
// is the reference. Lengths are arena units, angles radians and times milliseconds.

/** @import { Catalog } from "../model/catalog.js" */
/** @import { CycleShape } from "../model/looks.js" */

/**
 * @typedef {object} Settings
 * @property {number} protocol
 * @property {number} arenaSize
 * @property {number} playerSize A rider's collision radius.
 * @property {number} wallSize A wall's drawn width.
 * @property {number} tickRate Ticks a second.
 * @property {number} playerSpeed The usual distance in a tick.
 * @property {number} [maxTurn] The most radians that a rider turns in a tick, or 0 for no limit.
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
 *   bot?: boolean, shape?: CycleShape, firstWall?: number, missing?: number[]}} Full
 * @typedef {Brief & Traits & {newSegments: number[], removed?: number[], openX?: number, openY?: number,
 *   tail?: Tail, behind?: number}} Moved `behind` is how many ticks older than its
 *   update a rider's state is, after a lost datagram.
 * @typedef {{wall: number, x: number, y: number}} Tail
 */

/**
 * What rules add, as in docs/protocol-modes.md. The catalog names each power and kind. Times are ticks.
 *
 * @typedef {"jump" | "dash" | "fire" | "heavy"} Action One of a player's four buttons.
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
 *   scoring: Scoring, teams?: number, public: boolean, locked: boolean, relay?: boolean}
 *   & Record<string, unknown>} RoomSettings
 * @typedef {"wins" | "points"} Scoring What takes a match.
 * @typedef {"lobby" | "countdown" | "round" | "roundOver" | "matchOver"} Phase
 * @typedef {{code: string, mode: string, phase: Phase, host: string, players: number,
 *   maxPlayers: number, locked: boolean, result?: Result}} RoomSummary
 * @typedef {{link: string, qr: string[], local?: boolean}} Invitation
 */

/**
 * One seat of a room. The server leaves out an optional field that is 0 or false.
 *
 * @typedef {object} Member
 * @property {string} id
 * @property {string} name
 * @property {string} color With teams, the team's.
 * @property {CycleShape} [shape]
 * @property {string} [person] The same for all that one device is in this room. A bot has none.
 * @property {number} [seat] Above 0 for a player who shares another's screen.
 * @property {boolean} bot
 * @property {number} [team] From 1.
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {boolean} [idle] A start no longer waits for this person.
 * @property {boolean} [autopilot] A bot rides for this missing person.
 * @property {number} [votes] How many want this player removed.
 * @property {number} wins Rounds of this match.
 * @property {number} [points] Of this match.
 * @property {number} kills In this match.
 * @property {number} roundKills
 */

/**
 * A standing's `wins` counts matches, and it has an `id` only while its player has a seat.
 *
 * @typedef {{id: string, name: string, person: string, connected: boolean, tv?: boolean}} Spectator
 * @typedef {{team: number, place: number, points: number, wins: number}} Side
 * @typedef {{id?: string, name: string, color: string, bot?: boolean, points: number, wins: number,
 *   matches: number}} Standing
 * @typedef {{id: string, name: string, color: string, shape?: CycleShape, bot?: boolean, team?: number,
 *   place: number, points: number, wins: number, kills: number, left?: boolean}} PlayerResult
 */

/**
 * The record of a match. It never changes.
 *
 * @typedef {object} Result
 * @property {string} mode
 * @property {Scoring} scoring
 * @property {number} target The round wins or the points that would take the match.
 * @property {number} rounds How many were started.
 * @property {"target" | "draws" | "walkover" | "ended"} ending
 * @property {string} [winnerId] With teams, the best player of `winnerTeam`.
 * @property {number} [winnerTeam]
 * @property {PlayerResult[]} players Best first, and those who left last.
 * @property {Side[]} [sides] Best first.
 */

/**
 * A `room` message, apart from its settings.
 *
 * @typedef {object} RoomNews
 * @property {"room"} type
 * @property {string} code
 * @property {boolean} quick
 * @property {string} hostId The player or spectator who acts as host. Empty in a quick match.
 * @property {string} [ownerId] The absent host, while the role is only lent.
 * @property {number} [votesNeeded] In a quick match, the votes that remove somebody.
 * @property {Phase} phase
 * @property {number} round
 * @property {number} tick
 * @property {number} [endsTick]
 * @property {string} [winnerId]
 * @property {number} [winnerTeam]
 * @property {number} [target] The round wins or the points that take this match.
 * @property {boolean} [again] This `roundOver` has no outcome, and comes before a round that is played again.
 * @property {boolean} [decided] No round will follow this `roundOver`.
 * @property {Member[]} members In order of arrival.
 * @property {Side[]} [sides] The teams of this match, best first.
 * @property {Spectator[]} [spectators]
 * @property {Standing[]} [standings] Best first.
 * @property {Result} [result] From the end of a match until the next game starts.
 */

/**
 * What each screen of a relay room has reported for a tick. A hash is empty if its screen has not.
 *
 * @typedef {{id: string, name: string, hash: string}} PlayerHash
 * @typedef {{type: "hashes", tick: number, agreed: string, players?: PlayerHash[]}} Hashes
 */

/**
 * @typedef {{type: "login", player: Full, token?: string}} Login
 * @typedef {{type: "seat", seat: number, player: Full}} SeatTaken
 * @typedef {{type: "gameSettings", gameSettings: Settings}} GameSettings
 * @typedef {{type: "gamePlayerSpawn", player: Full, tick: number, sync?: boolean}} Spawn
 * @typedef {{type: "gamePlayerDead", player: Brief, tick: number, killerId?: string,
 *   contactX: number, contactY: number, best: number, kills: number, blast?: boolean}} Death
 * @typedef {{type: "gameUpdate", time: number, tick: number, players: Moved[],
 *   edge?: Edge, items?: Item[], itemsGone?: number[], effects?: Effect[], view?: Box,
 *   checksum?: number}} Update
 * @typedef {{type: "gameItems", items: Item[]}} GameItems
 * @typedef {RoomSettings & RoomNews} Room
 * @typedef {{type: "chat", id: string, name: string, color: string, text: string, person: string,
 *   number: number}} Chat
 * @typedef {{type: "chatHistory", lines: Chat[]}} ChatHistory
 * @typedef {{type: "notice", code: "host" | "vote" | "removed" | "full" | "announcement",
 *   text: string}} RoomNotice
 * @typedef {{type: "event", name: string, data: unknown}} HostedEvent
 * @typedef {{type: "highScore", id: string, score: number, today?: number, week?: number,
 *   allTime?: number}} HighScore
 * @typedef {{type: "pong", time: number, tick: number}} Pong
 * @typedef {{type: "datagrams", answer: string}} DatagramsAnswer
 * @typedef {{type: "moved"} | {type: "resuming", tick: number, inMs: number}
 *   | {type: "redirect", url: string}} ClusterMessage
 * @typedef {{type: "error", code: string, message: string, until?: number}} Fault
 * @typedef {Login | SeatTaken | GameSettings | Spawn | Death | Update | GameItems | Room | Chat
 *   | ChatHistory | RoomNotice | HostedEvent | Summary | Pong | DatagramsAnswer | ClusterMessage
 *   | HighScore | Hashes | Fault} ServerMessage
 */

/**
 * A `seat` picks one of the socket's players. 0 or none is the login's own.
 *
 * @typedef {{color?: string, shape?: CycleShape}} Look
 * @typedef {Look & {type: "login", name: string, spectate?: boolean, tv?: boolean, hold?: boolean,
 *     token?: string, device?: string, password?: string, redirects?: boolean, simulation?: string}
 *   | Look & {type: "seat", name?: string, hold?: boolean}
 *   | Look & {type: "look", seat?: number}
 *   | {type: "wire", binary: number}
 *   | {type: "simulation", simulation: string}
 *   | {type: "update", player: {angle: number, maxTurn: number, throttle?: number}, seat?: number}
 *   | {type: "action", action: Action, tick?: number, behind?: number, seat?: number}
 *   | {type: "ping", time: number}
 *   | {type: "ready", ready: boolean, seat?: number}
 *   | {type: "team", team: number, seat?: number, id?: string}
 *   | {type: "team", shuffle: true}
 *   | {type: "chat", text: string}
 *   | {type: "datagrams", offer: string}
 *   | {type: "configure", settings: Partial<RoomSettings>}
 *   | {type: "kick", id: string, address?: boolean}
 *   | {type: "watch" | "vote" | "giveHost", id: string}
 *   | {type: "respawn" | "logout", seat?: number}
 *   | {type: "start" | "stop" | "resync" | "resetStandings" | "hashes"}} ClientMessage
 */

export {};
