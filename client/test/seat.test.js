import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { retryDelay } from "../src/net/backoff.js";
import { deviceSecret } from "../src/net/device.js";
import { password } from "../src/net/password.js";
import { Seat } from "../src/net/seat.js";
import { readTicket } from "../src/net/ticket.js";
import { writeLook } from "../src/tab/look.js";
import { startedOverText, wordsFor } from "../src/ui/notice_wording.js";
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
  return { seat: new Seat({ status: "ready" }, connect, () => {}), sockets };
}

/** A seat that has begun to join, in a new tab on a hand-turned clock. */
function joining(t, destination = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const items = new Map();
  const value = { getItem: (key) => items.get(key), setItem: (key, item) => items.set(key, item) };
  Object.defineProperty(globalThis, "sessionStorage", { value, configurable: true });
  const { seat, sockets } = load();
  seat.join({ name: "Ada", spectate: false, ...destination });
  return { seat, sockets };
}

/** The same, once it has logged in with token "secret". */
function seated(t, destination) {
  const { seat, sockets } = joining(t, destination);
  sockets[0].opened();
  sockets[0].sent.length = 0;
  sockets[0].received(login("me", "secret"));
  return { seat, sockets };
}

/** Lets mocked requests finish, until a condition holds. */
async function until(holds) {
  for (let turns = 0; !holds(); turns++) {
    assert.ok(turns < 100, `never true: ${holds}`);
    await turn();
  }
}

/** The token with which a reload of the tab would log in to a room. */
function tokenAfterReload(code) {
  const { seat } = load();
  const saved = readTicket(code);
  if (saved) seat.join(saved);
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
  const [{ type, name, token }] = sockets[1].sent;
  assert.deepEqual([type, name, token], ["login", "Ada", "secret"]);
});

test("a player's login has the device, the look and a held start, and a TV's only its role", (t) => {
  writeLook({ color: "#22e0ff" });
  writeLook({ shape: "tank" });
  const { seat, sockets } = joining(t, { room: "K7QXM", pointed: true });
  sockets[0].opened();
  sockets[0].received(login("me", "secret"));
  seat.changeRole({ spectate: true, tv: true });
  sockets[1].opened();

  const device = deviceSecret();
  assert.deepEqual(JSON.parse(JSON.stringify([...sockets[0].sent, ...sockets[1].sent])), [
    { type: "login", name: "Ada", device, color: "#22e0ff", shape: "tank", hold: true },
    { type: "logout" },
    { type: "login", name: "Ada", device, spectate: true, tv: true },
  ]);
});

test("a TV is a TV again after a reload", (t) => {
  const { sockets } = joining(t, { room: "K7QXM", spectate: true, tv: true });
  sockets[0].received(login("me"));
  assert.equal(readTicket("K7QXM").tv, true);
});

test("a full room offers to watch, unless that is what it has refused", (t) => {
  const { seat, sockets } = joining(t, { room: "K7QXM" });
  sockets[0].received({ type: "error", code: "room_full" });
  assert.equal(wordsFor(seat, 0).watch, true);
  seat.changeRole({ spectate: true });
  sockets[1].received({ type: "error", code: "room_full" });
  assert.equal(wordsFor(seat, 0).watch, undefined);
});

test("being removed has the server's words, and being kept out accuses nobody", (t) => {
  const kicked = { type: "error", code: "kicked", message: "You were voted out." };
  const { seat, sockets } = seated(t, { room: "K7QXM" });
  sockets[0].received(kicked);
  assert.equal(wordsFor(seat, 0).text, kicked.message);
  seat.retry();
  sockets[1].received(kicked);
  assert.match(wordsFor(seat, 0).text, /or somebody on your network/);
});

