import assert from "node:assert/strict";
import { test } from "node:test";
import { Gamepads, PadReader, padAngle } from "../src/input/gamepad.js";
import { pointerSide } from "../src/input/mouse.js";
import { dragBase, stickAngle } from "../src/input/stick.js";

function pad(axes, ...pressed) {
  return {
    axes,
    buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: pressed.includes(i) })),
  };
}

function readAll(...pads) {
  const seen = { angles: [], sides: [], commands: [], actions: [], pushes: [], spins: [] };
  const reader = new PadReader({
    aim: (angle) => seen.angles.push(angle),
    walk: (push) => seen.pushes.push(push),
    look: (spin) => seen.spins.push(spin),
    turn: (side) => seen.sides.push(side),
    press: (action) => seen.actions.push(`+${action}`),
    release: (action) => seen.actions.push(`-${action}`),
    command: (command) => seen.commands.push(command),
  });
  for (const each of pads) reader.read([each]);
  return seen;
}

test("the dead zone is round", () => {
  assert.equal(stickAngle(7, 7, 10), null);
  assert.equal(stickAngle(8, 8, 10), Math.PI / 4);
});

test("a thumb drags the base only once it leaves the stick", () => {
  const base = { x: 100, y: 100 };
  assert.deepEqual(dragBase(base, { x: 130, y: 140 }, 50), base);
  assert.deepEqual(dragBase(base, { x: 160, y: 180 }, 50), { x: 130, y: 140 });
});

test("a drifting stick does not steer, and the D-pad overrides a pushed one", () => {
  assert.equal(padAngle(pad([0.2, -0.2])), null);
  assert.equal(padAngle(pad([0, 1])), Math.PI / 2);
  assert.equal(padAngle(pad([0, 1], 14)), Math.PI);
  assert.equal(padAngle({ axes: [], buttons: [] }), null);
});

test("a wavering stick holds its line", () => {
  const { angles } = readAll(pad([1, 0]), pad([1, 0.005]), pad([1, -0.005]), pad([1, 1]));
  assert.deepEqual(angles, [0, Math.PI / 4]);
});

test("a direction is reported for each push, and again on request while it is held", () => {
  const angles = [];
  const reader = new PadReader({ aim: (angle) => angles.push(angle), turn() {}, walk() {} });
  for (const axes of [[1, 0], [1, 0], [], [1, 0]]) reader.read([pad(axes)]);
  assert.deepEqual(angles, [0, 0]);
  reader.aim();
  reader.read([pad([])]);
  reader.aim();
  assert.deepEqual(angles, [0, 0, 0]);
});

test("a button acts once for each press", () => {
  const { commands } = readAll(pad([], 0), pad([], 0), pad([]), pad([], 0));
  assert.deepEqual(commands, ["confirm", "confirm"]);
});

test("an action is held until the last of its buttons is let go", () => {
  const { actions } = readAll(pad([], 1), pad([], 1, 6), pad([], 6, 7), pad([], 0));
  assert.deepEqual(actions, ["+dash", "+fire", "+jump", "-dash", "-fire"]);
});

test("a stick turns only once it is pushed sideways, and the D-pad overrides it", () => {
  const { sides } = readAll(pad([0.3, 1]), pad([0.9, 0]), pad([1, 0]), pad([1, 0], 14), pad([]));
  assert.deepEqual(sides, [1, -1, 0]);
});

test("a gamepad is the first player's until Y gives it a seat of its own", () => {
  const pressed = [];
  const controlsOf = (who) => ({ press: () => pressed.push(who), release() {} });
  const seated = new Set();
  const gamepads = new Gamepads(controlsOf("first"), {
    controlsOf,
    owns: (source) => seated.has(source),
    joinOrLeave: (source) => seated.delete(source) || seated.add(source),
  });
  const [B, Y] = [1, 3];
  for (const buttons of [[B], [Y], [Y], [B], [Y], [B]]) gamepads.read([null, pad([], ...buttons)]);
  assert.deepEqual(pressed, ["first", "pad 1", "first"]);
});

test("on foot a stick walks, runs and stops, and the other one turns the camera", () => {
  const { pushes, spins } = readAll(
    pad([0.1, 0, 0.1, 0]),
    pad([0.55, 0]),
    pad([0, -1, 1, 0]),
    pad([0, -1, 1, 0]),
    pad([]),
  );
  assert.deepEqual(
    pushes.map((push) => push && [push.angle, push.throttle.toFixed(2)]),
    [[0, "0.50"], [-Math.PI / 2, "1.00"], null],
  );
  assert.deepEqual(spins, [
    { x: 1, y: 0 },
    { x: 0, y: 0 },
  ]);
});

test("the right trigger makes a heavy attack only where there is one", () => {
  const pressed = [];
  let hasHeavy = false;
  const controls = { press: (action) => pressed.push(action), release() {} };
  const reader = new PadReader(controls, () => hasHeavy);
  reader.read([pad([], 7)]);
  reader.read([pad([])]);
  hasHeavy = true;
  reader.read([pad([], 7)]);
  assert.deepEqual(pressed, ["fire", "heavy"]);
});

test("behind a cycle the pointer turns harder the further it is from the middle", () => {
  const sides = [0, 400, 500, 550, 600, 700, 1000].map((x) => pointerSide(x, 1000));
  assert.deepEqual(sides, [-1, -0.25, 0, 0, 0.25, 0.5, 1]);
});
