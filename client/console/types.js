// The shapes of the operator's routes, as far as the page reads them. Types only: docs/console.md
// is the reference. Times are RFC 3339.

/**
 * @typedef {{id: string, url?: string, self: boolean, reachable: boolean, sockets: number,
 *   load: number, busy: boolean, draining: boolean}} ServerNode
 * @typedef {{id: string, name: string, color?: string, seat: number, spectator: boolean,
 *   host: boolean, connected: boolean, muted: boolean, device?: string, address?: string}} Person
 * @typedef {{id: string, node: string, kind: "dropIn" | "hosted" | "quick", mode: string,
 *   phase: string, maxPlayers: number, bots: number, public: boolean, locked: boolean,
 *   relay: boolean, people: Person[]}} ListedRoom
 * @typedef {{nodes: ServerNode[], rooms: ListedRoom[]}} Overview
 */

/**
 * @typedef {{id: string, kind: "ban" | "mute", since: string, until?: string, device?: string,
 *   address?: string, name?: string, reason?: string}} Ban
 * @typedef {{now: string, bans: Ban[]}} Bans
 */

/**
 * @typedef {{id: string, name: string, color: string, score: number, at: string}} HighScore
 * @typedef {{label: string, today: HighScore[], week: HighScore[], allTime: HighScore[]}} ModeScores
 */

/**
 * @typedef {{code: string, message: string}} Fault
 * @typedef {{unreached?: string[]}} Done What an act answers.
 */

/**
 * @template T
 * @typedef {{value: T, fault?: undefined} | {value?: undefined, fault: Fault}} Answer
 */

/**
 * One reading of a node's metrics. `series` is null if it keeps none.
 *
 * @typedef {{started: string, elapsedMs: number, series: Record<string, number> | null}} Metrics
 */

/**
 * All that the server last said. Bans and scores come from its store, which can fail by itself.
 *
 * @typedef {Overview & {bans: Answer<Bans>, scores: Answer<ModeScores[]>,
 *   metrics: Answer<Metrics>}} Snapshot
 */

export {};
