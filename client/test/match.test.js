import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../src/draw/camera.js";
import {
  awaitsComeback,
  countdown,
  rankedMembers,
  secondsToComeback,
  showsMatch,
} from "../src/model/match.js";
import { leaderboardRows } from "../src/ui/ranking.js";
import { waitingFor } from "../src/ui/wording.js";
import { death, room, rules, spawn, stateAfter, timeOf, update } from "./messages.js";

const ROUNDS = rules({ rounds: true });
const RACE = rules({ rounds: true, comeback: true, target: 100 }, { respawnDelay: 180 });

test("a match is what a room with rounds plays outside its lobby", () => {
  const shows = (phase, rounds) => showsMatch(stateAfter(rules({ rounds }), room(0, phase)));
  assert.deepEqual([shows("round", true), shows("matchOver", false)], [true, true]);
  assert.deepEqual(
    [shows("lobby", true), shows("round", false), showsMatch(stateAfter())],
    [false, false, false],
  );
});

test("where the dead come back, they count down to it and keep the camera", () => {
  const state = stateAfter(RACE, room(0, "round"), spawn(0, "me"), spawn(0, "bo"), death(60, "me"));
  const camera = Object.assign(new Camera(), { targetId: "me" });
  const at = (tick) => {
    state.time = timeOf(tick);
    camera.update(state, true);
    return `${awaitsComeback(state)} ${secondsToComeback(state)} ${camera.targetId}`;
  };
  assert.deepEqual([61, 150, 260].map(at), ["true 3 me", "true 2 me", "true 1 me"]);
  state.apply(room(260, "roundOver"));
  assert.equal(awaitsComeback(state), false);
});

test("in a race to a target the table ranks points, and otherwise wins", () => {
  const members = room(0, "round", { me: { wins: 2 }, bo: {} });
  const table = (game) => {
    const state = stateAfter(
      game,
      members,
      spawn(0, "me", { score: 7 }),
      spawn(0, "bo", { score: 40 }),
    );
    return leaderboardRows(state, "me", 2).map(({ rider }) => `${rider.player.id} ${rider.score}`);
  };
  assert.deepEqual(
    [table(RACE), table(ROUNDS)],
    [
      ["bo 40", "me 7"],
      ["me 2", "bo 0"],
    ],
  );
});

test("a countdown says 3, 2, 1, and go only when the server does", () => {
  const state = stateAfter(ROUNDS, room(101, "countdown", undefined, { endsTick: 281 }));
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
  assert.equal(countdown(stateAfter(ROUNDS, room(0, "round"))), null);
});

test("members rank by one figure, then the other, then kills, then arrival", () => {
  const figures = { a: {}, b: { kills: 5 }, c: { wins: 1 }, d: {}, e: { points: 2 } };
  const { members } = room(0, "round", figures);
  const order = (figure) => rankedMembers(members, figure).map(({ id }) => id);
  assert.deepEqual(order("wins"), ["c", "e", "b", "a", "d"]);
  assert.deepEqual(order("points"), ["e", "c", "b", "a", "d"]);
});

test("the leaderboard has points where they take the match, or where teams have the wins", () => {
  const members = { me: { wins: 2, points: 3 }, bo: { points: 9 } };
  for (const fields of [{ scoring: "points" }, { sides: [{ team: 1 }] }]) {
    const state = stateAfter(ROUNDS, room(0, "round", members, fields));
    const rows = leaderboardRows(state, "me", 2);
    assert.deepEqual(
      rows.map(({ rider }) => `${rider.player.id} ${rider.score}`),
      ["bo 9", "me 3"],
    );
  }
});

test("only people who are connected count toward ready", () => {
  const members = { me: { ready: true }, bo: {}, away: { connected: false }, bot: { bot: true } };
  const state = stateAfter(room(0, "lobby", members, { endsTick: 900 }));
  assert.equal(waitingFor(state), "Starting in 15 s · 1 of 2 ready");
});
