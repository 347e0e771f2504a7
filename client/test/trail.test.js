import assert from "node:assert/strict";
import { test } from "node:test";
import { openWalls, tailWalls } from "../src/model/live_walls.js";
import { Timeline } from "../src/time/timeline.js";
import { death, rules, stateAfter, sync, timeOf, update } from "./messages.js";

const SNAKE = rules({ tails: true }, { arenaSize: 64_000 });

/** Walls along y = 0, from pairs of x. */
const row = (...pairs) => pairs.flatMap(([from, to]) => [from, 0, to, 0]);
const indexed = ({ walls }) => [...new Set([...walls.cells.values()].flatMap((c) => c.walls))];

/** The stretches of x that are drawn as wall, with touching ones joined. */
function drawn(state) {
  const walls = [...indexed(state), ...tailWalls(state.own), ...openWalls(state.own)];
  const stretches = [];
  for (const { from, to } of walls.sort((a, b) => a.from.x - b.from.x)) {
    if (stretches.at(-1)?.[1] === from.x) stretches.at(-1)[1] = to.x;
    else stretches.push([from.x, to.x]);
  }
  return stretches.map((ends) => ends.join("-")).join(" ");
}

/** What is drawn halfway to an update on tick 2. */
function halfwayTo(fields, state) {
  const timeline = new Timeline(state);
  timeline.push(update(2, { me: fields }));
  timeline.advance(timeOf(1));
  return drawn(state);
}

test("numbers start at firstWall and skip the missing, the last ones too", () => {
  const numbered = { walls: row([0, 10], [20, 30]), firstWall: 4, missing: [5, 7] };
  const state = stateAfter(sync(0, "me", { ...numbered, x: 40, openX: 40 }));
  state.apply(update(2, { me: { x: 70, newSegments: row([40, 50], [50, 70]), removed: [6, 8] } }));
  assert.equal(drawn(state), "0-10 50-70");
});

test("a hole replaces a wall by its pieces, whose pattern stays put", () => {
  const state = stateAfter(sync(0, "me", { walls: row([0, 100]), x: 200, openX: 100 }));
  const newSegments = row([100, 200], [0, 30], [70, 100]);
  state.apply(update(2, { me: { x: 210, newSegments, removed: [0], openX: 200, openY: 0 } }));
  assert.equal(drawn(state), "0-30 70-210");
  assert.deepEqual(
    indexed(state)
      .map(({ start }) => start)
      .sort((a, b) => a - b),
    [0, 70, 100],
  );
});

test("a rider does not ride along the pieces of a hole", () => {
  const state = stateAfter(sync(0, "me", { walls: row([0, 100]), x: 200, openX: 100 }));
  const newSegments = row([100, 200], [0, 30], [70, 100]);
  assert.equal(
    halfwayTo({ x: 210, newSegments, removed: [0], openX: 200, openY: 0 }, state),
    "0-205",
  );
});

test("a jump leaves a gap, which is never drawn as wall on the way", () => {
  const state = stateAfter(sync(0, "me", { x: 50, openX: 0 }));
  const takeOff = { x: 60, newSegments: row([0, 52]), openX: 60, openY: 0 };
  assert.equal(halfwayTo(takeOff, state), "0-52");
  assert.equal(state.own.pose.x, 55);
  state.apply(update(2, { me: takeOff }));
  state.apply(update(4, { me: { x: 90, openX: 85, openY: 0 } }));
  assert.equal(drawn(state), "0-52 85-90");
});

test("a tail glides between updates, over a joint and along the open wall", () => {
  const bent = stateAfter(SNAKE, sync(0, "me", { walls: row([0, 2], [2, 90]), x: 200, openX: 90 }));
  assert.equal(halfwayTo({ x: 210, tail: { wall: 1, x: 10, y: 0 } }, bent), "5-205");
  const straight = stateAfter(SNAKE, sync(0, "me", { x: 200, openX: 0 }));
  const tail = { wall: 0, x: 10, y: 0 };
  assert.equal(halfwayTo({ x: 210, openX: 10, openY: 0, tail }, straight), "5-205");
});

