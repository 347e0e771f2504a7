import assert from "node:assert/strict";
import { test } from "node:test";
import { openWalls } from "../src/model/live_walls.js";
import { Timeline } from "../src/time/timeline.js";
import { death, login, room, spawn, stateAfter, sync, timeOf, update } from "./messages.js";
import { assertNear } from "./near.js";

function timelineOf(...messages) {
  const state = stateAfter();
  const timeline = new Timeline(state);
  for (const message of messages) timeline.push(message);
  return (tick) => {
    timeline.advance(timeOf(tick));
    return state;
  };
}

test("walls, deaths and spawns wait for the drawn time", () => {
  const at = timelineOf(
    sync(0, "me"),
    update(2, { me: { x: 10, newSegments: [0, 0, 5, 0] } }),
    death(3, "me", undefined, { x: 15 }),
    spawn(40, "me", { x: 500 }),
  );
  assert.equal(at(1.9).walls.count, 0);
  assert.equal(at(2).walls.count, 1);
  assert.equal(at(2.9).own.alive, true);
  assert.equal(at(3).own.alive, false);
  assert.equal(at(39.9).own.pose.x, 15);
  assert.equal(at(40).own.pose.x, 500);
});

test("a dead rider does not slide toward its next life", () => {
  const at = timelineOf(
    sync(0, "me", { state: "dead" }),
    spawn(1, "me", { x: 500 }),
    update(2, { me: { x: 505 } }),
  );
  assert.equal(at(0.5).own.pose.x, 0);
});

test("a round's winner does not streak to its next start", () => {
  const at = timelineOf(sync(0, "me"), spawn(2, "me", { x: 500 }), update(2, { me: { x: 500 } }));
  assert.equal(at(1).own.pose.x, 0);
});

test("a rider stops at its last update when no more arrive", () => {
  assert.equal(timelineOf(sync(0, "me"), update(2, { me: { x: 10 } }))(600).own.pose.x, 10);
});

test("a login does not wait behind messages from the previous arena", () => {
  assert.equal(timelineOf(update(9000, {}), login("new"))(0).ownId, "new");
});

test("a result waits for the crash that decides it", () => {
  const at = timelineOf(room(0, "round"), sync(0, "me"), room(9, "roundOver"), death(9, "me"));
  assert.equal(at(8.9).room.phase, "round");
  assert.deepEqual([at(9).room.phase, at(9).own.alive], ["roundOver", false]);
});

test("a rider whose datagrams were lost rides on at an even speed", () => {
  const at = timelineOf(
    sync(0, "me"),
    update(2, { me: { x: 10 } }),
    update(4, { me: { x: 10, behind: 2 } }),
    update(6, { me: { x: 10, behind: 4 } }),
    update(8, { me: { x: 30, behind: 2 } }),
    update(10, { me: { x: 50 } }),
  );
  for (let tick = 0; tick <= 10; tick += 0.5) {
    const { own } = at(tick);
    assertNear(own.pose.x, 5 * tick);
    assertNear(
      openWalls(own).reduce((sum, wall) => sum + wall.length, 0),
      5 * tick,
    );
  }
});

test("a rider whose datagram was lost does not streak to its next start", () => {
  const at = timelineOf(
    sync(0, "me"),
    update(2, { me: { behind: 2 } }),
    spawn(4, "me", { x: 500 }),
    update(4, { me: { x: 500 } }),
  );
  assert.deepEqual([at(1).own.pose.x, at(3).own.pose.x, at(4).own.pose.x], [0, 0, 500]);
});
