import assert from "node:assert/strict";
import { test } from "node:test";
import { plainCode, roomOf } from "../src/address.js";
import { qrPath } from "../src/ui/room/qr.js";

test("a code is the same however it is typed or linked", () => {
  assert.equal(plainCode(" k7-qx m "), "K7QXM");
  assert.equal(roomOf("http://a.test/tron/?x=1&room=k7qxm"), "K7QXM");
  assert.equal(roomOf("http://a.test/?room="), undefined);
});

test("a QR code is its dark runs, four modules in", () => {
  assert.equal(qrPath(["110", "001"]), "M4 4h2v1h-2zM6 5h1v1h-1z");
});
