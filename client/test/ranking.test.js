import assert from "node:assert/strict";
import { test } from "node:test";
import { ranking } from "../src/ui/ranking.js";

const RIDERS = Object.entries({ a: 1, b: 40, c: 30, d: 20 }).map(([id, score]) => ({
  player: { id },
  score,
}));
const rowsFor = (id) => ranking(RIDERS, id, 3).map(({ rank, rider }) => rank + rider.player.id);

test("the highest scores come first", () => {
  assert.deepEqual(rowsFor("c"), ["1b", "2c", "3d"]);
});

test("a player below the list takes its last row, with their true rank", () => {
  assert.deepEqual(rowsFor("a"), ["1b", "2c", "4a"]);
});
