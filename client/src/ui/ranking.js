/** @import { Summary } from "../protocol.js" */
/** @import { Player } from "../roster.js" */
/** @import { State } from "../state.js" */
import { showsMatch, standings } from "../match.js";

/** @typedef {{player: Player, score: number, alive: boolean}} Standing */

/**
 * The players of a match, with their wins as their score. The living come first, so that among
 * equals they are the ones listed.
 *
 * @param {State} state
 * @returns {Standing[]}
 */
function byWins({ room, roster, riders }) {
  const entries = standings(room?.members ?? []).flatMap(({ id, wins }) => {
    const player = roster.get(id);
    return player ? { player, score: wins, alive: riders.get(id)?.alive === true } : [];
  });
  return entries.sort((a, b) => Number(b.alive) - Number(a.alive));
}

/**
 * The leaderboard's rows: the highest scores, with the last place given to one player if that is
 * the only way for them to appear. Ties keep their order, so rows do not flicker.
 *
 * @template {{player: {id: string}, score: number}} T
 * @param {Iterable<T>} riders
 * @param {string | null} playerId
 * @param {number} limit
 */
export function ranking(riders, playerId, limit) {
  const all = [...riders]
    .sort((a, b) => b.score - a.score)
    .map((rider, i) => ({ rank: i + 1, rider }));
  const rows = all.slice(0, limit);
  const below = all.slice(limit).find((row) => row.rider.player.id === playerId);
  if (below) rows[limit - 1] = below;
  return rows;
}

/**
 * The same for a large arena, where only the server can count: its leaders, and the own rider.
 *
 * @param {State} state
 * @param {Summary} summary
 * @param {number} limit
 */
export function summaryRanking({ roster, own }, { leaders, rank }, limit) {
  const rows = leaders.slice(0, limit).flatMap(({ id, score }, i) => {
    const player = roster.get(id);
    return player ? { rank: i + 1, rider: { player, score, alive: true } } : [];
  });
  const listed = rows.some(({ rider }) => rider.player.id === own?.player.id);
  if (rank && own?.alive && !listed) {
    // The server gives equals one rank, which would put a first place under the third.
    rows.splice(limit - 1, 1, { rank: Math.max(rank, leaders.length + 1), rider: own });
  }
  return rows;
}

/**
 * The leaderboard of any arena: by the server's summary, by wins in a match, or else by score.
 *
 * @param {State} state
 * @param {string | null} playerId Who is always listed.
 * @param {number} limit
 * @param {Summary | null} [summary]
 * @returns {{rank: number, rider: Standing}[]}
 */
export function leaderboardRows(state, playerId, limit, summary = state.summary) {
  if (summary) return summaryRanking(state, summary, limit);
  return ranking(showsMatch(state.room) ? byWins(state) : state.riders.values(), playerId, limit);
}
