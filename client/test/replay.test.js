import assert from "node:assert/strict";
import { test } from "node:test";
import { LIVES_KEPT, overCap } from "../src/replay/cap.js";
import { PlayClock } from "../src/replay/play_clock.js";
import { fileName } from "../src/replay/wording.js";

const entry = (savedAt, kind, pinned = false) => ({ savedAt, summary: { kind }, pinned });

test("the cap takes the oldest unpinned lives, and counts nothing else", () => {
  const lives = Array.from({ length: LIVES_KEPT + 2 }, (_, i) => entry(100 + i, "life"));
  const spared = [
    entry(1, "match"),
    entry(2, "life", true),
    entry(3, "later kind"),
    entry(999, "match"),
  ];
  assert.deepEqual(overCap([...spared, ...lives]), [lives[1], lives[0]]);
  assert.deepEqual(overCap([...spared, ...lives.slice(2)]), []);
});

function clockOf() {
  const kills = [630, 900, 900, 1100].map((tick) => ({ kind: "kill", tick }));
  const clock = new PlayClock({
    firstTick: 600,
    lastTick: 1200,
    markers: [...kills, { kind: "pickup", tick: 1150 }],
  });
  clock.advance(0);
  return clock;
}

test("the clock runs at its speed, within 0.25× to 4×", () => {
  const clock = clockOf();
  clock.advance(100);
  assert.equal(clock.tick, 606);
  for (let i = 0; i < 9; i++) clock.changeSpeed(1);
  clock.advance(200);
  assert.equal(clock.tick, 630);
  for (let i = 0; i < 9; i++) clock.changeSpeed(-1);
  clock.advance(400);
  assert.equal(clock.tick, 633);
});

test("neither a pause nor a hidden tab skips play", () => {
  const clock = clockOf();
  clock.toggle();
  clock.advance(5000);
  assert.equal(clock.tick, 600);
  clock.toggle();
  clock.advance(60_000);
  assert.equal(clock.tick, 615);
});

test("the clock stops at the end, and play starts again from there", () => {
  const clock = clockOf();
  clock.seek(1199);
  clock.advance(100);
  assert.deepEqual([clock.tick, clock.playing], [1200, false]);
  clock.toggle();
  assert.deepEqual([clock.tick, clock.playing], [600, true]);
});

test("a step pauses on a whole tick", () => {
  const clock = clockOf();
  for (const [from, step, to] of [
    [700.5, 1, 701],
    [700.5, -1, 700],
    [700, -1, 699],
    [600, -1, 600],
  ]) {
    clock.seek(from);
    clock.step(step);
    assert.deepEqual([clock.tick, clock.playing], [to, false]);
  }
});

test("jumps land before each kill once, and go on back while playing", () => {
  const clock = clockOf();
  const jump = (step) => {
    clock.jumpToKill(step);
    return clock.tick;
  };
  assert.deepEqual([jump(1), jump(1), jump(1)], [810, 1010, 1010]);
  clock.advance(200);
  assert.deepEqual([jump(-1), jump(-1), jump(-1)], [810, 600, 600]);
});

test("a file name keeps only a title's words", () => {
  const at = new Date(2024, 0, 2, 3, 4).getTime();
  assert.equal(fileName("../Zoë \u202e<b>.exe", at, "tron"), "Zoë-b-exe-20240102-0304.tron");
  assert.equal(fileName("…", 9e18, "mp4"), "replay.mp4");
  assert.ok(Buffer.byteLength(fileName("𠀀".repeat(500), at, "tron")) < 255);
});
