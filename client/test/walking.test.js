import assert from "node:assert/strict";
import { test } from "node:test";
import { Driver } from "../src/input/driver.js";

const UP = { angle: -Math.PI / 2, throttle: 1 };
const RIGHT = { angle: 0, throttle: 1 };
const LEFTWARD = Number(Math.PI.toFixed(4));

/** The driver of a figure that stands still, on a hand-turned clock. */
function onFoot(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let now = 0;
  t.mock.method(performance, "now", () => now);

  const rider = { alive: true, pose: { angle: 1 }, powers: {} };
  const state = {
    riders: new Map([["ada", rider]]),
    idAt: () => "ada",
    catalog: { onFoot: true, rules: [{ move: { button: "fire" } }] },
  };
  const view = { rotation: 0, heard: true };
  const sent = [];
  const driver = new Driver({
    state,
    seat: 0,
    send: ({ action, player }) => sent.push(action ?? [player.angle, player.throttle]),
    heard: () => view.heard,
    rotation: () => view.rotation,
  });

  /** Returns what has been sent by the time that some milliseconds have passed. */
  const after = (ms, eachMs = () => {}) => {
    for (let i = 0; i < ms; i++) {
      now++;
      t.mock.timers.tick(1);
      eachMs();
    }
    return sent.splice(0);
  };
  driver.keepWalking();
  assert.deepEqual(after(100), [[1, 0]]);
  return { driver, rider, view, after };
}

test("a push goes at once and relative to the camera, and letting go stops without a turn", (t) => {
  const { driver, view, after } = onFoot(t);
  view.rotation = Math.PI;
  driver.walk("keys", UP);
  assert.deepEqual(after(0), [[1.5708, 1]]);
  driver.walk("keys", null);
  assert.deepEqual(after(20), [[1.5708, 0]]);
  assert.deepEqual(
    after(500, () => driver.keepWalking()),
    [],
  );
});

test("a turning camera sends at most 16 aims a second, and the last is not lost", (t) => {
  const { driver, view, after } = onFoot(t);
  driver.walk("keys", RIGHT);
  const sent = after(1000, () => {
    view.rotation += Math.PI / 1000;
    driver.keepWalking();
  });
  assert.ok(sent.length >= 12 && sent.length <= 16, `${sent.length} messages`);
  assert.deepEqual(after(100), [[LEFTWARD, 1]]);
});

test("a trembling thumb sends nothing more", (t) => {
  const { driver, after } = onFoot(t);
  let tremor = 0.02;
  const sent = after(500, () => {
    tremor = -tremor;
    driver.walk("touch", { angle: Math.PI + tremor, throttle: 0.4 + tremor });
  });
  assert.deepEqual(sent, [[LEFTWARD, 0.5]]);
});

test("an attack takes the camera's aim for two ticks, and the run then goes on", (t) => {
  const { driver, after } = onFoot(t);
  driver.walk("keys", RIGHT);
  after(100);
  driver.press("fire", Math.PI / 2);
  assert.deepEqual(after(34), [[1.5708, 1], "fire"]);
  assert.deepEqual(after(5), [[0, 1]]);
});

test("a move that follows a new direction at once goes that way", (t) => {
  const { driver, after } = onFoot(t);
  driver.walk("keys", RIGHT);
  driver.walk("keys", UP);
  driver.press("fire");
  assert.deepEqual(after(100), [[0, 1], [-1.5708, 1], "fire"]);
});

test("a dialog stops the figure, and what is still held applies after it", (t) => {
  const { driver, view, after } = onFoot(t);
  driver.walk("keys", RIGHT);
  view.heard = false;
  assert.deepEqual(
    after(50, () => driver.keepWalking()),
    [
      [0, 1],
      [0, 0],
    ],
  );
  view.heard = true;
  assert.deepEqual(
    after(50, () => driver.keepWalking()),
    [[0, 1]],
  );
});

test("what is held applies at a spawn, and a stop is sent again after a reconnect", (t) => {
  const { driver, rider, after } = onFoot(t);
  rider.alive = false;
  driver.walk("keys", RIGHT);
  assert.deepEqual(after(50), []);
  rider.alive = true;
  driver.spawned();
  driver.keepWalking();
  assert.deepEqual(after(50), [[0, 1]]);

  driver.halt();
  assert.deepEqual(after(50), [[0, 0]]);
  driver.forgetWalk();
  driver.keepWalking();
  assert.deepEqual(after(50), [[1, 0]]);
});

test("letting go of one device leaves what another holds", (t) => {
  const { driver, after } = onFoot(t);
  driver.walk("gamepad", UP);
  driver.walk("keys", null);
  assert.deepEqual(after(100), [[-1.5708, 1]]);
});
