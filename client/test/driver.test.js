import assert from "node:assert/strict";
import { test } from "node:test";
import { Driver } from "../src/input/driver.js";
import { TURN_RATE } from "../src/input/turning.js";

const TICK_MS = 1000 / 60;
const GHOSTS = { name: "ghosts", move: { button: "fire", ghost: true } };

/** The driver of seat 2 on a hand-turned clock, with a rider that turns as the server's would. */
function drive(t, { maxTurn = 0, shownLate = false } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  let now = 0;
  t.mock.method(performance, "now", () => now);

  const rider = { alive: true, angle: 1, pose: { angle: 1 } };
  const state = {
    riders: new Map([["cy", rider]]),
    idAt: (seat) => (seat === 2 ? "cy" : null),
    timeOf: (ticks) => ticks * TICK_MS,
    settings: { maxTurn },
    catalog: { rules: [GHOSTS] },
    room: null,
  };
  const sent = [];
  const driver = new Driver({ state, seat: 2, send: (m) => sent.push(m), heard: () => true });

  const ride = (ticks) => {
    for (let i = 0; i < ticks; i++) {
      const aim = sent.findLast(({ type }) => type === "update")?.player;
      const most = Math.min(aim?.maxTurn ?? 0, maxTurn || Infinity);
      rider.angle += Math.max(-most, Math.min(most, (aim?.angle ?? 0) - rider.angle));
      if (!shownLate) rider.pose.angle = rider.angle;
      now += TICK_MS;
      t.mock.timers.tick(TICK_MS);
    }
  };
  const hold = (side, ticks) => {
    driver.turn(side);
    ride(ticks);
    driver.turn(0);
    ride(5);
  };
  return { driver, state, rider, sent, ride, hold };
}

function assertTurned(rider, radians) {
  assert.ok(Math.abs(rider.angle - 1 - radians) < 0.001, `turned by ${rider.angle - 1}`);
}

test("a held side turns at a steady rate, in few messages, and stops where it is let go", (t) => {
  const { rider, sent, hold } = drive(t);
  hold(-1, 120);
  assertTurned(rider, -120 * TURN_RATE);
  assert.ok(sent.length <= 20, `${sent.length} messages`);
  assert.ok(sent.every(({ seat }) => seat === 2));
});

test("quick taps add up, although the picture does not show the first yet", (t) => {
  const { rider, hold } = drive(t, { shownLate: true });
  hold(1, 4);
  hold(1, 6);
  assertTurned(rider, 10 * TURN_RATE);
});

test("in a mode that turns more slowly, the rider still stops where it is let go", (t) => {
  const { rider, hold, ride } = drive(t, { maxTurn: 0.02 });
  hold(1, 30);
  ride(100);
  assertTurned(rider, 30 * 0.02);
});

test("a side that is held through the countdown turns only from the start", (t) => {
  const { driver, state, sent, ride } = drive(t);
  state.room = { phase: "countdown" };
  driver.turn(1);
  ride(60);
  assert.deepEqual(sent, []);
  state.room = { phase: "round" };
  ride(2);
  assert.equal(sent.length, 1);
});

test("a ghost steers and drops its wall with any button, and a wreck can only ask for a life", (t) => {
  const { driver, rider, sent } = drive(t);
  const tryAll = () => {
    driver.aim(2);
    driver.press("jump");
    return sent.splice(0).map(({ type, action }) => action ?? type);
  };
  Object.assign(rider, { alive: false, ghost: true });
  assert.deepEqual(tryAll(), ["update", "fire"]);
  rider.ghost = false;
  driver.respawn();
  assert.deepEqual(tryAll(), ["respawn"]);
});

test("half a side turns half as fast", (t) => {
  const { rider, hold } = drive(t);
  hold(0.5, 60);
  assertTurned(rider, 30 * TURN_RATE);
});
