import assert from "node:assert/strict";
import { test } from "node:test";
import { checksumRows } from "../dev/checksums.js";
import { Delay } from "../dev/delay.js";

test("each way takes half of the delay, and jitter lets nothing overtake", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const draws = [1, 0];
  const delay = new Delay({ delay: 200, jitter: 100 }, () => draws.shift());
  const arrived = [];
  for (const name of ["slow", "fast"]) delay.pass(() => arrived.push(name));
  t.mock.timers.tick(149);
  assert.deepEqual(arrived, []);
  t.mock.timers.tick(1);
  assert.deepEqual(arrived, ["slow", "fast"]);
});

test("checksums line up by tick, and one that differs is marked", () => {
  const check = (tick, client) => ({ tick, server: 10, client });
  const rows = checksumRows([
    { name: "late", checks: [check(120, 11)] },
    { name: "early", checks: [check(60, 10), check(120, 10)] },
  ]);
  const texts = rows.map(({ cells }) => cells.map((c) => `${c.text}${c.verdict}`).join(" "));
  assert.deepEqual(texts, [
    "60 120",
    "0000000a 0000000a",
    "– 0000000bmismatch",
    "0000000amatch 0000000amatch",
  ]);
});
