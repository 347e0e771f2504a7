import assert from "node:assert/strict";
import { test } from "node:test";
import {
  death,
  login,
  room,
  rules,
  settings,
  spawn,
  stateAfter,
  sync,
  update,
} from "./messages.js";

const WALL = [0, 0, 50, 0];

test("the open wall starts where the last finished wall ends", () => {
  const state = stateAfter(
    spawn(0, "me"),
    update(2, { me: { newSegments: [...WALL, 50, 0, 50, 20] } }),
  );
  assert.deepEqual([state.own.trail.open, state.walls.count], [{ x: 50, y: 20 }, 2]);
});

test("a spawn replaces that rider's trail and no other", () => {
  const state = stateAfter(
    sync(0, "me", { walls: WALL }),
    sync(0, "bo", { walls: WALL }),
    spawn(2, "me"),
  );
  assert.equal(state.walls.count, 1);
  assert.equal(state.riders.get("bo").trail.count, 1);
});

test("a rider missing from an update is gone with its trail", () => {
  const state = stateAfter(spawn(0, "me"), sync(0, "bo", { walls: WALL }), update(2, { me: {} }));
  assert.deepEqual([...state.riders.keys()], ["me"]);
  assert.equal(state.walls.count, 0);
});

test("a dead rider keeps its trail and its figures", () => {
  const { own, walls } = stateAfter(
    sync(0, "me", { walls: WALL }),
    death(1, "me", "me", { score: 5 }),
  );
  assert.deepEqual([own.alive, own.score, own.best, own.kills, walls.count], [false, 5, 9, 2, 1]);
  assert.deepEqual([own.crash.x, own.crash.y], [7, 8]);
});

test("a crash says whose wall it was", () => {
  for (const [killerId, cause, killer] of [
    [undefined, "border", undefined],
    ["me", "own", undefined],
    ["bo", "other", "bo"],
    ["unknown", "other", undefined],
  ]) {
    const { crash } = stateAfter(spawn(0, "me"), spawn(0, "bo"), death(1, "me", killerId)).own;
    assert.deepEqual([crash.cause, crash.killer?.name], [cause, killer]);
  }
});

test("a bot is still a bot after updates, which do not repeat it", () => {
  const state = stateAfter(spawn(0, "bo", { bot: true }), update(2, { bo: {} }));
  assert.equal(state.riders.get("bo").player.bot, true);
});

test("a resync doubles no wall and keeps the cause of a death", () => {
  const again = sync(4, "me", { walls: WALL, state: "dead" });
  const state = stateAfter(sync(0, "me", { walls: WALL }), death(1, "me"), settings(), again);
  assert.equal(state.walls.count, 1);
  assert.equal(state.own.crash.cause, "border");
});

test("a resync does not blame an old crash for a death that was missed", () => {
  const again = sync(400, "me", { x: 300, state: "dead" });
  assert.equal(stateAfter(spawn(0, "me"), death(1, "me"), settings(), again).own.crash, null);
});

test("a login forgets the previous arena", () => {
  const state = stateAfter(sync(0, "me", { walls: WALL }), death(1, "me"), login("new"));
  assert.deepEqual(
    [state.ownId, state.riders.size, state.walls.count, state.crashes],
    ["new", 0, 0, []],
  );
});

test("old crashes are forgotten", () => {
  const deaths = Array.from({ length: 500 }, (_, tick) => death(tick, "me"));
  assert.ok(stateAfter(spawn(0, "me"), ...deaths).crashes.length < 100);
});

test("a message of an unknown type changes nothing", () => {
  assert.deepEqual(stateAfter({ type: "weather" }), stateAfter());
});

test("a match's arena of another size starts empty", () => {
  const match = (arenaSize) => rules({ rounds: true }, { arenaSize });
  const state = stateAfter(match(1000), sync(0, "me", { walls: WALL }), match(2000));
  assert.deepEqual([state.riders.size, state.walls.count, state.resize], [0, 0, null]);
});

test("endless play keeps every rider and trail through a change of size", () => {
  const state = stateAfter(spawn(0, "me", { walls: WALL }), update(2, { me: {} }));
  state.apply(settings({ arenaSize: 1250 }));
  assert.deepEqual([state.riders.size, state.walls.count, state.resize.from], [1, 1, 1000]);
  state.apply(sync(4, "me", { walls: WALL }));
  assert.deepEqual([state.walls.count, state.own.appearedAt], [1, 0]);
});

