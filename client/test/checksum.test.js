import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../src/game.js";
import { loaded } from "./wasm.js";

/** A game that follows a real room, which runs in the sim. */
async function playing(settings) {
  const sim = await loaded();
  const asked = { resyncs: 0 };
  const game = new Game(undefined, undefined, () => asked.resyncs++);
  let now = 0;
  const hear = (call) => {
    for (const message of sim.use((go) => go.json(call(go)))) {
      assert.notEqual(message.type, "error", message.message);
      game.receive(message, now);
    }
  };
  const say = (message) =>
    hear((go) => {
      go.write(JSON.stringify(message));
      return go.exports.practiceSend();
    });
  const run = (seconds) => {
    for (const end = now + 1000 * seconds; now < end; now += 50) {
      hear((go) => go.exports.practiceRun(now));
    }
  };
  sim.use(({ exports }) => exports.practiceOpen(1, now));
  say({ type: "login", name: "Ada" });
  say({ type: "configure", settings });
  say({ type: "start" });
  return { state: game.state, asked, say, run };
}

for (const mode of ["classic", "party", "snake"]) {
  test(`the drawn state of ${mode} has the server's checksum`, async () => {
    const { state, asked, run } = await playing({ mode, bots: 7 });
    run(60);
    assert.equal(state.checks.length, 8);
    assert.equal(asked.resyncs, 0);
  });
}

const someWall = ({ riders }) =>
  [...riders.values()].flatMap(({ trail }) => trail.finished()).at(-1);

test("a wall that is drawn in the wrong place brings one request for a snapshot, which mends it", async () => {
  const { state, asked, say, run } = await playing({ mode: "classic", bots: 7 });
  run(5);
  someWall(state).from = { x: 1, y: 1 };
  run(5);
  assert.equal(asked.resyncs, 1);
  say({ type: "resync" });
  run(5);
  assert.equal(state.checks.at(-1).client, state.checks.at(-1).server);

  state.items.add([{ id: 99999, kind: "fruit", x: 5, y: 5 }]);
  run(3);
  assert.equal(asked.resyncs, 2);
});
