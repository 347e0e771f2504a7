import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { differingFirst } from "../src/model/hashes.js";
import { Seat } from "../src/net/seat.js";
import { Socket } from "../src/net/socket.js";
import { readTicket } from "../src/net/ticket.js";
import { Predictor } from "../src/sim/predictor.js";
import { Sim } from "../src/sim/sim.js";
import { wordsFor } from "../src/ui/notice_wording.js";
import { login, room, settings } from "./messages.js";
import { loaded } from "./wasm.js";

const RELAY_ROOM = room(0, "lobby", undefined, { relay: true });
const refusal = (code) => ({ type: "error", code, message: "" });

/** A seat that is joining a room over real sockets, with lines and a clock that the test plays. */
function joining(t, sim, choice = "json") {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const items = new Map();
  const value = { getItem: (key) => items.get(key), setItem: (key, item) => items.set(key, item) };
  Object.defineProperty(globalThis, "sessionStorage", { value, configurable: true });

  const lines = [];
  const openLine = (listener) => {
    const line = { ...listener, sent: [], close() {} };
    line.send = (frame) => line.sent.push(typeof frame === "string" ? JSON.parse(frame) : frame);
    line.tell = (message) => listener.received(JSON.stringify(message));
    line.requests = () => line.sent.map(({ type }) => type).filter((type) => type !== "ping");
    lines.push(line);
    return line;
  };
  const connect = (_, listener) => new Socket(openLine, listener, sim, () => choice);
  const seat = new Seat(sim, connect, () => {});
  seat.join({ name: "Ada", room: "K7QXM" });
  lines[0].opened();
  return { seat, lines };
}

/** Hands a line a binary frame, out of which the sim makes a relay room's snapshot. */
function relaySnapshot(t, line) {
  const messages = [settings({ binary: 2 }), RELAY_ROOM];
  const receive = t.mock.method(Predictor.prototype, "receive", () => ({ messages }));
  line.received(new ArrayBuffer(1));
  receive.mock.restore();
}

/** The same as `joining`, once it is in a relay room's lobby. */
async function relayed(t, choice) {
  const sim = await loaded();
  const { seat, lines } = joining(t, sim, choice);
  lines[0].tell(login("me", "secret"));
  relaySnapshot(t, lines[0]);
  assert.ok(seat.socket.relayed);
  return { sim, seat, line: lines[0] };
}

test("a login declares the sim's build, and its answer starts the predictor", async (t) => {
  const sim = await loaded();
  const { seat, lines } = joining(t, sim);
  assert.notEqual(sim.build, "");
  assert.equal(lines[0].sent[0].simulation, sim.build);
  lines[0].tell(login("me"));
  assert.ok(seat.socket.predictor);
  assert.deepEqual(lines[0].requests(), ["login"]);
});

test("a sim that loads between a login and its answer is declared then", async (t) => {
  const sim = new Sim();
  const { lines } = joining(t, sim);
  await loaded(sim);
  lines[0].tell(login("me"));
  assert.equal(lines[0].sent[0].simulation, undefined);
  assert.deepEqual(lines[0].sent[1], { type: "simulation", simulation: sim.build });
});

test("a page that a relay room refuses waits for its sim, and then comes in", async (t) => {
  const sim = new Sim();
  const { seat, lines } = joining(t, sim);
  lines[0].tell(refusal("needs_simulation"));
  t.mock.timers.tick(60_000);
  assert.equal(wordsFor(seat, 0).progress, "Downloading…");
  assert.equal(lines.length, 1);

  await loaded(sim);
  await turn();
  lines[1].opened();
  assert.equal(lines[1].sent[0].simulation, sim.build);
  // Trying a third time would change nothing.
  lines[1].tell(refusal("needs_simulation"));
  await turn();
  assert.equal(seat.status, "refused");
  assert.equal(lines.length, 2);
});

test("a player who leaves during the download stays out", async (t) => {
  const sim = new Sim();
  const { seat, lines } = joining(t, sim);
  lines[0].tell(refusal("needs_simulation"));
  seat.leave();
  await loaded(sim);
  await turn();
  assert.equal(seat.status, "none");
  assert.equal(lines.length, 1);
});

test("a download that fails says why the room cannot be played", async (t) => {
  const sim = new Sim();
  const { seat, lines } = joining(t, sim);
  lines[0].tell(refusal("needs_simulation"));
  await sim.load(() => Promise.reject(new Error("blocked")));
  await turn();
  assert.match(wordsFor(seat, 0).text, /did not load/);
  assert.ok(seat.needsReload);
});