test("the page's own players are in the order of their seats, until they go", () => {
  const seat = (number, id) => ({ type: "seat", seat: number, player: { id } });
  const state = stateAfter(seat(3, "cy"), seat(1, "bo"), seat(2, "di"));
  assert.deepEqual(state.mine, ["me", "bo", "di", "cy"]);
  assert.deepEqual([state.seatOf("cy"), state.idAt(1), state.isMine("x")], [3, "bo", false]);
  state.leaveSeat(2);
  state.apply(room(0, "lobby", { me: {}, cy: {}, di: {} }));
  assert.deepEqual(state.mine, ["me", "cy"]);
  state.apply(login("me"));
  assert.deepEqual(state.mine, ["me"]);
  state.apply(room(0, "lobby", {}, { spectators: [{ id: "me" }] }));
  assert.deepEqual(state.mine, []);
});

test("a rider has its shape, which a large arena's table does not take away", () => {
  const leaders = [{ id: "me", name: "me", color: "#ff0000", score: 1 }];
  const state = stateAfter(spawn(0, "me", { shape: "tank" }), spawn(0, "bo", { shape: "later" }));
  state.apply({ type: "leaderboard", leaders });
  const shapes = ["me", "bo"].map((id) => state.roster.get(id).shape);
  assert.deepEqual(shapes, ["tank", "cycle"]);
});

test("team-mates share a pattern, and only a mate's wall lets a rider through", () => {
  const members = { me: { team: 2 }, mate: { team: 2 }, rival: { team: 1 } };
  const ids = Object.keys(members);
  const state = stateAfter(room(0, "countdown", members), ...ids.map((id) => spawn(0, id)));
  const trails = ids.map((id) => state.riders.get(id).trail);
  assert.deepEqual(
    trails.map((trail) => trail.pattern),
    [1, 1, 0],
  );
  assert.deepEqual(
    trails.map((trail) => trail.letsThrough(state.own.player)),
    [false, true, false],
  );

  state.apply(room(0, "lobby", { me: {}, mate: {}, rival: {} }));
  assert.deepEqual(
    ids.map((id) => state.roster.get(id).pattern),
    [0, 1, 2],
  );
});

test("a rider is labelled while a bot rides for its player", () => {
  const state = stateAfter(
    room(0, "round"),
    sync(0, "me"),
    room(2, "round", { me: { autopilot: true } }),
  );
  assert.equal(state.own.player.autopilot, true);
  state.apply(room(4, "round"));
  assert.equal(state.own.player.autopilot, false);
});

test("a ring falls when the safe edge moves, and the next round has a whole floor", () => {
  const at = (tick, safe) => ({ ...update(tick, {}), edge: { safe, warned: safe + 100 } });
  const state = stateAfter(at(0, 100));
  assert.equal(state.fall, null);
  state.apply(at(60, 200));
  assert.deepEqual(state.fall, { from: 100, to: 200, time: 1000 });
  state.apply(update(62, {}));
  assert.deepEqual([state.edge, state.fall], [null, null]);
});

test("a snake's best stays when a dash shortens it", () => {
  const { own } = stateAfter(
    spawn(0, "me", { score: 200, best: 200 }),
    update(2, { me: { score: 420 } }),
    update(4, { me: { score: 270 } }),
  );
  assert.deepEqual([own.score, own.best], [270, 420]);
});

test("a trail's owner gets the kill, alive or dead", () => {
  const state = stateAfter(spawn(0, "me"), spawn(0, "bo"), spawn(0, "cy"), death(3, "bo", "me"));
  assert.equal(state.own.kills, 1);
  state.apply({ ...death(5, "me"), kills: 1 });
  state.apply(death(7, "cy", "me"));
  assert.equal(state.own.kills, 2);
});

test("a kill that the server's figure already has is not counted again", () => {
  // The figure is taken at the update, on tick 6.
  const ownDeath = { ...death(5, "me", "bo"), kills: 1 };
  for (const tick of [5, 6]) {
    const { own } = stateAfter(spawn(0, "me"), spawn(0, "bo"), ownDeath, death(tick, "bo", "me"));
    assert.equal(own.kills, 1);
  }
});

for (const mode of ["classic", "party"]) {
  test(`a ${mode} game shows no crash or effect of the game before`, () => {
    const blast = { kind: "blast", tick: 2, x: 0, y: 0 };
    const state = stateAfter(
      room(0, "round"),
      spawn(0, "me"),
      death(1, "me"),
      { ...update(2, { me: { state: "dead" } }), effects: [blast] },
      room(4, "matchOver"),
    );
    assert.deepEqual([state.crashes.length, state.effects.length], [1, 1]);
    state.apply(room(6, mode === "party" ? "countdown" : "round", undefined, { mode }));
    assert.deepEqual([state.crashes, state.effects], [[], []]);
  });
}

test("the lobby ends a game's crashes, and a round's result does not", () => {
  const state = stateAfter(room(0, "round"), spawn(0, "me"), death(1, "me"), room(2, "roundOver"));
  assert.equal(state.crashes.length, 1);
  state.apply(room(4, "lobby"));
  assert.equal(state.crashes.length, 0);
});