test("a long snake is drawn whole, with few walls stroked in a frame and few repaints", () => {
  const state = stateAfter(SNAKE, sync(0, "me"));
  let repaints = 0;
  for (let n = 0; n < 1000; n++) {
    const [x, wall] = [10 * n + 10, n - 300];
    const tail = wall > 0 ? { wall, x: 10 * wall + 4, y: 0 } : undefined;
    const before = [...state.walls.cells.values()].map((cell) => [cell, cell.walls]);
    state.apply(update(2 * n, { me: { x, newSegments: row([x - 10, x]), tail } }));
    if (before.some(([cell, walls]) => cell.walls !== walls)) repaints++;
    assert.equal(drawn(state), `${tail?.x ?? 0}-${x}`);
    assert.ok(tailWalls(state.own).length < 50);
  }
  assert.ok(repaints < 40, `${repaints} repaints`);
});

test("a snake keeps its length up to its death", () => {
  const state = stateAfter(SNAKE, sync(0, "me", { x: 200, openX: 0 }));
  const dead = { x: 210, state: "dead", tail: { wall: 1, x: 210, y: 0 } };
  assert.equal(halfwayTo(dead, state), "0-205");
});

test("a dead rider's trail goes as its tail says", () => {
  const snake = sync(0, "me", { walls: row([0, 400], [400, 800]), x: 900, openX: 800 });
  const dead = { x: 905, state: "dead" };
  const state = stateAfter(SNAKE, snake, death(1, "me", "", dead));
  const after = (tick, tail) => {
    state.apply(update(tick, { me: { ...dead, tail } }));
    return [drawn(state), state.own.trail.isGone(state.own)];
  };
  assert.deepEqual(after(2, { wall: 1, x: 500, y: 0 }), ["500-905", false]);
  assert.deepEqual(after(4, { wall: 2, x: 905, y: 0 }), ["", true]);
});

test("a rider in a gap has no open wall, on the way or at the update", () => {
  const state = stateAfter(sync(0, "me", { x: 50, openX: 0 }));
  const inGap = { x: 60, gap: true, newSegments: row([0, 52]) };
  assert.equal(halfwayTo(inGap, state), "0-52");
  state.apply(update(2, { me: inGap }));
  state.apply(update(4, { me: { x: 70, gap: true } }));
  assert.equal(drawn(state), "0-52");
  state.apply(death(5, "me", "", { x: 75 }));
  assert.equal(drawn(state), "0-52");
});

test("a teleported rider is never drawn between its two places, and leaves no wall there", () => {
  const across = { x: 18, newSegments: row([900, 988]), openX: 10, openY: 0 };
  const state = stateAfter(sync(0, "me", { x: 986, openX: 900 }));
  assert.equal(halfwayTo(across, state), "10-13 900-988");
  assert.equal(state.own.pose.x, 13);

  const crashed = stateAfter(sync(0, "me", { x: 986, openX: 900 }), death(1, "me", "", { x: 13 }));
  assert.deepEqual([drawn(crashed), crashed.own.pose.x], ["900-986", 13]);
});

test("a rider who turns just after a teleport follows that wall", () => {
  const turned = { x: 16, y: 2, newSegments: row([900, 988], [10, 16]) };
  const state = stateAfter(sync(0, "me", { x: 986, openX: 900 }));
  assert.equal(halfwayTo(turned, state), "10-13 900-988");
});

test("every wall can go in one update, the open one too", () => {
  const state = stateAfter(sync(0, "me", { walls: row([0, 400], [400, 800]), x: 900, openX: 800 }));
  state.apply(update(2, { me: { x: 910, newSegments: row([800, 905]), removed: [0, 1, 2] } }));
  assert.deepEqual([drawn(state), state.walls.cells.size], ["905-910", 0]);
});
