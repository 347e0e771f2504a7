import assert from "node:assert/strict";
import { test } from "node:test";
import { settings, stateAfter, update } from "./messages.js";

const fruit = (id, x, y) => ({ id, kind: "fruit", x, y });
const gun = (id) => ({ id, kind: "gun", x: 1, y: 1, tick: 0, untilTick: 600 });
const NEAR = { left: 0, top: 0, right: 600, bottom: 600 };
const idsOf = ({ items }) => [...items.fruitIn(NEAR), ...items.timed.values()].map(({ id }) => id);

test("only the fruit in a box is found", () => {
  const items = [fruit(1, 10, 10), fruit(2, 599, 599), fruit(3, 601, 10), fruit(4, 63_000, 63_000)];
  assert.deepEqual(idsOf(stateAfter({ type: "gameItems", items })), [1, 2]);
});

test("an update adds items before it removes any, and an item can come back into view", () => {
  const items = [fruit(1, 10, 10), fruit(2, 20, 20), gun(3), gun(4)];
  const state = stateAfter({ ...update(2, {}), items, itemsGone: [1, 3, 99] });
  assert.deepEqual(idsOf(state), [2, 4]);
  state.apply({ ...update(4, {}), items: [items[0]], itemsGone: [2] });
  assert.deepEqual(idsOf(state), [1, 4]);
});

test("a snapshot starts without items", () => {
  const items = [fruit(1, 10, 10), gun(2)];
  assert.deepEqual(idsOf(stateAfter({ type: "gameItems", items }, settings())), []);
});

test("effects are forgotten once they have been shown", () => {
  const state = stateAfter({ ...update(2, {}), effects: [{ kind: "eat", tick: 1, x: 0, y: 0 }] });
  assert.equal(state.effects.length, 1);
  state.apply(update(200, {}));
  assert.equal(state.effects.length, 0);
});
