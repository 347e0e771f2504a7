import assert from "node:assert/strict";
import { test } from "node:test";
import { checksumRows } from "../dev/checksums.js";
import { Delay } from "../dev/delay.js";
import { HashHistory } from "../dev/hashes.js";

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

test("hashes line up by tick, and a fuller answer is not replaced by an earlier one", () => {
  const answer = (tick, a, b) => ({
    tick,
    agreed: a,
    players: [
      { id: "a", hash: a },
      { id: "b", hash: b },
    ],
  });
  const history = new HashHistory();
  history.add(answer(120, "2222222200000000", "22222222ffffffff"));
  history.add(answer(120, "2222222200000000", ""));
  history.add(answer(60, "1111111100000000", ""));
  history.add({ tick: 0, agreed: "" });
  const rows = history.rows(["a", "b"].map((id) => ({ id, name: id })));
  const texts = rows.map(({ cells }) => cells.map((c) => `${c.text}${c.verdict}`).join(" "));
  assert.deepEqual(texts, [
    "60 120",
    "11111111 22222222",
    "11111111match 22222222match",
    "– 22222222mismatch",
  ]);
});
