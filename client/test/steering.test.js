import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_TURN, Steering } from "../src/input/steering.js";

/** A steering on a hand-turned clock, and the angles it has sent. */
function steeringIn(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const steering = new Steering(({ player }) => sent.push(player.angle));
  const wait = (ms) => {
    for (let i = 0; i < ms; i++) t.mock.timers.tick(1);
  };
  return { steering, sent, wait };
}

test("an aim is sent at once, with the limit on turning", () => {
  const sent = [];
  new Steering((message) => sent.push(message)).aim(1.5);
  assert.deepEqual(sent, [{ type: "update", player: { angle: 1.5, maxTurn: MAX_TURN } }]);
});

test("an aim that repeats the last is sent, since an anchor may have turned the rider", (t) => {
  const { steering, sent, wait } = steeringIn(t);
  steering.aim(0);
  wait(500);
  steering.aim(0);
  wait(500);
  assert.deepEqual(sent, [0, 0]);
});

test("a sweep is sent about 60 times a second, and its end is not lost", (t) => {
  const { steering, sent, wait } = steeringIn(t);
  for (let ms = 1; ms <= 1000; ms++) {
    steering.aim(ms / 1000);
    wait(1);
  }
  wait(20);
  assert.ok(sent.length >= 55 && sent.length <= 65, `${sent.length} messages`);
  assert.equal(sent.at(-1), 1);
});

test("after a spawn nothing is sent until the player steers, even the same way", (t) => {
  const { steering, sent, wait } = steeringIn(t);
  steering.aim(1);
  steering.aim(2);
  steering.reset();
  wait(100);
  assert.deepEqual(sent, [1]);
  steering.aim(1);
  assert.deepEqual(sent, [1, 1]);
});
