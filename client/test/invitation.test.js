import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivalUrl, plainCode, roomOf } from "../src/net/address.js";
import { socketUrl } from "../src/net/line.js";
import { qrPath } from "../src/ui/room/qr.js";
import { dice, text } from "./garbage.js";

test("a code is the same however it is typed or linked", () => {
  assert.equal(plainCode(" k7-qx m "), "K7QXM");
  assert.equal(roomOf("http://a.test/tron/?x=1&room=k7qxm"), "K7QXM");
  assert.equal(roomOf("http://a.test/?room="), undefined);
});

test("whatever is typed for a code stays the code in every address", () => {
  const roll = dice(2);
  for (let i = 0; i < 2000; i++) {
    const typed = text(roll);
    const room = plainCode(typed) || undefined;
    const page = "http://a.test/tron/";
    assert.equal(roomOf(arrivalUrl(page, { room: typed, name: text(roll) })), room);
    const socket = new URL(socketUrl(page, { room }));
    assert.deepEqual(
      [socket.host, socket.pathname, roomOf(socket.href)],
      ["a.test", "/tron/socket", room],
    );
  }
});

test("a QR code is its dark runs, four modules in", () => {
  assert.equal(qrPath(["110", "001"]), "M4 4h2v1h-2zM6 5h1v1h-1z");
});
