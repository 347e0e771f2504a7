import assert from "node:assert/strict";
import { test } from "node:test";
import { layOutTags, spreadApart, TAG_HEIGHT } from "../src/draw/tag_layout.js";

const SCREEN = { width: 1200, height: 680 };
const wishAt = (x, y, width = 110) => ({ x, above: y - 12, below: y + 12, width });

const ring = Array.from({ length: 32 }, (_, i) => {
  const angle = (2 * Math.PI * i) / 32;
  return wishAt(600 + 250 * Math.cos(angle), 340 + 250 * Math.sin(angle));
});

for (const [name, wishes] of [
  ["32 riders on a ring", ring],
  ["32 riders in one place", Array.from({ length: 32 }, () => wishAt(600, 340))],
  ["riders in a corner", Array.from({ length: 6 }, (_, i) => wishAt(5 + i, 5))],
]) {
  test(`the names of ${name} are all on the screen, and none covers another`, () => {
    const places = layOutTags(wishes, SCREEN);
    for (const [i, { x, y }] of places.entries()) {
      assert.ok(x >= 55 && x <= SCREEN.width - 55 && y >= TAG_HEIGHT / 2, `${x}, ${y}`);
      const covered = places
        .slice(0, i)
        .find((other) => Math.abs(other.x - x) < 110 && Math.abs(other.y - y) < TAG_HEIGHT - 1);
      assert.equal(covered, undefined);
    }
  });
}

test("a name with room is right above its vehicle, and leaves the screen with it", () => {
  const places = layOutTags([wishAt(600, 340), wishAt(-100, 340)], SCREEN);
  const y = 328 - TAG_HEIGHT / 2;
  assert.deepEqual(
    places.flatMap((place) => [place.x, place.y]),
    [600, y, -100, y],
  );
});

test("a name does not hide another vehicle", () => {
  const [lower] = layOutTags([wishAt(600, 340), wishAt(620, 315)], SCREEN);
  assert.ok(lower.y > 340);
});

test("meters that would cover each other move apart, and the others stay", () => {
  const box = (x, y) => ({ x, y, width: 40, height: 20 });
  assert.deepEqual(spreadApart([box(110, 50), box(100, 52), box(100, 90)]), [125, 85, 100]);
});
