import assert from "node:assert/strict";
import { test } from "node:test";
import { leaderboardRows } from "../src/ui/ranking.js";
import { stateAfter, sync, update } from "./messages.js";

function summary(rank, ids) {
  const leaders = ids.map((id, i) => ({ id, name: id, color: "#ff0000", score: 900 - i }));
  return { type: "leaderboard", tick: 0, riders: 1000, rank, leaders, map: "" };
}

function rowsOf(...messages) {
  const state = stateAfter(sync(0, "me"), ...messages);
  return leaderboardRows(state, "me", 3).map((r) => `${r.rank} ${r.rider.player.id}`);
}

test("items outside the view are forgotten, and its right and bottom sides are outside", () => {
  const places = [0, 99.5, 100, -1].flatMap((c) => [
    { x: c, y: 50 },
    { x: 50, y: c },
  ]);
  const items = places.map((place, id) => ({ ...place, id, kind: "fruit" }));
  const view = { left: 0, top: 0, right: 100, bottom: 100 };
  const state = stateAfter({ type: "gameItems", items }, { ...update(2, {}), view });
  const kept = state.items.plainIn("fruit", { left: -9, top: -9, right: 999, bottom: 999 });
  assert.deepEqual(kept.map(({ id }) => id).sort(), [0, 1, 2, 3]);
});

test("leaders who are out of view stay on the table, above the own rank", () => {
  const later = update(2, { me: {} });
  assert.deepEqual(rowsOf(summary(412, ["a", "b", "c"]), later), ["1 a", "2 b", "412 me"]);
  const second = update(2, { me: { score: 899 } });
  assert.deepEqual(rowsOf(summary(2, ["a", "me", "c"]), second), ["1 a", "2 me", "3 c"]);
  assert.deepEqual(rowsOf(summary(1, ["a", "b", "c"]), later), ["1 a", "2 b", "4 me"]);
  assert.deepEqual(rowsOf(summary(undefined, ["a", "b", "c"]), later), ["1 a", "2 b", "3 c"]);
});

test("a rider enters the view with its trail, and takes it along when it leaves", () => {
  const walls = [0, 0, 500, 0, 500, 0, 500, 500];
  const state = stateAfter(update(2, {}), sync(2, "Bo", { walls, x: 500, y: 500 }));
  assert.ok(state.walls.cells.size > 0);
  state.apply(update(4, {}));
  assert.deepEqual([state.riders.size, state.walls.cells.size], [0, 0]);
});

/** The rows with their scores, once some riders in view have other scores than in the summary. */
function rowsWith(board, scores, playerId = "me") {
  const riders = Object.entries(scores).map(([id, score]) => sync(0, id, { score }));
  const state = stateAfter(...riders, board);
  const rows = leaderboardRows(state, playerId, 3);
  return rows.map(({ rank, rider }) => `${rank} ${rider.player.id} ${rider.score}`).join(", ");
}

test("a rider who has grown since the summary takes the place of its score", () => {
  const board = summary(11, ["a", "b", "c", "d", "e"]);
  assert.equal(rowsWith(board, { me: 950 }), "1 me 950, 2 a 900, 3 b 899");
  assert.equal(rowsWith(board, { me: 897 }), "1 a 900, 2 b 899, 5 me 897");
  assert.equal(rowsWith(board, { me: 500 }), "1 a 900, 2 b 899, 11 me 500");
  assert.equal(rowsWith(board, { me: 500, bo: 950 }), "1 bo 950, 2 a 900, 11 me 500");
});

test("a leader who has shrunk or begun again does not keep the old score", () => {
  const board = summary(1, ["me", "b", "c", "d"]);
  assert.equal(rowsWith(board, { me: 200 }), "1 b 899, 2 c 898, 4 me 200");
});

test("a watched rider is not given the rank of the page's own", () => {
  const board = summary(412, ["a", "b", "c"]);
  assert.equal(rowsWith(board, { bo: 500 }, "bo"), "1 a 900, 2 b 899, 3 c 898");
});
