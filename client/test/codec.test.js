import assert from "node:assert/strict";
import { test } from "node:test";
import { Codec } from "../src/net/codec.js";
import { openPractice, practiceFault } from "../src/sim/practice.js";
import { Sim } from "../src/sim/sim.js";
import { login, settings } from "./messages.js";
import { loaded } from "./wasm.js";

/** A codec that has logged in, and what it asks for besides pings. */
function joined(sim, choice) {
  const asked = [];
  const codec = new Codec(
    sim,
    () => choice,
    (message) => message.type !== "ping" && asked.push(message),
  );
  const hear = (message) => codec.decode(JSON.stringify(message), 0);
  const { binary } = JSON.parse(codec.encode({ type: "login", name: "Ada" }, 0));
  hear(login("me"));
  hear(settings({ binary }));
  return { codec, asked, hear };
}

test("Auto leaves JSON once the stream is heavy, and does not go back", async () => {
  const { codec, asked, hear } = joined(await loaded(), "auto");
  codec.review(31_999);
  assert.deepEqual(asked, []);
  codec.review(32_000);
  hear(settings({ binary: 2 }));
  codec.review(1000);
  assert.deepEqual(asked, [{ type: "wire", binary: 2 }]);
  assert.ok(codec.binary);
});

test("a browser that saves data gets binary from the login, unless JSON is chosen", async (t) => {
  const value = { connection: { saveData: true } };
  Object.defineProperty(globalThis, "navigator", { value, configurable: true });
  t.after(() => delete globalThis.navigator);
  assert.ok(joined(await loaded(), "auto").codec.binary);
  assert.ok(!joined(await loaded(), "json").codec.binary);
});

test("a touch device gets binary from the login, and a desktop JSON", async (t) => {
  let pointer = "coarse";
  globalThis.matchMedia = (query) => ({ matches: query === `(pointer: ${pointer})` });
  t.after(() => delete globalThis.matchMedia);
  assert.ok(joined(await loaded(), "auto").codec.binary);
  assert.ok(!joined(await loaded(), "json").codec.binary);
  pointer = "fine";
  assert.ok(!joined(await loaded(), "auto").codec.binary);
});

test("a sim that loads mid-game asks for one snapshot, and predicts from there", async () => {
  const sim = new Sim();
  const { codec, asked, hear } = joined(sim, "json");
  codec.review(0);
  await loaded(sim);
  codec.review(0);
  codec.review(0);
  assert.deepEqual(asked, [{ type: "resync" }]);
  hear(settings());
  assert.deepEqual(asked.slice(1), [{ type: "simulation", simulation: sim.build }]);
  hear({ type: "pong", time: 0, tick: 100 });
  assert.ok(JSON.parse(codec.encode({ type: "action", action: "jump" }, 0)).tick > 100);
});

test("a server that refuses binary is asked once", async () => {
  const sim = new Sim();
  const { codec, asked, hear } = joined(sim, "binary");
  await loaded(sim);
  for (let i = 0; i < 3; i++) {
    codec.review(0);
    hear(settings());
  }
  assert.deepEqual(
    asked.map(({ type }) => type),
    ["wire", "simulation"],
  );
});

test("a frame that cannot be decoded asks for a snapshot", async () => {
  const { codec, asked } = joined(await loaded(), "binary");
  assert.deepEqual(codec.decode(Uint8Array.of(1, 200).buffer, 0), []);
  assert.deepEqual(asked, [{ type: "resync" }]);
});

test("a panic reaches the console with Go's message and stack", async (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const sim = await loaded();
  sim.use((go) => go.exports.reserve(2 ** 32 - 1));
  const said = logged.mock.calls[0].arguments.join(" ");
  assert.match(said, /panic: |fatal error: /);
  assert.match(said, /goroutine \d+/);
});

test("after a trap the codec goes back to JSON, and practice says why it cannot go on", async (t) => {
  t.mock.method(console, "error", () => {});
  const sim = await loaded();
  const { codec, asked } = joined(sim, "binary");
  sim.use((go) => go.exports.reserve(2 ** 32 - 1));
  assert.deepEqual(codec.decode(Uint8Array.of(1, 0).buffer, 0), []);
  codec.review(0);
  assert.deepEqual(asked, [
    { type: "simulation", simulation: "" },
    { type: "wire", binary: 0 },
  ]);
  assert.equal(codec.predictor, null);

  let line;
  const frame = await new Promise((received) => {
    line = openPractice(sim, { received });
  });
  line.close();
  assert.deepEqual(JSON.parse(frame), practiceFault(sim));
});
