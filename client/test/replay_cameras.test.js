import assert from "node:assert/strict";
import { test } from "node:test";
import { turnBetween } from "../src/model/geometry.js";
import { CameraTrack, STEEPEST, stepsOf } from "../src/replay/camera_track.js";
import { Director } from "../src/replay/director.js";
import { FlightKeys } from "../src/replay/flight_keys.js";
import { PlayClock } from "../src/replay/play_clock.js";
import { LEAD_IN, LEAD_IN_ON_FOOT } from "../src/replay/playback.js";
import { markerName } from "../src/replay/wording.js";
import { rules, spawn, stateAfter, update } from "./messages.js";
import { assertNear } from "./near.js";

const look = (orbit) => ({ type: "orbit", in3d: orbit !== null, ...stepsOf(orbit) });

/** A track that has read, from an even tick on, what a playback at another would have. */
function trackAt(tick, messagesAt, from = 0) {
  const track = new CameraTrack();
  for (let at = from; at <= tick + 2; at += 2) {
    for (const message of messagesAt(at)) track.take(message);
    track.goTo(Math.min(at, tick));
  }
  return track;
}

/** A director at a tick of a recording in which "me" stands at 300, 400. */
function directorAt(tick, messagesAt, { onFoot = true, mode = "follow", from = 0 } = {}) {
  const riders = [spawn(0, "me", { x: 300, y: 400 }), spawn(0, "rival", { x: 900, y: 100 })];
  const state = stateAfter(rules({ onFoot }), ...riders);
  const info = { me: "me", players: [{ id: "me" }, { id: "rival" }] };
  const track = trackAt(tick, messagesAt, from);
  const director = new Director({ state, info, recordedTargetId: "me", tick, track }, mode);
  director.update();
  return director;
}

const facing = (angle) => (tick) => [update(tick, { me: { angle } })];
const filmed = (tick) => [look({ yaw: -2, pitch: 0.9 }), ...facing(1)(tick)];

function freed(director) {
  director.saw({ eye: { x: 100, y: 100, height: 200, yaw: 0, pitch: 0 } });
  director.choose("free");
  director.update();
  return director;
}

test("the recorder's camera comes back as it was stored, whatever its turn", () => {
  for (const yaw of [-7, -Math.PI, -0.001, 0, 2, 2 * Math.PI]) {
    const { orbit } = trackAt(20, (tick) => [look({ yaw, pitch: 0.5 }), update(tick, {})]);
    assertNear(turnBetween(yaw, orbit.yaw), 0, 0.001);
    assertNear(orbit.pitch, 0.5, 0.001);
  }
});

test("the recorder's camera turns evenly between updates, and the short way past a full turn", () => {
  const turning = (tick) => [look({ yaw: (tick - 30) * 0.05, pitch: 0.5 }), update(tick, {})];
  for (let tick = 20; tick < 40; tick += 0.5) {
    const [before, after] = [tick, tick + 0.5].map((at) => trackAt(at, turning).orbit.yaw);
    assertNear(turnBetween(before, after), 0.025, 0.001);
  }
});

test("a file cannot make the camera look straight up or down", () => {
  for (const pitch of [0, 4095]) {
    const steep = (tick) => [{ type: "orbit", in3d: true, yaw: 0, pitch }, update(tick, {})];
    assertNear(Math.abs(trackAt(9, steep).orbit.pitch), STEEPEST);
  }
});

test("every camera is in the same place after a seek as after playing through", () => {
  const restless = (tick) => [
    look({ yaw: Math.sin(tick / 9) * 4, pitch: 0.5 + Math.sin(tick / 20) / 4 }),
    ...(tick === 300 ? [spawn(tick, "me")] : []),
    update(tick, { me: { angle: (tick * tick) % 6.2, powers: { height: (tick % 50) * 64 } } }),
  ];
  const cameras = [
    { mode: "follow", onFoot: true },
    { mode: "follow", onFoot: false },
    { mode: "recorder", onFoot: true },
  ];
  for (const camera of cameras) {
    for (let tick = 200; tick < 520; tick += 7.3) {
      const from = 2 * Math.floor((tick - (camera.onFoot ? LEAD_IN_ON_FOOT : LEAD_IN)) / 2);
      const played = directorAt(tick, restless, camera);
      const sought = directorAt(tick, restless, { ...camera, from });
      assertNear(turnBetween(played.orbit.yaw, sought.orbit.yaw), 0);
      assertNear(played.orbit.pitch, sought.orbit.pitch);
      assertNear(played.height, sought.height);
    }
  }
});

test("the follow camera comes round behind a figure that turns about, without a jolt", () => {
  const turnsAbout = (tick) => facing(tick < 100 ? 0.1 : 3.2)(tick);
  const yawAt = (tick) => directorAt(tick, turnsAbout).orbit.yaw;
  assertNear(yawAt(90), 0.1);
  assertNear(turnBetween(yawAt(290), 3.2), 0);
  for (let tick = 90; tick < 290; tick++) {
    assertNear(turnBetween(yawAt(tick), yawAt(tick + 1)), 0, 0.06);
  }
});

test("the follow camera stays behind a figure that keeps glancing round", () => {
  const glances = (tick) => facing([0, 0, 0, 2.1, 4.2][(tick / 2) % 5])(tick);
  assertNear(directorAt(300, glances).orbit.yaw, 0, 0.1);
});

