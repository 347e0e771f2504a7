import assert from "node:assert/strict";
import { test } from "node:test";
import { summaryRanking } from "../src/ui/ranking.js";
import { stateAfter, sync, update } from "./messages.js";

function summary(rank, ids) {
  const leaders = ids.map((id, i) => ({ id, name: id, color: "#ff0000", score: 900 - i }));
  return { type: "leaderboard", tick: 0, riders: 1000, rank, leaders, map: "" };
}

function rowsOf(...messages) {
  const state = stateAfter(sync(0, "me"), ...messages);
  return summaryRanking(state, state.summary, 3).map((r) => `${r.rank} ${r.rider.player.id}`);
}

test("items outside the view are forgotten, and its right and bottom sides are outside", () => {
  const places = [0, 99.5, 100, -1].flatMap((c) => [
    { x: c, y: 50 },
    { x: 50, y: c },
  ]);
  const items = places.map((place, id) => ({ ...place, id, kind: "fruit" }));
  const view = { left: 0, top: 0, right: 100, bottom: 100 };
  const state = stateAfter({ type: "gameItems", items }, { ...update(2, {}), view });
  const kept = state.items.fruitIn({ left: -9, top: -9, right: 999, bottom: 999 });
  assert.deepEqual(kept.map(({ id }) => id).sort(), [0, 1, 2, 3]);
});

test("leaders who are out of view stay on the table, above the own rank", () => {
  const later = update(2, { me: {} });
  assert.deepEqual(rowsOf(summary(412, ["a", "b", "c"]), later), ["1 a", "2 b", "412 me"]);
  assert.deepEqual(rowsOf(summary(2, ["a", "me", "c"]), later), ["1 a", "2 me", "3 c"]);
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