test("a trap in a relay room ends the stay, and keeps the token for a reload", async (t) => {
  t.mock.method(console, "error", () => {});
  const { sim, seat, line } = await relayed(t);
  sim.use((go) => go.exports.reserve(2 ** 32 - 1));
  t.mock.timers.tick(250);
  assert.match(wordsFor(seat, 0).text, /has stopped/);
  assert.deepEqual(line.requests(), ["login"]);
  assert.equal(readTicket("K7QXM").token, "secret");
});

test("so does a trap before the first snapshot", async (t) => {
  t.mock.method(console, "error", () => {});
  const sim = await loaded();
  const { seat, lines } = joining(t, sim);
  lines[0].tell(login("me"));
  sim.use((go) => go.exports.reserve(2 ** 32 - 1));
  lines[0].received(new ArrayBuffer(1));
  t.mock.timers.tick(250);
  assert.equal(seat.refusal.code, "needs_simulation");
});

test("a resume with another build asks for a reload, and keeps the token", async (t) => {
  const { seat, lines } = joining(t, await loaded());
  lines[0].tell(login("me", "secret"));
  seat.retry();
  lines[1].opened();
  lines[1].tell(refusal("other_build"));
  assert.equal(wordsFor(seat, 0).action, "Reload");
  assert.equal(readTicket("K7QXM").token, "secret");
});

test("a slow first snapshot is explained until it comes", async (t) => {
  const { seat, lines } = joining(t, await loaded());
  lines[0].tell(login("me"));
  const since = seat.awaitsGameSince;
  assert.equal(wordsFor(seat, since + 100), undefined);
  assert.equal(wordsFor(seat, since + 1000).title, "Joining the game");
  relaySnapshot(t, lines[0]);
  assert.equal(wordsFor(seat, since + 1000), undefined);
});

/** Without WebRTC, the channel is all that there is to see of a try at datagrams. */
function mockPeers(t) {
  const peers = t.mock.fn(function () {
    this.createDataChannel = () => ({});
    this.setLocalDescription = () => new Promise(() => {});
    this.close = t.mock.fn();
  });
  globalThis.RTCPeerConnection = peers;
  t.after(() => delete globalThis.RTCPeerConnection);
  return peers;
}

/** Turns the relay off, and lets the socket notice. */
function flipOff(t, line) {
  line.tell(settings({ binary: 2 }));
  line.tell(room(0, "lobby"));
  t.mock.timers.tick(250);
}

test("codecs and datagrams wait until the relay is turned off", async (t) => {
  const { seat, line } = await relayed(t, "datagram");
  const peers = mockPeers(t);
  t.mock.timers.tick(1000);
  assert.equal(peers.mock.callCount(), 0);

  flipOff(t, line);
  assert.equal(peers.mock.callCount(), 1);
  relaySnapshot(t, line);
  t.mock.timers.tick(1000);
  assert.equal(peers.mock.calls[0].this.close.mock.callCount(), 1);
  assert.deepEqual(line.requests(), ["login"]);

  flipOff(t, line);
  assert.deepEqual(line.requests(), ["login", "wire"]);
  assert.ok(!seat.socket.relayed);
});

test("after the briefest relay, datagrams are tried again once the server allows it", async (t) => {
  const { line } = await relayed(t, "datagram");
  const peers = mockPeers(t);
  flipOff(t, line);
  relaySnapshot(t, line);
  flipOff(t, line);
  t.mock.timers.tick(2000);
  assert.equal(peers.mock.callCount(), 1);

  t.mock.timers.tick(500);
  assert.equal(peers.mock.callCount(), 2);
});

test("the sim's reports go out with no timer", async (t) => {
  const { line } = await relayed(t);
  const reports = [Uint8Array.of(1), Uint8Array.of(2)];
  t.mock.method(Predictor.prototype, "outgoing", () => reports);
  relaySnapshot(t, line);
  assert.deepEqual(line.sent.slice(-2), reports);
});

test("hashes are asked for once a second, and only while they are shown", async (t) => {
  const { seat, line } = await relayed(t);
  t.mock.timers.tick(1000);
  for (let i = 0; i < 8; i++) {
    seat.socket.watchHashes();
    t.mock.timers.tick(250);
  }
  line.tell({ type: "hashes", tick: 60, agreed: "a", players: [] });
  assert.equal(seat.socket.hashes.tick, 60);
  t.mock.timers.tick(2000);
  assert.deepEqual(line.requests(), ["login", "hashes", "hashes"]);
  assert.equal(seat.socket.hashes, null);
});

test("those who differ are listed first, and one who has not reported does not differ", () => {
  const players = ["a", "", "b", "a"].map((hash, id) => ({ id, hash }));
  const order = differingFirst({ agreed: "a", players }).map(({ id }) => id);
  assert.deepEqual(order, [2, 0, 1, 3]);
});
