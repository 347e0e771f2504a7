import assert from "node:assert/strict";
import { test } from "node:test";
import { poseBetween } from "../src/time/interpolate.js";
import { assertNear } from "./near.js";

const FROM = { x: 100, y: 0, angle: 0 };

test("an angle takes the short way round", () => {
  const pose = poseBetween({ ...FROM, angle: 3 }, { ...FROM, angle: -3, newSegments: [] }, 0.5);
  assertNear(pose.angle, Math.PI);
});

test("a rider follows its walls around a corner", () => {
  const to = { x: 105, y: 5, angle: Math.PI / 2, newSegments: [0, 0, 105, 0] };
  const at = (fraction) => {
    const { x, y, laid } = poseBetween(FROM, to, fraction);
    return [x, y, laid.slice(1).flatMap(({ from }) => [from.x, from.y])];
  };
  assert.deepEqual(at(0.25), [102.5, 0, []]);
  assert.deepEqual(at(0.75), [105, 2.5, [105, 0]]);
});

test("a rider is never drawn outside the two updates", () => {
  const to = { x: 110, y: 0, angle: 0, newSegments: [] };
  const xs = [-1, Number.NaN, 2, Infinity].map((fraction) => poseBetween(FROM, to, fraction).x);
  assert.deepEqual(xs, [100, 100, 110, 110]);
});
