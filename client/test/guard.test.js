import assert from "node:assert/strict";
import { test } from "node:test";
import { Guard } from "../src/input/guard.js";

const LEFT = { source: "left", operates: true, rides: true };
const SPACE = { source: "space", operates: true, single: true };
const JUMP = { ...SPACE, rides: true };
const ESCAPE = { source: "escape" };

/** A guard whose screen has changed at time 0, with no press to ask for it. */
function surprised(from, to) {
  const guard = new Guard();
  guard.changed(from, -10_000, true);
  guard.changed(to, 0, false);
  return guard;
}

const admitted = (guard, press, ...times) => times.map((at) => guard.admits({ ...press, at }));

test("a dialog that appears by itself waits to be noticed, longer by a rider", () => {
  assert.deepEqual(admitted(surprised("dialog", "dialog"), SPACE, 300, 450), [false, true]);
  assert.deepEqual(admitted(surprised("arena", "dialog"), SPACE, 450, 750), [false, true]);
});

test("a press that was queued before the change is refused, however late it is handled", () => {
  assert.deepEqual(admitted(surprised("arena", "dialog"), SPACE, -50), [false]);
});

test("a player who steers on has not noticed, but is not locked out for good", () => {
  const guard = surprised("arena", "dialog");
  assert.deepEqual(admitted(guard, LEFT, 500, 1000), [false, false]);
  assert.deepEqual(admitted(guard, SPACE, 1500), [false]);
  assert.deepEqual(admitted(guard, LEFT, 1600, 2200, 2800, 3100), [false, false, false, true]);
});

test("a second change does not cut the wait short", () => {
  const guard = surprised("arena", "dialog");
  guard.changed("dialog", 10, false);
  assert.deepEqual(admitted(guard, SPACE, 600), [false]);
});

test("the arena, a dialog that was asked for, and Esc never wait", () => {
  assert.deepEqual(admitted(surprised("dialog", "arena"), LEFT, 1), [true]);
  assert.deepEqual(admitted(surprised("arena", "dialog"), ESCAPE, 1, 2), [true, true]);
  const guard = surprised("arena", "dialog");
  guard.changed("dialog", 100, true);
  assert.deepEqual(admitted(guard, LEFT, 101), [true]);
});

test("the death dialog refuses only what a rider could have meant", () => {
  assert.deepEqual(admitted(surprised("arena", "death"), SPACE, 50), [true]);
  assert.deepEqual(admitted(surprised("arena", "death"), JUMP, 600, 750), [false, true]);
});

test("a double press is one press, unless it steps a control that stays", () => {
  assert.deepEqual(admitted(new Guard(), SPACE, 0, 100, 200), [true, true, true]);
  const once = { ...SPACE, once: true };
  assert.deepEqual(admitted(new Guard(), once, 0, 300, 600), [true, false, true]);

  const guard = new Guard();
  admitted(guard, SPACE, 0);
  guard.changed("dialog", 1, true);
  assert.deepEqual(admitted(guard, SPACE, 100), [false]);
  assert.deepEqual([...admitted(guard, LEFT, 150), ...admitted(guard, SPACE, 200)], [true, true]);
});
