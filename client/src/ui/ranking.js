/** @import { Summary } from "../net/protocol.js" */
/** @import { Player } from "../model/roster.js" */
/** @import { State } from "../model/state.js" */
import { rankedMembers, ranksByWins, ranksMembers } from "../model/match.js";

/** @typedef {{player: Player, score: number, alive: boolean}} Standing */

/**
 * The players of a match, with their wins or their points as their score. The living come first,
 * so that among equals they are the ones listed.
 *
 * @param {State} state
 * @returns {Standing[]}
 */
function matchEntries(state) {
  const { room, roster, riders } = state;
  const figure = ranksByWins(state) ? "wins" : "points";
  const entries = rankedMembers(room?.members ?? [], figure).flatMap((member) => {
    const player = roster.get(member.id);
    const alive = riders.get(member.id)?.alive === true;
    return player ? { player, score: member[figure] ?? 0, alive } : [];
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
 * The leaderboard's rows in a large arena, where only the server can count. Its summary is seconds old, so the
 * riders in view are placed among its leaders by their present scores.
 *
 * @param {State} state
 * @param {Summary} summary
 * @param {string | null} playerId
 * @param {number} limit
 */
function summaryRanking({ roster, riders, ownId }, summary, playerId, limit) {
  const { leaders } = summary;
  /** @type {Map<string, Standing>} */
  const known = new Map();
  for (const { id, score } of leaders) {
    const player = roster.get(id);
    if (player) known.set(id, { player, score, alive: true });
  }
  // At or under the last leader's score, riders that the page does not know of may be ahead.
  const unlisted = summary.riders > leaders.length;
  const cutOff = unlisted ? (leaders.at(-1)?.score ?? Infinity) : -Infinity;
  for (const [id, rider] of riders) {
    const placed = rider.score > cutOff || (known.has(id) && rider.score === cutOff);
    if (rider.alive && placed) known.set(id, rider);
    else known.delete(id);
  }

  const rows = ranking(known.values(), playerId, limit);
  const own = playerId === ownId ? riders.get(ownId ?? "") : undefined;
  if (summary.rank && own?.alive && !known.has(own.player.id)) {
    rows.splice(limit - 1, 1, { rank: Math.max(summary.rank, known.size + 1), rider: own });
  }
  return rows;
}

/**
 * The leaderboard of any arena: by the server's summary, by the match, or else by score.
 *
 * @param {State} state
 * @param {string | null} playerId Who is always listed.
 * @param {number} limit
 * @param {Summary | null} [summary]
 * @returns {{rank: number, rider: Standing}[]}
 */
export function leaderboardRows(state, playerId, limit, summary = state.summary) {
  if (summary) return summaryRanking(state, summary, playerId, limit);
  return ranking(
    ranksMembers(state) ? matchEntries(state) : state.riders.values(),
    playerId,
    limit,
  );
}
