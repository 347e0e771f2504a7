import assert from "node:assert/strict";
import { test } from "node:test";
import { HISTORY_MS, MetricsHistory } from "../console/history.js";

/** Each reading is [page time, run of the server, server time, counter]. */
function ratesOf(...readings) {
  const history = new MetricsHistory();
  for (const [time, started, elapsedMs, bytes] of readings) {
    history.add({ started, elapsedMs, series: bytes === undefined ? {} : { bytes } }, time);
  }
  return history.intervals.map(({ from, to, rates }) => [from, to, rates.bytes]);
}

test("a rate goes by the server's clock, however late the answer came", () => {
  assert.deepEqual(ratesOf([0, "a", 0, 100], [3000, "a", 2000, 700]), [[0, 3000, 300]]);
});

test("a series that is new has grown from zero", () => {
  assert.deepEqual(ratesOf([0, "a", 0], [1000, "a", 1000, 40]), [[0, 1000, 40]]);
});

test("a reading right after another is skipped, and its growth is not lost", () => {
  const rates = ratesOf([0, "a", 0, 0], [10, "a", 10, 50], [1000, "a", 1000, 60]);
  assert.deepEqual(rates, [[0, 1000, 60]]);
});

test("a restart leaves a gap, even if the new run has already counted more", () => {
  for (const count of [5, 5000]) {
    const rates = ratesOf([0, "a", 0, 900], [4000, "b", 2000, count], [5000, "b", 3000, count + 7]);
    assert.deepEqual(rates, [[4000, 5000, 7]]);
  }
});

test("a long silence leaves a gap, and old intervals are dropped", () => {
  const later = HISTORY_MS + 1000;
  const early = [
    [0, "a", 0, 0],
    [1000, "a", 1000, 1],
  ];
  assert.deepEqual(ratesOf(...early, [60_000, "a", 60_000, 9]), [[0, 1000, 1]]);
  assert.deepEqual(ratesOf(...early, [later, "a", later, 9]), []);
});
