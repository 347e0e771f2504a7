import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../src/draw/camera.js";
import { SQUARE_SPAN, viewOf } from "../src/draw/view.js";
import { death, spawn, stateAfter } from "./messages.js";
import { assertNear } from "./near.js";

const threeRiders = () => stateAfter(spawn(0, "a"), spawn(0, "b", { x: 70 }), spawn(0, "c"));

test("every window shows as much floor, on whole pixels", () => {
  for (const [width, height] of [
    [1280, 720],
    [1170, 2532],
    [3840, 2160],
    [1001, 1001],
    [5120, 1440],
  ]) {
    const view = viewOf({ width, height }, 1, { x: 123.45, y: 678.9 });
    assertNear(Math.sqrt(width * height) / view.scale, SQUARE_SPAN, SQUARE_SPAN / 200);
    assertNear(view.originX + 123.45 * view.scale, width / 2, 0.5);
    assert.ok([view.originX, view.originY, view.tileSize].every(Number.isInteger));
  }
});

test("a spectator sees a crash and then moves on to a living rider", () => {
  const state = threeRiders();
  const camera = new Camera();
  camera.update(state, true);
  state.apply(death(0, "a"));
  camera.update(state, true);
  assert.equal(camera.targetId, "a");
  state.time = 5000;
  camera.update(state, true);
  assert.deepEqual([camera.targetId, camera.x], ["b", 70]);
});

test("a spectator steps through the living riders in both directions", () => {
  const state = threeRiders();
  state.apply(spawn(0, "d"));
  state.apply(death(0, "b"));
  const camera = new Camera();
  const visited = [1, 1, 1, 1, -1, -1].map((step) => {
    camera.cycle(state, step);
    return camera.targetId;
  });
  assert.deepEqual(visited, ["a", "c", "d", "a", "d", "c"]);
});

test("the dead of a match rest on their own crash, and then the server hears whom they follow", () => {
  const state = stateAfter(spawn(0, "me"), spawn(0, "bo"));
  const watched = [];
  const camera = new Camera((id) => watched.push(id));
  camera.update(state, false);
  state.apply(death(0, "me"));
  camera.update(state, true);
  assert.equal(camera.lingersOnOwn(state), true);
  state.time = 5000;
  camera.update(state, true);
  camera.cycle(state, 1);
  assert.deepEqual([camera.lingersOnOwn(state), watched], [false, ["bo"]]);
});
