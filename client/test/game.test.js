import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../src/game.js";
import { DRAW_DELAY_MS } from "../src/time/clock.js";
import { login, settings, spawn, timeOf, update } from "./messages.js";
import { assertNear } from "./near.js";

const SPEED = 5;

function joined() {
  const game = new Game();
  for (const message of [login("me"), settings(), spawn(0, "me")]) game.receive(message, 0);
  return game;
}

const straightOn = (tick) => update(tick, { me: { x: tick * SPEED } });

for (const rate of [30, 60, 144]) {
  test(`a rider is drawn on the same path at ${rate} frames a second`, () => {
    const game = joined();
    let tick = 0;
    for (let now = 0; now < 2000; now += 1000 / rate) {
      for (; timeOf(tick) <= now; tick += 2) game.receive(straightOn(tick), timeOf(tick));
      game.advance(now);
      if (now <= DRAW_DELAY_MS) continue;
      assertNear(game.state.own.pose.x, ((now - DRAW_DELAY_MS) / timeOf(1)) * SPEED);
    }
  });
}

test("a minute without frames leaves no backlog", () => {
  const game = joined();
  for (let tick = 0; tick <= 3600; tick += 2) game.receive(straightOn(tick), timeOf(tick));
  assert.ok(game.state.tick >= 3592, `at tick ${game.state.tick}`);
});

test("a login in a younger arena starts a new clock", () => {
  const game = joined();
  game.receive(straightOn(9000), 0);
  for (const message of [login("me"), settings(), spawn(0, "me"), straightOn(2)])
    game.receive(message, 10);
  assertNear(game.state.time, timeOf(2) - DRAW_DELAY_MS);
});
