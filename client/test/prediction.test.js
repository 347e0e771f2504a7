import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../src/game.js";
import { openWalls } from "../src/model/live_walls.js";
import { countdown } from "../src/model/match.js";
import { moveTimers } from "../src/model/powers.js";
import { death, login, room, rules, settings, spawn, sync, timeOf, update } from "./messages.js";
import { assertNear } from "./near.js";

const SPEED = 5;
const LEAD = 12;

/** A game whose predictor is LEAD ticks ahead, and has "me" ride right from the origin. */
function predicted(first, fields = {}) {
  const predictor = {
    ahead: (now) => now / timeOf(1) + LEAD,
    poses(tick) {
      const [from, x] = [game.state.own?.x, tick * SPEED];
      return [{ id: "me", x, y: 0, angle: 0, laid: [from, 0, x, 0], ...fields }];
    },
  };
  const game = new Game(undefined, () => predictor);
  for (const message of [login("me"), ...first]) game.receive(message, 0);
  // A room's message is held back as ever, until the state has a rider to predict.
  if (first.some(({ type }) => type === "room")) game.advance(timeOf(6));
  return game;
}

const riding = (tick) => update(tick, { me: { x: tick * SPEED } });

test("a rider is drawn where it is predicted, and only the new stretch is marked so", () => {
  const game = predicted([settings(), sync(0, "me"), riding(0)]);
  game.receive(riding(2), timeOf(2));
  game.advance(timeOf(3));
  assert.equal(game.state.tick, 2);
  assertNear(game.state.own.pose.x, (3 + LEAD) * SPEED);
  const marks = openWalls(game.state.own).map((wall) => wall.predicted);
  assert.deepEqual(marks, [false, true]);
});

test("a predicted tail and dash are drawn, and an update does not take the dash back", () => {
  const snake = rules({ tails: true });
  const first = [snake, sync(0, "me", { openX: -200 }), riding(0)];
  const game = predicted(first, { tail: 60, powers: { dashUntil: 40 } });
  game.advance(0);
  assertNear(openWalls(game.state.own)[0].from.x, -140);
  game.receive(riding(2), timeOf(2));
  assert.ok(
    moveTimers(game.state, game.state.own, { until: "dashUntil", ticks: 30 }).active.left > 0,
  );
});

test("an explosion and an effect start when they arrive, unless they are part of a backlog", () => {
  const game = predicted([settings(), sync(0, "me"), riding(0)]);
  const { state } = game;
  game.receive({ ...riding(2), effects: [{ kind: "hole", tick: 1 }] }, timeOf(2));
  assert.equal(state.effects[0].time, state.time);
  game.receive(death(3, "me"), timeOf(4));
  assert.equal(state.own.crash.time, state.time);
  game.receive(death(5, "me"), 5000);
  assert.ok(state.time - state.own.crash.time > 4000);
});

test("after a death in a match the time eases back to interpolation, and never runs backwards", () => {
  const game = predicted([rules({ rounds: true }), room(0, "round"), sync(0, "me"), riding(0)]);
  game.advance(timeOf(6));
  assert.ok(game.state.lead > 0);
  game.receive(death(6, "me"), timeOf(6));
  let last = game.state.time;
  for (let tick = 7; tick < 120; tick++) {
    if (tick % 2 === 0) game.receive(update(tick, { me: { state: "dead" } }), timeOf(tick));
    game.advance(timeOf(tick));
    assert.ok(game.state.time > last && game.state.time - last < timeOf(1.01), `tick ${tick}`);
    last = game.state.time;
  }
  assert.equal(game.state.lead, 0);
  assert.ok(!game.state.own.pose.predicted);
});

test("the dead in endless play stay ahead, and a spectator never is", () => {
  const dead = { state: "dead" };
  const player = predicted([settings(), sync(0, "me", dead), update(0, { me: dead })]);
  const spectator = predicted([settings(), sync(0, "Bo"), update(0, { Bo: {} })]);
  for (const game of [player, spectator]) game.advance(200);
  assert.ok(player.state.lead > 0);
  assert.equal(spectator.state.lead, 0);
});

test("a rider who will come back to its round stays ahead", () => {
  const game = predicted([
    rules({ rounds: true, comeback: true }),
    room(0, "round"),
    sync(0, "me"),
    riding(0),
  ]);
  game.receive(death(6, "me"), timeOf(6));
  for (let tick = 8; tick < 120; tick += 2) {
    game.receive(update(tick, { me: { state: "dead" } }), timeOf(tick));
    game.advance(timeOf(tick));
  }
  assert.ok(game.state.lead > 0);
});

test("the countdown ends as the predicted riders set off", () => {
  const start = room(0, "countdown", { me: {} }, { endsTick: 180 });
  const game = predicted([settings(), start, spawn(0, "me"), riding(0)]);
  const countAt = (tick) => {
    game.advance(timeOf(tick - LEAD));
    return countdown(game.state);
  };
  assert.deepEqual([119, 179, 181].map(countAt), [2, 1, 0]);
});
