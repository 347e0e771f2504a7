import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { plainCode, roomOf } from "../src/net/address.js";

test("a code is read as the server reads it", () => {
  const cases = new URL("../../internal/net/invite/testdata/codes.json", import.meta.url);
  for (const [typed, code] of Object.entries(JSON.parse(readFileSync(cases, "utf8")))) {
    assert.equal(plainCode(typed), code, typed);
  }
});

test("a link that was cut from a sentence names its room", () => {
  for (const end of [".", ").", "%22", "?fbclid=1", "/"]) {
    assert.equal(roomOf(`https://game.example/?room=7FD7X${end}`), "7FD7X", end);
  }
});