test("the follow camera cuts to behind a new life", () => {
  const respawns = (tick) => [
    ...(tick === 100 ? [spawn(tick, "me")] : []),
    ...facing(tick < 100 ? 0 : 2)(tick),
  ];
  assertNear(directorAt(99, respawns).orbit.yaw, 0);
  assertNear(directorAt(100, respawns).orbit.yaw, 2);
});

test("the follow camera rises with a jump, and looks down after a fall from the floor's level", () => {
  const atHeight = (height) =>
    directorAt(50, (tick) => [update(tick, { me: { powers: { height: 32 * height } } })]);
  assert.ok(atHeight(80).height > 30);
  assert.equal(atHeight(-300).height, 0);
  assert.ok(atHeight(-300).orbit.pitch > atHeight(0).orbit.pitch + 0.5);
});

test("a replay starts in 3D on foot, and for cycles as it was played", () => {
  assert.ok(directorAt(9, facing(1)).orbit);
  assert.equal(directorAt(9, facing(1), { onFoot: false }).orbit, null);
  assert.ok(directorAt(9, filmed, { onFoot: false }).orbit);
});

test("the switch holds for any replay, but there is no 3D without WebGL2", () => {
  for (const onFoot of [true, false]) {
    const director = directorAt(9, facing(1), { onFoot });
    director.switchView();
    assert.equal(director.in3d, !onFoot);
    director.switchView();
    director.can3d = false;
    director.switchView();
    director.update();
    assert.equal(director.orbit, null);
  }
});

test("the recorder's camera is the player's own, or follows if the file has none", () => {
  assertNear(directorAt(9, filmed, { mode: "recorder" }).orbit.yaw, -2, 0.001);
  assertNear(directorAt(9, filmed, { mode: "follow" }).orbit.yaw, 1);
  assertNear(directorAt(9, facing(1), { mode: "recorder" }).orbit.yaw, 1);
});

test("a drag swings round the rider from where the camera is, until Follow is chosen again", () => {
  const director = directorAt(9, filmed, { mode: "recorder" });
  director.drag(0.1, 0, false);
  director.update();
  assert.deepEqual([director.mode, director.x, director.y], ["follow", 300, 400]);
  assertNear(director.orbit.yaw, -1.6, 0.001);
  assertNear(director.orbit.pitch, 0.9, 0.001);

  director.drag(0, -9, false);
  director.zoom(1000);
  director.update();
  assert.ok(director.orbit.pitch > 0 && director.orbit.zoom < 10);
  director.choose("follow");
  director.update();
  assertNear(director.orbit.yaw, 1);
});

test("the free camera sets out from the last picture, and flies the way that it looks", () => {
  const director = freed(directorAt(9, facing(1)));
  director.drag(Math.PI / 8, 0, false);
  director.fly({ forward: 50, right: 20, up: 5 });
  director.update();
  assertNear(director.x, 80);
  assertNear(director.y, 150);
  assertNear(director.frameOn({ width: 8, height: 6 }, 1).eye.height, 205);
});

test("the free camera stays over the floor and near the arena", () => {
  const director = freed(directorAt(9, facing(1)));
  director.fly({ forward: 1e9, right: -1e9, up: -1e9 });
  director.drag(0, 99, false);
  const { x, y, height, pitch } = director.eye;
  assert.ok(Math.hypot(x, y) < 5000 && height > 0 && pitch < Math.PI / 2);
});

test("the free camera shows the same place in either view", () => {
  const director = directorAt(9, facing(1), { onFoot: false });
  director.choose("free");
  for (const flies of [true, false]) {
    director.switchView();
    director.update();
    assert.equal(director.eye !== null, flies);
  }
  assertNear(director.x, 300);
  assertNear(director.y, 400);
});

test("a flying camera leaves its place to show a kill, and then has it again", () => {
  const director = freed(directorAt(9, facing(1)));
  director.showKill({ kind: "kill", tick: 50, playerId: "rival" });
  director.update();
  assert.deepEqual([director.x, director.frameOn({ width: 8, height: 6 }, 1).eye], [900, null]);
  director.showKill({ kind: "kill", tick: 5000, playerId: "rival" });
  director.update();
  assert.equal(director.x, 100);
});

test("a key flies for as long as it is held, and not after the window has lost the focus", () => {
  const page = new EventTarget();
  const keys = new FlightKeys(page);
  assert.equal(keys.press({ code: "KeyP" }), false);
  keys.press({ code: "KeyW" });
  keys.press({ code: "KeyA" });
  page.dispatchEvent(Object.assign(new Event("keyup"), { code: "KeyA" }));
  assert.deepEqual(keys.travel(10), { forward: 6, right: -6, up: 0 });
  assert.deepEqual(keys.travel(30), { forward: 12, right: 0, up: 0 });
  page.dispatchEvent(new Event("blur"));
  assert.equal(keys.travel(40), null);
});

test("a jump to a fall lands before the hit that led to it", () => {
  const markers = [
    { kind: "kill", tick: 500, hitTick: 300, playerId: "a", killerId: "b" },
    { kind: "kill", tick: 900, playerId: "c" },
  ];
  const clock = new PlayClock({ firstTick: 0, lastTick: 1000, markers });
  const landings = [1, 1, -1].map((step) => clock.jumpToKill(step) && clock.tick);
  assert.deepEqual(landings, [240, 810, 240]);
});

test("markers are named in a game's own words", () => {
  assert.equal(markerName("kill", {}), "Kill");
  assert.equal(markerName("kill", { onFoot: true }), "Knock-out");
  assert.equal(markerName("bigHit", {}), "Big hit");
});
