import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../src/draw/camera.js";
import { NORTH, Orbit } from "../src/draw/orbit.js";

const figure = (angle, height = 0) => ({ alive: true, pose: { x: 0, y: 0, angle, height } });

function assertAbout(actual, wanted, slack = 0.02) {
  assert.ok(Math.abs(actual - wanted) < slack, `${actual} is not about ${wanted}`);
}

/** Calls `frame` at some rate, from one time up to another. */
function frames(from, to, frame, step = 10) {
  for (let now = from + step; now <= to; now += step) frame(now);
}

test("the length of a press decides the angle, at any frame rate", () => {
  for (const step of [10, 250]) {
    const orbit = new Orbit();
    orbit.spin({ x: 1, y: 0 }, 0);
    frames(0, 600, (now) => orbit.circle(figure(0), now), step);
    orbit.spin({ x: 0, y: 0 }, 600);
    assertAbout(orbit.yaw, NORTH + 1.56, 1e-6);
  }
});

test("the camera stays above the floor and short of straight down", () => {
  const orbit = new Orbit();
  orbit.turn(0, -9, 0);
  assert.ok(orbit.pitch > 0);
  orbit.turn(0, 9, 0);
  assert.ok(orbit.pitch < Math.PI / 2);
});

test("it settles behind a runner, but not one who runs at it or has just aimed it", () => {
  const yawAfter = (heading, ms) => {
    const orbit = new Orbit();
    orbit.turn(0, 0, 0);
    orbit.settling = 1;
    frames(0, ms, (now) => orbit.circle(figure(heading), now));
    return orbit.yaw;
  };
  assertAbout(yawAfter(0, 9000), 0);
  assertAbout(yawAfter(0, 800), NORTH);
  assertAbout(yawAfter(NORTH + Math.PI, 3000), NORTH);
});

test("it swings behind on request", () => {
  const orbit = new Orbit();
  orbit.recentre(2);
  frames(0, 500, (now) => orbit.circle(figure(2), now));
  assertAbout(orbit.yaw, 2);
});

test("it rises softly with a jump, and does not dive after a fall", () => {
  const orbit = new Orbit();
  orbit.circle(figure(0, 100), 16);
  assert.ok(orbit.height > 0 && orbit.height < 10);
  frames(16, 2000, (now) => orbit.circle(figure(0, -300), now));
  assertAbout(orbit.height, 0);
});

test("it chases a cycle's heading by the shorter way, without a jump", () => {
  const orbit = new Orbit();
  orbit.cutTo(figure(3));
  assertAbout(orbit.chase(figure(-3), 16).yaw, 3.03);
  frames(16, 1000, (now) => orbit.chase(figure(-3), now));
  assertAbout(orbit.yaw, -3);
});

test("a whole arena of cycles is seen from above, and one on foot from the south", () => {
  const state = { ownId: "ada", riders: new Map([["ada", figure(1)]]), catalog: {} };
  const camera = Object.assign(new Camera(), { wants3D: true });
  camera.update(state, false, 0);
  assert.equal(camera.orbit.yaw, 1);
  assert.equal(camera.isBehind, false, "no frame has been 3D yet");
  camera.view = { yaw: 1 };
  assert.equal(camera.isBehind, true);

  camera.whole = true;
  camera.update(state, false, 0);
  assert.equal(camera.orbit, null);
  state.catalog.onFoot = true;
  camera.update(state, false, 0);
  assert.deepEqual([camera.orbit.yaw, camera.isBehind], [NORTH, false]);
});
