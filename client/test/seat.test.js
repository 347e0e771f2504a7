import assert from "node:assert/strict";
import { test } from "node:test";
import { retryDelay } from "../src/backoff.js";
import { Seat } from "../src/seat.js";
import { login } from "./messages.js";

/** A seat that has joined with token "secret", on a hand-turned clock, and its sockets. */
function seated(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  const connect = (listener) => {
    const socket = { ...listener, sent: [], send: (m) => socket.sent.push(m), close() {} };
    sockets.push(socket);
    return socket;
  };
  const seat = new Seat(connect, () => {});
  seat.join({ name: "Ada", spectate: false });
  sockets[0].received(login("me", "secret"));
  return { seat, sockets };
}

test("the wait doubles up to a limit, with jitter", () => {
  const delays = [0, 1, 2, 5, 5000].map((failures) => retryDelay(failures, 1));
  assert.deepEqual(delays, [400, 800, 1600, 8000, 8000]);
  assert.equal(retryDelay(0, 0), 200);
});

test("a lost connection logs in again with the token", (t) => {
  const { seat, sockets } = seated(t);
  sockets[0].lost();
  assert.equal(seat.status, "lost");
  t.mock.timers.tick(retryDelay(0, 1));
  sockets[1].opened();
  assert.deepEqual(sockets[1].sent, [
    { type: "login", name: "Ada", spectate: false, token: "secret" },
  ]);
});

test("a full server is asked less and less often", (t) => {
  const { seat, sockets } = seated(t);
  for (let failures = 0; failures < 5; failures++) {
    sockets[failures].received({ type: "error", code: "server_full" });
    t.mock.timers.tick(retryDelay(failures, 0) - 1);
    assert.deepEqual([seat.status, sockets.length], ["full", failures + 1]);
    t.mock.timers.tick(retryDelay(failures, 1));
  }
});

for (const [code, status] of [
  ["replaced", "replaced"],
  ["room_not_found", "noRoom"],
]) {
  test(`after ${code} the seat waits for the player`, (t) => {
    const { seat, sockets } = seated(t);
    sockets[0].received({ type: "error", code });
    t.mock.timers.tick(60_000);
    assert.deepEqual([seat.status, sockets.length], [status, 1]);
  });
}

test("leaving logs out", (t) => {
  const { seat, sockets } = seated(t);
  seat.leave();
  assert.deepEqual([seat.status, sockets[0].sent], ["none", [{ type: "logout" }]]);
});

test("leaving ends the retries", (t) => {
  const { seat, sockets } = seated(t);
  sockets[0].lost();
  seat.leave();
  t.mock.timers.tick(60_000);
  assert.equal(sockets.length, 1);
});
