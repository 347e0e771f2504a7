import assert from "node:assert/strict";
import { test } from "node:test";
import { LIVES_KEPT, overCap, wouldBeDropped } from "../src/replay/cap.js";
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

test("a name keeps a life, and only losing the last thing that keeps it would drop it", () => {
  const lives = Array.from({ length: LIVES_KEPT }, (_, i) => entry(100 + i, "life"));
  const entries = [
    ...lives,
    { ...entry(1, "life"), id: "named", title: "Close call" },
    { ...entry(2, "life", true), id: "pinned" },
    { ...entry(3, "life", true), id: "both", title: "Best ever" },
    { ...entry(999, "life", true), id: "recent" },
  ];
  assert.deepEqual(overCap(entries), []);
  const dropped = (change) =>
    ["named", "pinned", "both", "recent"].filter((id) => wouldBeDropped(entries, id, change));
  assert.deepEqual(dropped({ pinned: false }), ["pinned"]);
  assert.deepEqual(dropped({ title: "" }), ["named"]);
});

const KILLS = [
  [630, "early"],
  [900, "head", "on"],
  [900, "on", "head"],
  [900, "elsewhere"],
  [910, "soon"],
  [1100, "last"],
];

function clockOf() {
  const kills = KILLS.map(([tick, playerId, killerId]) => ({
    kind: "kill",
    tick,
    playerId,
    killerId,
  }));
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

/** Jumps some times, and says for each where it landed and whose crash that is for. */
function jumps(clock, step, count) {
  return Array.from({ length: count }, () => `${clock.jumpToKill(step)?.playerId} ${clock.tick}`);
}

test("jumps land before each crash once, and go on back while playing", () => {
  const clock = clockOf();
  const all = ["early 600", "head 810", "elsewhere 810", "soon 820", "last 1010"];
  assert.deepEqual(jumps(clock, 1, 6), [...all, "undefined 1010"]);
  clock.advance(200);
  assert.deepEqual(jumps(clock, -1, 5), [...all.slice(0, 4).reverse(), "early 600"]);
});

test("watching one kill does not skip another that happened meanwhile", () => {
  const clock = clockOf();
  jumps(clock, 1, 3);
  clock.seek(960);
  assert.deepEqual(jumps(clock, -1, 1), ["elsewhere 810"]);
  clock.seek(960);
  assert.deepEqual(jumps(clock, 1, 1), ["soon 820"]);
  clock.seek(1190);
  assert.deepEqual(
    [...jumps(clock, 1, 1), ...jumps(clock, -1, 1)],
    ["undefined 1190", "last 1010"],
  );
});

test("a file name keeps only a title's words", () => {
  const at = new Date(2024, 0, 2, 3, 4).getTime();
  assert.equal(fileName("../Zoë \u202e<b>.exe", at, "tron"), "Zoë-b-exe-20240102-0304.tron");
  assert.equal(fileName("…", 9e18, "mp4"), "replay.mp4");
  assert.ok(Buffer.byteLength(fileName("𠀀".repeat(500), at, "tron")) < 255);
});
