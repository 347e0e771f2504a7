import assert from "node:assert/strict";
import { test } from "node:test";
import { moodOf } from "../src/audio/score.js";
import { death, room, rules, spawn, stateAfter } from "./messages.js";

test("the music follows a match's phases, and quickens for the last two riders", () => {
  const state = stateAfter(
    rules({ rounds: true }),
    ...["me", "bo", "cy"].map((id) => spawn(0, id)),
  );
  const moods = [
    room(0, "lobby"),
    room(0, "countdown"),
    room(0, "round"),
    death(0, "cy"),
    room(0, "roundOver"),
    room(0, "matchOver"),
  ].map((message) => {
    state.apply(message);
    return moodOf(state);
  });
  assert.deepEqual(moods, ["waiting", "countdown", "riding", "duel", "waiting", "result"]);
});

test("endless play has one mood, however few ride", () => {
  const riders = ["me", "bo", "cy"].map((id) => spawn(0, id));
  assert.equal(moodOf(stateAfter(...riders, death(0, "cy"))), "riding");
});
