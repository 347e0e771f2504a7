import assert from "node:assert/strict";
import { test } from "node:test";
import { openWalls } from "../src/model/live_walls.js";
import { Timeline } from "../src/time/timeline.js";
import { death, rules, spawn, stateAfter, sync, timeOf, update } from "./messages.js";

const HAUNTED = rules({ rules: [{ name: "haunt", move: { button: "fire", ghost: true } }] });
const ghostAt = (x, more) => ({ state: "dead", gap: true, x, ...more });

function afterCrash(settings) {
  const crash = death(2, "me", undefined, { x: 10 });
  return stateAfter(settings, spawn(0, "me"), crash, update(62, { me: ghostAt(20) }));
}

test("a ghost leaves its crash behind, and keeps it through a snapshot", () => {
  const state = afterCrash(HAUNTED);
  state.apply(sync(64, "me", ghostAt(30)));
  const { ghost, alive, crash, pose } = state.own;
  assert.deepEqual([ghost, alive, crash.x, pose.x], [true, false, 7, 30]);
  state.apply(spawn(100, "me"));
  assert.deepEqual([state.own.ghost, state.own.crash], [false, null]);
});

test("a rider who dies in a gap is no ghost in a game that has none", () => {
  assert.equal(afterCrash(rules({})).own.ghost, false);
});

test("a ghost glides between updates and lays no wall, even as it drops one", () => {
  const state = afterCrash(HAUNTED);
  const timeline = new Timeline(state);
  timeline.push(update(64, { me: ghostAt(30, { newSegments: [20, 0, 20, 60] }) }));
  timeline.advance(timeOf(63));
  assert.deepEqual([Math.round(state.own.pose.x), state.own.pose.y], [25, 0]);
  assert.deepEqual(openWalls(state.own), []);
  timeline.advance(timeOf(64));
  assert.deepEqual([state.walls.count, openWalls(state.own)], [1, []]);
});