for (const [code, status, title] of [
  ["server_full", "full", "The server is full"],
  ["busy", "busy", "The server is busy"],
]) {
  test(`a ${status} server is asked less and less often`, (t) => {
    const { seat, sockets } = joining(t);
    for (let failures = 0; failures < 5; failures++) {
      sockets[failures].received({ type: "error", code });
      t.mock.timers.tick(retryDelay(failures, 0) - 1);
      assert.deepEqual([wordsFor(seat, 0).title, sockets.length], [title, failures + 1]);
      t.mock.timers.tick(retryDelay(failures, 1));
    }
  });

  test(`a ${status} server is asked again for a new room`, async (t) => {
    const answers = [Response.json({ code, message: "No." }, { status: 503 })];
    answers.push(Response.json({ code: "K7QXM" }));
    t.mock.method(globalThis, "fetch", async () => answers.shift());
    const { seat, sockets } = joining(t, { create: true });
    await until(() => !seat.connecting);
    assert.deepEqual([wordsFor(seat, 0).title, sockets], [title, []]);
    t.mock.timers.tick(retryDelay(0, 1));
    await until(() => sockets.length > 0);
    assert.equal(sockets[0].destination.room, "K7QXM");
  });

  test(`${code} in answer to a request does not cost the seat`, (t) => {
    const { seat, sockets } = seated(t, { room: "K7QXM" });
    sockets[0].received({ type: "error", code });
    assert.equal(seat.status, "seated");
  });
}

test("a room that cannot be made is a refusal, in the server's words", async (t) => {
  const fault = { code: "rate_limited", message: "Wait a minute." };
  t.mock.method(globalThis, "fetch", async () => Response.json(fault, { status: 429 }));
  const { seat } = joining(t, { create: true });
  await until(() => !seat.connecting);
  const { title, text } = wordsFor(seat, 0);
  assert.deepEqual([title, text, seat.retryAt], ["Cannot create a room", fault.message, null]);
});

test("a refusal after a move is not taken for play going on", (t) => {
  const { seat, sockets } = seated(t, { room: "K7QXM" });
  sockets[0].received({ type: "moved" });
  sockets[1].received({ type: "error", code: "room_not_found" });
  assert.equal(wordsFor(seat, 0)?.title, "The room has closed");
});

test("after a socket fails to open, the next waits until HTTP answers", async (t) => {
  const answers = [() => Promise.reject(new TypeError()), () => new Response("", { status: 502 })];
  t.mock.method(globalThis, "fetch", async () => answers.shift()?.() ?? new Response(""));
  const { seat, sockets } = joining(t);
  sockets[0].lost();
  while (answers.length > 0) {
    t.mock.timers.tick(8000);
    await until(() => seat.retryAt !== null);
    assert.deepEqual([seat.status, sockets.length], ["unreachable", 1]);
  }
  t.mock.timers.tick(8000);
  await until(() => sockets.length === 2);

  // A socket that did open is replaced with no such detour.
  sockets[1].opened();
  sockets[1].lost();
  t.mock.timers.tick(8000);
  assert.equal(sockets.length, 3);
});

test("an answer that comes after leaving opens no socket", async (t) => {
  const answer = Promise.resolve(new Response(""));
  t.mock.method(globalThis, "fetch", () => answer);
  const { seat, sockets } = joining(t);
  sockets[0].lost();
  seat.wake();
  seat.leave();
  await turn();
  assert.deepEqual([seat.status, sockets.length], ["none", 1]);
});

for (const [destination, seconds, next] of [
  [{}, 10, /new game/],
  [{ room: "K7QXM" }, 45, /new player/],
]) {
  test(`a lost seat is promised for ${seconds} s, and a new one is announced`, (t) => {
    t.mock.method(performance, "now", () => 1000);
    const { seat, sockets } = seated(t, destination);
    assert.equal(startedOverText(seat), "");
    sockets[0].lost();
    const textAfter = (passed) => wordsFor(seat, 1000 + 1000 * passed).text;
    assert.match(textAfter(seconds - 1), /kept for another 1 s/);
    assert.match(textAfter(seconds), /gone/);
    assert.match(textAfter(seconds), next);

    seat.wake();
    sockets[1].opened();
    sockets[1].received(login("me", "secret"));
    assert.equal(startedOverText(seat), "");
    sockets[1].lost();
    seat.wake();
    sockets[2].received(login("somebody new", "another secret"));
    assert.match(startedOverText(seat), next);
  });
}

