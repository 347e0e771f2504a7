import assert from "node:assert/strict";
import { test } from "node:test";
import { actorOf } from "../src/draw3d/on_foot/acting.js";
import { blowOf } from "../src/draw3d/on_foot/blows.js";
import { arrowPlace, stack } from "../src/draw3d/on_foot/labels.js";
import { shakeOf } from "../src/draw3d/on_foot/moments.js";
import * as postures from "../src/draw3d/on_foot/postures.js";
import { ARM_BONE, LEG_BONE, skeletonOf } from "../src/draw3d/on_foot/skeleton.js";
import { cellsOf } from "../src/draw3d/on_foot/tiles.js";
import { lengthOf, wayBetween } from "../src/draw3d/vectors.js";
import { rules, stateAfter, sync, timeOf } from "./messages.js";
import { assertNear } from "./near.js";

const FEET = { x: 100, y: 200, height: 0 };
const SHARES = Array.from({ length: 21 }, (_, i) => i / 20);
const STANDING = postures.onTheFloor(0, 0);
const FINE = 32;
const NOW = 100;

const swings = [postures.LIGHT, postures.HEAVY].flatMap((swing) =>
  ["windUp", "active", "recovery"].flatMap((phase) =>
    SHARES.map((share) => postures.swinging(swing, phase, share, STANDING)),
  ),
);
const onTheFloor = [
  ...swings,
  ...SHARES.flatMap((share) => [
    postures.onTheFloor(400 * share, 1),
    postures.onTheFloor(1500 * share, 0),
    postures.gettingUp(share),
    postures.cheering(700 * share),
  ]),
  postures.SKIDDING,
  postures.DASHING,
];
const aloft = SHARES.flatMap((share) => [
  postures.inTheAir(2 * share - 1),
  postures.flipping(share),
  postures.tumbling(share, 2),
  postures.hanging(share),
]);

/** A state on tick NOW, whose riders have some fields by their ids. The own one is "me". */
function stateWith(riders, effects = []) {
  const state = stateAfter(
    rules({ onFoot: true, powers: [{ name: "meter" }] }),
    ...Object.entries(riders).map(([id, fields]) => sync(0, id, fields)),
  );
  state.ownId = "me";
  state.time = timeOf(NOW);
  state.effects = effects.map((effect) => ({ ...effect, time: timeOf(effect.tick) }));
  return state;
}

test("no posture stretches a bone", () => {
  for (const posture of [...onTheFloor, ...aloft]) {
    const { arms, legs } = skeletonOf(posture, FEET, 1);
    for (const limb of [...arms, ...legs]) {
      const bone = arms.includes(limb) ? ARM_BONE : LEG_BONE;
      assertNear(lengthOf(wayBetween(limb.root, limb.joint)), bone);
      assertNear(lengthOf(wayBetween(limb.joint, limb.end)), bone);
    }
  }
});

test("no posture on the floor puts a joint under it", () => {
  for (const posture of onTheFloor) {
    const { arms, legs } = skeletonOf(posture, FEET, 1);
    for (const { joint, end } of [...arms, ...legs]) {
      assert.ok(Math.min(joint.height, end.height) >= 0, JSON.stringify(posture));
    }
  }
});

test("a stride grows with the pace", () => {
  const strideAt = (pace) => {
    const [left, right] = skeletonOf(postures.onTheFloor(100, pace), FEET, 0).legs;
    return left.end.x - right.end.x;
  };
  assert.ok(strideAt(1) > strideAt(0.5) + 5 && strideAt(0.5) > strideAt(0) + 5);
});

test("a heavy attack winds up over the head, and lands in the way that the figure faces", () => {
  const south = Math.PI / 2;
  const drawn = skeletonOf(postures.swinging(postures.HEAVY, "windUp", 0.6, STANDING), FEET, south);
  assert.ok(drawn.arms[1].end.height > drawn.head.height);
  assert.ok(drawn.arms[1].end.y < FEET.y);
  const struck = skeletonOf(postures.swinging(postures.HEAVY, "active", 1, STANDING), FEET, south);
  assert.ok(struck.arms[1].end.y > FEET.y + 30);
});

