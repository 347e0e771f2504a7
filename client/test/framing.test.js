import assert from "node:assert/strict";
import { test } from "node:test";
import { frameAround, frameWhole } from "../src/draw/framing.js";
import { boxOf, placeOf, viewOf } from "../src/draw/view.js";
import { death, room, rules, settings, spawn, stateAfter, update } from "./messages.js";
import { assertNear } from "./near.js";

const LAPTOP = { width: 1366, height: 768 };
const WINDOWS = [
  LAPTOP,
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 1920, height: 1080 },
  { width: 3840, height: 1080 },
  { width: 900, height: 900 },
];

const viewFor = (canvas, { centre, span }) => viewOf(canvas, 1, centre, span);
const following = (state, focus, canvas = LAPTOP) =>
  viewFor(canvas, frameAround(state, focus, canvas, 1));

/** The share of a view that shows floor. */
function floorShare(view, size) {
  const { left, top, right, bottom } = boxOf(view, 0);
  const across = (Math.min(right, size) - Math.max(left, 0)) / (right - left);
  const down = (Math.min(bottom, size) - Math.max(top, 0)) / (bottom - top);
  return across * down;
}

test("at the border most of the picture is floor, and the rider is clear of the window's edge", () => {
  const state = stateAfter(settings({ arenaSize: 3000 }));
  for (const canvas of WINDOWS) {
    for (const focus of [
      { x: 0, y: 1500 },
      { x: 1500, y: 3000 },
    ]) {
      const view = following(state, focus, canvas);
      assert.ok(floorShare(view, 3000) > 0.66, JSON.stringify([canvas, focus]));
      const { x, y } = placeOf(view, focus, 1);
      assert.ok(Math.min(x, y, canvas.width - x, canvas.height - y) > 90);
    }
  }
});

test("the camera keeps a rider far from the border in the middle, and never outruns one", () => {
  const state = stateAfter(settings({ arenaSize: 3000 }));
  const centreAt = (x) => frameAround(state, { x, y: x }, LAPTOP, 1).centre;
  assert.deepEqual(centreAt(1400), { x: 1400, y: 1400 });
  for (let x = 0; x < 3000; x += 5) {
    for (const axis of ["x", "y"]) {
      const step = centreAt(x + 5)[axis] - centreAt(x)[axis];
      assert.ok(step > -1e-9 && step < 5 + 1e-9, `${step} at ${x}`);
    }
  }
});

test("a large arena shows nothing of which the server does not tell", () => {
  const state = stateAfter(settings({ arenaSize: 8000 }), { type: "leaderboard", leaders: [] });
  for (const canvas of WINDOWS) {
    const { right, bottom } = boxOf(following(state, { x: 0, y: 0 }, canvas), 0);
    assert.ok(Math.max(right, bottom) < 768 + 2, JSON.stringify(canvas));
  }
});

test("the rider is level with the middle in a countdown, and a wreck comes to the middle", () => {
  const corner = { x: 50, y: 50 };
  const state = stateAfter(rules({ rounds: true }), room(0, "countdown"), spawn(0, "me", corner));
  const centre = () => frameAround(state, state.own.pose, LAPTOP, 1).centre;
  assert.equal(centre().y, 50);
  state.apply(room(0, "round"));
  state.time = 2000;
  const riding = centre();
  assert.ok(riding.y > 200);

  state.apply(death(120, "me", undefined, corner));
  assert.deepEqual(centre(), riding);
  state.time = 3000;
  assert.deepEqual(centre(), corner);
});

test("the picture glides to an arena's new size", () => {
  const focus = { x: 950, y: 950 };
  const state = stateAfter(update(0, {}));
  const frames = () => [frameAround(state, focus, LAPTOP, 1), frameWhole(state, LAPTOP, 1)];
  const before = frames();
  state.apply(settings({ arenaSize: 1250 }));
  assert.deepEqual(frames(), before);
  state.time = 1000;
  assert.deepEqual(frames()[1].centre, { x: 625, y: 625 });
  assert.ok(frames()[0].centre.x > before[0].centre.x + 100);
});

test("the whole arena is in the middle of any window, with room for the HUD at two ends", () => {
  for (const arenaSize of [500, 1600, 4000]) {
    const state = stateAfter(settings({ arenaSize }));
    for (const canvas of WINDOWS) {
      const view = viewFor(canvas, frameWhole(state, canvas, 1));
      const near = placeOf(view, { x: 0, y: 0 }, 1);
      const far = placeOf(view, { x: arenaSize, y: arenaSize }, 1);
      assertNear(near.x + far.x, canvas.width, 1);
      assertNear(near.y + far.y, canvas.height, 1);
      assert.ok(Math.min(near.x, near.y) >= 0 && Math.max(near.x, near.y) > 180);
      assert.ok(far.x - near.x > 0.48 * Math.min(canvas.width, canvas.height));
    }
  }
});
