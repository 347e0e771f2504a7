import assert from "node:assert/strict";
import { test } from "node:test";
import { pausePlayTime, playTime, resetPlayTime } from "../src/time/play_time.js";

test("play time stands still in a pause, and goes on from the same instant", (t) => {
  let now = 1000;
  t.mock.method(performance, "now", () => now);
  pausePlayTime(true);
  now = 4000;
  pausePlayTime(true);
  assert.equal(playTime(), 1000);

  pausePlayTime(false);
  now = 4050;
  pausePlayTime(false);
  assert.deepEqual([playTime(), playTime(4020)], [1050, 1020]);

  resetPlayTime();
  assert.equal(playTime(), 4050);
});