test("a somersault is upside down half way, and upright at its end", () => {
  const upAt = (share) => skeletonOf(postures.flipping(share), FEET, 0).pelvis.up.height;
  assertNear(upAt(0.5), -1);
  assertNear(upAt(1), 1);
});

test("a snap of the facing is eased the short way round, and soon looks as it does after a seek", () => {
  const state = stateWith({ me: { angle: 3 } });
  actorOf(state, state.own);
  state.own.pose.angle = -2;
  state.time += 16;
  const { angle } = actorOf(state, state.own);
  assert.ok(angle > 3 - 2 * Math.PI && angle < -2.5, `it faces ${angle}`);
  assertNear(actorOf(state, state.own).angle, angle);

  for (let frame = 0; frame < 12; frame++) {
    state.time += 16;
    actorOf(state, state.own);
  }
  const played = actorOf(state, state.own).skeleton.arms[1].end;
  const sought = actorOf(state, { ...state.own }).skeleton.arms[1].end;
  assert.ok(lengthOf(wayBetween(played, sought)) < 0.5);
});

test("a hit is shown where its victim was, though somebody else is nearer by now", () => {
  const flying = { meter: 24, height: 100 * FINE, velocityX: 10 * FINE, velocityUp: FINE };
  const state = stateWith(
    { me: { x: 290, y: 500, powers: { meter: 12 } }, victim: { x: 400, y: 500, powers: flying } },
    [{ kind: "hit", tick: NOW - 10, x: 300, y: 500, playerId: "me" }],
  );
  state.riders.get("victim").pose.height = 100;
  const blow = blowOf(state, state.effects[0]);
  assert.equal(blow.victimId, "victim");
  assertNear(blow.feet.height, 78, 1);
});

test("the camera shakes most for a blow on the own figure, and not for one between others", () => {
  const shakeFor = (x, playerId) => {
    const powers = { meter: 12 };
    const riders = { me: { x: 100, y: 0, powers }, other: { x: 500, y: 0, powers } };
    return lengthOf(
      shakeOf(stateWith(riders, [{ kind: "hit", tick: NOW - 1, x, y: 0, playerId }])),
    );
  };
  assert.ok(shakeFor(100, "other") > shakeFor(500, "me"));
  assert.ok(shakeFor(500, "me") > 0);
  assert.equal(shakeFor(500, "third"), 0);
});

test("islands are the tiles that do not touch the largest stretch of floor", () => {
  const islands = cellsOf(["1...", ".00.", ".00.", "...1"]).filter(({ isIsland }) => isIsland);
  assert.deepEqual(
    islands.map(({ column, row }) => [column, row]),
    [
      [0, 0],
      [3, 3],
    ],
  );
});

test("labels that would cover each other are stacked, and others stay", () => {
  const box = { width: 60, height: 30 };
  const near = { ...box, x: 100, y: 200 };
  const behind = { ...box, x: 110, y: 195 };
  const aside = { ...box, x: 300, y: 198 };
  stack([behind, aside, near]);
  assert.deepEqual([near.y, behind.y, aside.y], [200, 170, 198]);
});

test("an arrow to a rival stays on the screen and out from under the touch buttons", () => {
  const phones = [
    { width: 360, height: 640 },
    { width: 780, height: 360 },
  ];
  for (const { width, height } of phones) {
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.05) {
      const far = { x: width / 2 + 2000 * Math.cos(angle), y: height / 2 + 2000 * Math.sin(angle) };
      const { x, y } = arrowPlace({ width, height }, far);
      assert.ok(x > 0 && x < width && y > 0 && y < height, `${x}, ${y} is off the screen`);
      assert.ok(x < width - 165 || y < height - 165, `${x}, ${y} is under the buttons`);
    }
  }
});
