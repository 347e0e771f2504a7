import assert from "node:assert/strict";
import { test } from "node:test";
import { StallWatch } from "../src/net/stall_watch.js";

/** Each number is the beats before an update. */
function after(gaps) {
  const watch = new StallWatch();
  for (const gap of gaps) {
    for (let i = 0; i < gap; i++) watch.beat();
    watch.updated();
  }
  return watch.lossy;
}

test("two stalls within half a minute are a lossy network", () => {
  assert.ok(after([0, 4, 1, 1, 5]));
  assert.ok(!after([99, 4, 3, 3, 3]), "the wait for the first update is no stall");
  assert.ok(!after([0, 4, ...Array(700).fill(1), 4]));
});
