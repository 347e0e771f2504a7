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
