import assert from "node:assert/strict";
import { test } from "node:test";
import { countdown, showsMatch, standings } from "../src/match.js";
import { waitingFor } from "../src/ui/wording.js";
import { room, stateAfter, timeOf, update } from "./messages.js";

test("a match is what a party room plays outside its lobby", () => {
  const shows = (phase, mode) => showsMatch(room(0, phase, {}, { mode }));
  assert.deepEqual([shows("round", "party"), shows("matchOver", "classic")], [true, true]);
  assert.deepEqual(
    [shows("lobby", "party"), shows("round", "classic"), showsMatch(null)],
    [false, false, false],
  );
});

test("a countdown says 3, 2, 1, and go only when the server does", () => {
  const state = stateAfter(room(101, "countdown", undefined, { endsTick: 281 }));
  const at = (tick) => {
    state.apply(update(tick, {}));
    state.time = timeOf(tick);
    return countdown(state);
  };
  assert.deepEqual([100, 160, 162, 222, 290].map(at), [3, 3, 2, 1, 1]);
  state.apply(room(290, "round"));
  assert.deepEqual([290, 400].map(at), [0, null]);
});

test("someone who arrives during a round is not told to go", () => {
  assert.equal(countdown(stateAfter(room(0, "round"))), null);
});

test("standings go by wins, then kills, then arrival", () => {
  const { members } = room(0, "round", { a: {}, b: { kills: 5 }, c: { wins: 1 }, d: {} });
  assert.deepEqual(
    standings(members).map(({ id }) => id),
    ["c", "b", "a", "d"],
  );
});

test("only people who are connected count toward ready", () => {
  const members = { me: { ready: true }, bo: {}, away: { connected: false }, bot: { bot: true } };
  const state = stateAfter(room(0, "lobby", members, { endsTick: 900 }));
  assert.equal(waitingFor(state), "Starting in 15 s · 1 of 2 ready");
});
