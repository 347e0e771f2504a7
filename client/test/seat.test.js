import assert from "node:assert/strict";
import { test } from "node:test";
import { retryDelay } from "../src/backoff.js";
import { Seat } from "../src/seat.js";
import { login, room } from "./messages.js";

/** A seat on a new page, and its sockets. */
function load() {
  const sockets = [];
  const connect = (destination, listener) => {
    const socket = { ...listener, destination: { ...destination }, sent: [], close() {} };
    socket.send = (message) => socket.sent.push(message);
    sockets.push(socket);
    return socket;
  };
  return { seat: new Seat(connect, () => {}), sockets };
}

/** A seat that has joined with token "secret", in a new tab on a hand-turned clock. */
function seated(t, destination = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const items = new Map();
  const value = { getItem: (key) => items.get(key), setItem: (key, item) => items.set(key, item) };
  Object.defineProperty(globalThis, "sessionStorage", { value, configurable: true });
  const { seat, sockets } = load();
  seat.join({ name: "Ada", spectate: false, ...destination });
  sockets[0].received(login("me", "secret"));
  return { seat, sockets };
}

/** The token with which a reload of the tab would log in to a room. */
function tokenAfterReload(code) {
  const { seat } = load();
  seat.resume(code);
  return seat.ticket?.token;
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
  ["kicked", "refused"],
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

test("a token is kept for its own room and no other", (t) => {
  seated(t, { room: "K7QXM" });
  assert.deepEqual(["K7QXM", "OTHER", undefined].map(tokenAfterReload), [
    "secret",
    undefined,
    undefined,
  ]);
});

test("a quick match is resumed by its code", (t) => {
  const { seat, sockets } = seated(t, { quick: true });
  sockets[0].received(room(0, "lobby"));
  sockets[0].lost();
  seat.wake();
  assert.deepEqual([sockets[1].destination.room, sockets[1].destination.quick], ["K7QXM", false]);
  assert.deepEqual(["K7QXM", undefined].map(tokenAfterReload), ["secret", undefined]);
});

test("leaving a room forgets its token", (t) => {
  seated(t, { room: "K7QXM" }).seat.leave();
  assert.equal(tokenAfterReload("K7QXM"), undefined);
});

test("a kicked token outlasts a visit to the menu", (t) => {
  const { seat, sockets } = seated(t, { room: "K7QXM" });
  sockets[0].received({ type: "error", code: "kicked" });
  seat.leave();
  seat.join({ name: "Not Ada", room: "K7QXM" });
  assert.equal(seat.ticket.token, "secret");
});

for (const [code, token] of [
  ["room_not_found", undefined],
  ["rate_limited", "secret"],
]) {
  test(`${code} in answer to a login is a refusal, which leaves token ${token}`, (t) => {
    const { seat, sockets } = seated(t, { room: "K7QXM" });
    sockets[0].lost();
    seat.wake();
    sockets[1].received({ type: "error", code });
    assert.deepEqual([seat.status, seat.refusal.code, seat.retryAt], ["refused", code, null]);
    assert.equal(tokenAfterReload("K7QXM"), token);
  });
}

test("too much chat does not cost the seat", (t) => {
  const { seat, sockets } = seated(t, { room: "K7QXM" });
  sockets[0].received({ type: "error", code: "rate_limited" });
  assert.equal(seat.status, "seated");
});

test("practice keeps no token, and leaves an open arena's alone", (t) => {
  const { seat, sockets } = seated(t);
  seat.join({ name: "Ada", practice: true });
  sockets[1].received(login("me", "local"));
  sockets[1].received(room(0, "lobby"));
  assert.equal(tokenAfterReload("K7QXM"), undefined);
  seat.leave();
  assert.equal(tokenAfterReload(), "secret");
});
