import assert from "node:assert/strict";
import { test } from "node:test";
import { KillNews } from "../src/model/kill_news.js";
import { hintFor, pointsBeside, progressOf } from "../src/ui/hud_wording.js";
import { death, room, rules, spawn, stateAfter, timeOf, update } from "./messages.js";

const GAME = rules({
  rounds: true,
  rules: [{ name: "haunting", move: { button: "fire", ghost: true } }],
  effects: [
    { name: "prize", text: "+7" },
    { name: "feat", announce: "Hat trick" },
    { name: "whisper", text: "Too close", private: true },
  ],
});
const GHOST = { state: "dead", gap: true };

/** The kill feed's lines, after an update with some effects of "me". */
function newsAfter(state, news, tick, kinds) {
  const effects = kinds.map((kind) => ({ kind, tick, playerId: "me", x: 0, y: 0 }));
  state.apply({ ...update(tick, { me: {}, bo: { state: "dead" } }), effects });
  state.time = timeOf(tick);
  news.update(state);
  return news.lines.map((line) => line.announcement ?? `${line.crash.victim.id} ${line.pay}`);
}

test("a kill's line gets its pay, and a streak has a line that outlasts its effect", () => {
  const state = stateAfter(GAME, spawn(0, "me"), spawn(0, "bo"), death(10, "bo", "me"));
  const news = new KillNews();
  assert.deepEqual(newsAfter(state, news, 10, ["whisper", "prize", "feat"]), [
    "bo +7",
    "Hat trick",
  ]);
  assert.deepEqual(newsAfter(state, news, 200, []), ["bo +7", "Hat trick"]);
  assert.deepEqual(newsAfter(state, news, 320, []), []);
});

test("pay for something else is not put on an earlier kill", () => {
  const state = stateAfter(GAME, spawn(0, "me"), spawn(0, "bo"), death(10, "bo", "me"));
  assert.deepEqual(newsAfter(state, new KillNews(), 60, ["prize"]), ["bo undefined"]);
});

test("a ghost's kill is marked as one", () => {
  const state = stateAfter(GAME, spawn(0, "me", GHOST), spawn(0, "bo"), spawn(0, "cy"));
  state.apply(death(10, "cy", "bo"));
  state.apply(death(10, "bo", "me"));
  const news = new KillNews();
  news.update(state);
  assert.deepEqual(
    news.lines.map(({ byGhost }) => byGhost),
    [false, true],
  );
});

test("a held rider has a hint until it starts, and a ghost for a while", () => {
  const held = stateAfter(GAME, spawn(0, "me", { powers: { waitUntil: 300 } }));
  assert.equal(hintFor(held, false), "held");
  held.apply(update(2, { me: {} }));
  assert.deepEqual([hintFor(held, true), hintFor(held, false)], ["steer", null]);

  const dead = stateAfter(GAME, room(0, "round"), spawn(0, "me"), death(0, "me"));
  assert.equal(hintFor(dead, false), null);
  dead.apply(update(60, { me: GHOST }));
  assert.equal(hintFor(dead, false), "ghost");
  dead.time = timeOf(900);
  assert.equal(hintFor(dead, false), null);
});

test("progress is the player's or the team's, and a spectator has only the target", () => {
  const shown = (fields, members = { me: { wins: 1, points: 6, team: 2 } }) => {
    const state = stateAfter(GAME, room(0, "round", members, fields));
    const { name, figure } = progressOf(state, state.room);
    return `${name} ${figure}, ${pointsBeside(state, state.room)}`;
  };
  const points = { scoring: "points", target: 40 };
  assert.equal(shown({ target: 3 }), "Wins 1/3, 6");
  assert.equal(shown(points), "Points 6/40, null");
  assert.equal(shown({ ...points, sides: [{ team: 2, points: 15 }] }), "Team 15/40, 6");
  assert.equal(shown(points, { bo: {} }), "First to 40 points, null");
});
