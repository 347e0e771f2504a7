import { test } from "node:test";
import { Clock, DRAW_DELAY_MS } from "../src/time/clock.js";
import { assertNear } from "./near.js";

const UPDATE_MS = 1000 / 30;

/** Feeds the updates of a stretch of arena time, and returns the drawn time after the last. */
function feed(clock, from, to, arrivalOf) {
  let now;
  for (let i = 0; from + i * UPDATE_MS <= to + 1e-6; i++) {
    const time = from + i * UPDATE_MS;
    now = arrivalOf(time, i);
    clock.observe(time, now);
  }
  return clock.drawnTime(now);
}

test("the picture runs a fixed delay behind the updates", () => {
  assertNear(
    feed(new Clock(), 0, 1000, (time) => time + 5000),
    1000 - DRAW_DELAY_MS,
  );
});

test("jitter hardly moves the clock", () => {
  const clock = new Clock();
  const jittery = (time, i) => time + ((i * 37) % 60);
  feed(clock, 0, 5000, jittery);
  const before = clock.drawnTime(0);
  feed(clock, 5000, 5500, jittery);
  assertNear(clock.drawnTime(0), before, 8);
});

test("the clock follows a server that runs slow", () => {
  assertNear(
    feed(new Clock(), 0, 600_000, (time) => time * 1.001),
    600_000 - DRAW_DELAY_MS,
    5,
  );
});

test("the clock steps back after the server has lost time", () => {
  const clock = new Clock();
  feed(clock, 0, 1000, (time) => time);
  assertNear(
    feed(clock, 1000, 2000, (time) => time + 3000),
    2000 - DRAW_DELAY_MS,
  );
});

test("a backlog that arrives in one burst leaves the clock at the present", () => {
  const clock = new Clock();
  feed(clock, 0, 1000, (time) => time);
  assertNear(
    feed(clock, 1000, 61_000, () => 61_000),
    61_000 - DRAW_DELAY_MS,
    25,
  );
});
