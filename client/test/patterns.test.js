import assert from "node:assert/strict";
import { test } from "node:test";
import { markOf, marksBetween, PATTERN_COUNT, sampleOf } from "../src/draw/patterns.js";
import { login, room, settings, spawn, stateAfter, update } from "./messages.js";

const PATTERNS = Array.from({ length: PATTERN_COUNT }, (_, pattern) => pattern);

test("a full room has no two patterns alike, even in a swatch", () => {
  const looks = new Set(PATTERNS.map((pattern) => markOf(pattern) + sampleOf(pattern, 64)));
  assert.equal(looks.size, 32);
});

test("a trail has the same marks however it is cut into walls", () => {
  for (const pattern of PATTERNS) {
    const walls = Array.from({ length: 100 }, (_, i) => marksBetween(pattern, 4 * i, 4 * i + 4));
    assert.deepEqual(walls.flat(), marksBetween(pattern, 0, 400));
  }
});

test("a pattern stays with its player as others come and go, and over a reconnect", () => {
  const state = stateAfter(room(0, "lobby", { a: {}, me: {} }), update(0, {}));
  const again = room(4, "round", { me: { autopilot: true }, b: {}, c: {} });
  for (const message of [login("me"), settings(), again]) state.apply(message);
  assert.deepEqual(
    ["me", "b", "c"].map((id) => state.roster.get(id).pattern),
    [1, 0, 2],
  );
});

test("in an open arena a pattern lasts across lives, and is free once its rider is gone", () => {
  const state = stateAfter(
    spawn(0, "a"),
    spawn(0, "me"),
    update(2, { me: {} }),
    spawn(3, "me"),
    spawn(3, "b"),
  );
  assert.deepEqual([state.own.trail.pattern, state.riders.get("b").trail.pattern], [1, 0]);
});
