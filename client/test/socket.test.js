import assert from "node:assert/strict";
import { test } from "node:test";
import { socketUrl } from "../src/net/line.js";

test("the socket is beside the page, as secure as the page, and in its room", () => {
  assert.equal(socketUrl("http://lan.test:8080/", {}), "ws://lan.test:8080/socket");
  assert.equal(socketUrl("https://a.test/tron/index.html?x=1#y", {}), "wss://a.test/tron/socket");
  assert.equal(socketUrl("http://a.test/", { room: "K7QXM" }), "ws://a.test/socket?room=K7QXM");
  assert.equal(socketUrl("http://a.test/", { quick: true }), "ws://a.test/socket?quick=1");
  assert.equal(socketUrl("http://a.test/", { mode: "snake" }), "ws://a.test/socket?mode=snake");
  assert.equal(
    socketUrl("http://a.test/", { quick: true, mode: "zones" }),
    "ws://a.test/socket?quick=1&mode=zones",
  );
});
