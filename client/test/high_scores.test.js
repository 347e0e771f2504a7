import assert from "node:assert/strict";
import { test } from "node:test";
import { HighScores, isAbout } from "../src/model/high_scores.js";
import { placesText, scoreToBeat } from "../src/ui/score_wording.js";

test("a life's places are those of the shortest and the longest period", () => {
  const places = [{ today: 3 }, { today: 2, week: 10 }, { today: 1, week: 2, allTime: 9 }];
  assert.deepEqual(places.map(placesText), [
    "3rd today",
    "2nd today · 10th this week",
    "1st today · 9th of all time",
  ]);
});

test("places belong to one player's life", () => {
  const placed = { id: "me", score: 40, today: 1 };
  const rider = (id, score) => ({ player: { id }, score });
  const riders = [rider("me", 40), rider("me", 12), rider("other", 40), undefined];
  assert.deepEqual(
    riders.map((one) => isAbout(placed, one)),
    [true, false, false, false],
  );
  assert.equal(isAbout(null, riders[0]), false);
});

test("the score to beat is of the shortest period that has one", () => {
  const entry = { name: "Ada" };
  const tables = { today: [], week: [entry], allTime: [{ name: "Bo" }] };
  assert.deepEqual(scoreToBeat(tables), { caption: "Best this week", entry });
  assert.equal(scoreToBeat({ today: [], week: [], allTime: [] }), undefined);
});

test("the tables are asked for every ten seconds, and outlast a failure", async () => {
  const answers = [{ value: [{ mode: "classic" }] }, { fault: {} }, { value: [] }];
  const scores = new HighScores(async () => answers.shift());
  await Promise.all([scores.refresh(0), scores.refresh(0)]);
  await scores.refresh(9999);
  assert.equal(answers.length, 2);
  await scores.refresh(10_000);
  assert.deepEqual([scores.all, scores.failed], [[{ mode: "classic" }], true]);
  scores.expire();
  await scores.refresh(10_001);
  assert.deepEqual([scores.all, scores.failed], [[], false]);
});