test("a spectator is promised no seat", (t) => {
  const { seat, sockets } = joining(t, { spectate: true });
  sockets[0].received(login("me"));
  sockets[0].lost();
  assert.doesNotMatch(wordsFor(seat, 0).text, /seat/);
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

test("a restarting server is asked often, and no seat is counted down", async (t) => {
  let now = 1000;
  let serverIsUp = false;
  t.mock.method(performance, "now", () => now);
  t.mock.method(
    globalThis,
    "fetch",
    async () => new Response("", { status: serverIsUp ? 200 : 502 }),
  );
  const { seat, sockets } = seated(t);
  sockets[0].received({ type: "moved" });
  assert.equal(wordsFor(seat, now), undefined);
  sockets[1].lost();
  for (const [away, longestWait, text] of [
    [29_000, 400, /goes on/],
    [60_000, 1000, /goes on/],
    [500_000, 1000, /may have been stopped/],
    [700_000, 8000, /may have been stopped/],
  ]) {
    now = 1000 + away;
    seat.wake();
    await until(() => seat.retryAt !== null);
    assert.ok(seat.retryAt - now <= longestWait && seat.retryAt - now >= longestWait / 2);
    assert.equal(wordsFor(seat, now).title, "The server is restarting");
    assert.match(wordsFor(seat, now).text, text);
  }

  serverIsUp = true;
  t.mock.timers.tick(8000);
  await until(() => sockets.length === 3);
  sockets[2].received(login("me", "secret"));
  sockets[2].lost();
  assert.equal(wordsFor(seat, now).title, "Connection lost");
});

test("a server that refuses the seat as it stops is restarting, and not full", (t) => {
  const { seat, sockets } = seated(t);
  sockets[0].received({ type: "moved" });
  sockets[1].received({ type: "error", code: "server_full", message: "No." });
  assert.equal(wordsFor(seat, 0).title, "The server is restarting");
});

test("a login has the password, which is forgotten once it is refused", (t) => {
  password.remember("sesame");
  const { seat, sockets } = joining(t, { spectate: true });
  sockets[0].opened();
  assert.equal(sockets[0].sent[0].password, "sesame");
  sockets[0].received({ type: "error", code: "password_needed" });
  assert.deepEqual([seat.status, password.text, wordsFor(seat, 0)], ["refused", "", undefined]);
});

for (const [code, title, token] of [
  ["banned", "You are banned", "secret"],
  ["kicked", "Removed from the arena", undefined],
  ["room_closed", "The arena was closed", undefined],
]) {
  test(`${code} ends a stay in the operator's words`, (t) => {
    const { seat, sockets } = seated(t);
    sockets[0].received({ type: "error", code, message: "Because." });
    assert.deepEqual(wordsFor(seat, 0), { title, text: "Because." });
    assert.deepEqual([seat.retryAt, tokenAfterReload()], [null, token]);
  });
}

test("a ban with an end names it, and can be tried again", (t) => {
  const { seat, sockets } = joining(t);
  const until = Date.UTC(2031, 5, 15);
  sockets[0].received({ type: "error", code: "banned", message: "Because.", until });
  assert.match(wordsFor(seat, 0).text, /^Because\.\n.*2031/);
  assert.equal(wordsFor(seat, 0).action, "Try again");
});

test("a limit is explained in the server's words", (t) => {
  const { seat, sockets } = joining(t);
  sockets[0].received({ type: "error", code: "busy", message: "It is about to stop." });
  assert.equal(wordsFor(seat, 0).text, "It is about to stop.");
});
