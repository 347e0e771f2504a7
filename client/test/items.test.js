import assert from "node:assert/strict";
import { test } from "node:test";
import { shownItemsIn } from "../src/model/shown_items.js";
import { settings, stateAfter, timeOf, update } from "./messages.js";

const fruit = (id, x, y) => ({ id, kind: "fruit", x, y });
const gun = (id) => ({ id, kind: "gun", x: 1, y: 1, tick: 0, untilTick: 600 });
const NEAR = { left: 0, top: 0, right: 600, bottom: 600 };
const idsOf = ({ items }) =>
  [...items.plainIn("fruit", NEAR), ...items.detailed.values()].map(({ id }) => id);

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

/** What NEAR shows on a tick, of items that are all of one kind. */
function shownAt(tick, kind, ...items) {
  const numbered = items.map((item, id) => ({ id, kind: "thing", ...item }));
  const state = stateAfter({ type: "gameItems", items: numbered });
  state.time = timeOf(tick);
  return shownItemsIn(state, [{ name: "thing", label: "Thing", shape: "disc", ...kind }], NEAR);
}

test("an item glides and grows with its time, and then stays", () => {
  const item = {
    fromX: 100,
    fromY: 200,
    x: 300,
    y: 200,
    fromSize: 100,
    size: 20,
    tick: 60,
    untilTick: 180,
  };
  const seen = [0, 120, 600].map((tick) => shownAt(tick, {}, item)[0]);
  assert.deepEqual(
    seen.map(({ at, radius }) => [at.x, radius]),
    [
      [100, 100],
      [200, 60],
      [300, 20],
    ],
  );
  assert.ok(seen.every(({ isArea, isAloft }) => isArea && !isAloft));
});

test("a segment lies between its two points, and does not fly", () => {
  const [shown] = shownAt(
    30,
    { shape: "segment" },
    { fromX: -900, x: 2000, y: 0, tick: 0, untilTick: 60 },
  );
  assert.deepEqual([shown.from.x, shown.to.x, shown.isAloft], [-900, 2000, false]);
});

test("an item is as large as its kind, or else as a rider", () => {
  const radii = [{ size: 24 }, {}].map((kind) => shownAt(0, kind, { x: 1, y: 1 })[0].radius);
  assert.deepEqual(radii, [24, 10]);
});

test("an item outside a box is drawn if its size or its reach comes into it", () => {
  const counts = [{}, { size: 300 }, { reach: 300 }].map(
    (kind) => shownAt(0, kind, { x: 850, y: 1 }).length,
  );
  assert.deepEqual(counts, [0, 1, 1]);
});

test("an item of a kind that the catalog lacks is not drawn", () => {
  assert.deepEqual(
    shownAt(0, {}, { kind: "other", x: 1, y: 1 }, { kind: "other", x: 1, y: 1, size: 5 }),
    [],
  );
});

test("effects are forgotten once they have been shown", () => {
  const state = stateAfter({ ...update(2, {}), effects: [{ kind: "eat", tick: 1, x: 0, y: 0 }] });
  assert.equal(state.effects.length, 1);
  state.apply(update(200, {}));
  assert.equal(state.effects.length, 0);
});
