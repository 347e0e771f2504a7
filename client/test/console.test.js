import assert from "node:assert/strict";
import { test } from "node:test";
import { heldOrder } from "../console/held_order.js";
import { placedScores } from "../console/lists/scores.js";
import { search } from "../console/search.js";
import { tokenIn } from "../console/token.js";
import { timeSpan } from "../console/wording.js";

const held = (shown, wanted, limit) => heldOrder([...shown], [...wanted], limit).join("");

test("held rows keep their places, and new ones follow up to the limit", () => {
  assert.equal(held("", "abcd", 3), "abc");
  assert.equal(held("bcd", "dab", 3), "bcda");
  assert.equal(held("bcd", "abcd", 3), "bcd");
});

test("rows that have gone make a held list at most twice its limit", () => {
  assert.equal(held("abcde", "xyz", 3), "abcdex");
  assert.equal(held("abcdex", "yz", 3), "abcdex");
});

test("a search needs every word, in any case, accent or width", () => {
  const names = ["Zoë K7QXM", "ＺＯＥ", "Zed K7QXM", "a.*"];
  const found = (query) => search(names, query, String);
  assert.deepEqual(found(" zoe\u00a0"), ["Zoë K7QXM", "ＺＯＥ"]);
  assert.deepEqual(found("k7qxm ZOË"), ["Zoë K7QXM"]);
  assert.deepEqual(found(".*"), ["a.*"]);
  assert.deepEqual(found("  "), names);
});

test("the token is found in an address or a line of the log", () => {
  assert.equal(tokenIn("http://127.0.0.1:6060/#token=a%2Fb"), "a/b");
  assert.equal(tokenIn("http://localhost:6060/#token=a+b=="), "a+b==");
  assert.equal(tokenIn('msg="console" url="http://127.0.0.1:6060/#token=abc" x=1\r\n'), "abc");
  assert.equal(tokenIn("abc"), null);
});

test("a time has its two largest units", () => {
  const spans = [-5, 59, 60, 3599, 86_399, 86_400, 90_061].map((s) => timeSpan(s * 1000));
  assert.deepEqual(spans, ["1 s", "59 s", "1 min", "59 min 59 s", "23 h 59 min", "1 d", "1 d 1 h"]);
});

test("a life is listed once, with all of its places", () => {
  const record = { id: "record", score: 90 };
  const fresh = { id: "fresh", score: 40 };
  const tables = { label: "Snake", today: [fresh], week: [fresh], allTime: [record, fresh] };
  assert.deepEqual(
    placedScores(tables).map(({ id, places }) => [id, ...places]),
    [
      ["record", "1st of all time"],
      ["fresh", "1st today", "1st this week", "2nd of all time"],
    ],
  );
});
