// What the Go code says about a recording. Types only: internal/play/replay is the reference.

/**
 * @typedef {object} Summary
 * @property {string} kind "match" or "life".
 * @property {number} recordedAt Milliseconds since 1970.
 * @property {string} me The recorder's player ID.
 * @property {string} mode
 * @property {number} seconds
 * @property {string} name The recorder's.
 * @property {number} score The recorder's best in a life, or its round wins or points in a match.
 * @property {"points"} [scoring] Absent if round wins took the match.
 * @property {string} [winner] A player's name, or a team's.
 * @property {number} playerCount
 */

/**
 * @typedef {{id: string, name: string, color: string, bot: boolean, shape?: string,
 *   team?: number}} Person
 * @typedef {{number: number, tick: number, endTick: number, winnerId?: string}} Round
 * @typedef {{kind: string, tick: number, playerId?: string, killerId?: string,
 *   blast?: boolean, hitTick?: number}} Marker Its kind is "kill", or the name of an effect.
 *   `hitTick` is that of the hit that led to a fall.
 * @typedef {Summary & {title?: string, complete: boolean, firstTick: number, lastTick: number,
 *   players: Person[], rounds: Round[], markers: Marker[], onFoot?: boolean}} Info
 * @typedef {{serial: number, bytes: string, summary: Summary, last: boolean,
 *   resumed: boolean}} Piece
 */

/**
 * A recording in the library. `savedAt` is its latest write, in milliseconds since 1970.
 *
 * @typedef {{id: string, summary: Summary, size: number, savedAt: number}} Saved
 * @typedef {{id: string, title: string, pinned: boolean}} Label
 * @typedef {Saved & Label} Entry
 */

export {};
