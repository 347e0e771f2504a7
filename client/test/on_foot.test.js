import assert from "node:assert/strict";
import { test } from "node:test";
import { Cues, LANDING, TILES_CRUMBLING, TILES_WARNING, WIND_UP } from "../src/audio/cues.js";
import { moodOf } from "../src/audio/score.js";
import { frameAround, frameWhole } from "../src/draw/framing.js";
import { moveOn, named } from "../src/model/catalog.js";
import { floorKind, standsOver, tilesAt } from "../src/model/floor.js";
import { openWalls } from "../src/model/live_walls.js";
import { meterColor, meterOf } from "../src/model/on_foot.js";
import { seatChoices } from "../src/model/seat_limits.js";
import { strikeOf } from "../src/model/strikes.js";
import { builtinModes } from "../src/sim/practice.js";
import { Timeline } from "../src/time/timeline.js";
import { explainCrash, reportCrash } from "../src/ui/crash_wording.js";
import { death, room, rules, spawn, stateAfter, timeOf, update } from "./messages.js";
import { loaded } from "./wasm.js";

const MODES = builtinModes(await loaded());
const CATALOG = named(MODES, "knockout");
const { falls, warning } = floorKind(CATALOG).tiles;
/** The tick on which the round's floor comes. */
const LAID = 100;
const MEMBERS = { me: {}, bo: {} };
const OUTER_RING = { x: 440, y: 800 };

function inRound() {
  const standing = { x: 800, y: 800, gap: true };
  return stateAfter(
    rules(CATALOG, { arenaSize: 1600, playerSize: 18 }),
    room(LAID, "round", MEMBERS),
    spawn(LAID, "me", standing),
    spawn(LAID, "bo", standing),
    { type: "gameItems", items: [{ id: 1, kind: "platform", x: 800, y: 800, tick: LAID }] },
  );
}

function at(state, tick) {
  state.time = timeOf(tick);
  return state;
}

/** Shows a predicted frame of the own rider. */
function foresee(state, tick, powers, height = 0) {
  at(state, tick).foresee([{ id: "me", x: 800, y: 800, angle: 0, height, laid: [], powers }]);
}

/** The power of a move that begins on a tick. */
function making(button, tick) {
  const { until, ticks } = moveOn(CATALOG, button).move;
  return { [until]: tick + ticks };
}

function counts(state) {
  const { tiles } = tilesAt(state);
  return {
    standing: tiles.filter(({ fallenMs }) => fallenMs === null).length,
    flashing: tiles.filter(({ warned }) => warned > 0).length,
  };
}

test("a ring of tiles flashes and then falls, by the catalog's schedule", () => {
  const state = inRound();
  const fall = LAID + falls[0];
  assert.deepEqual(counts(at(state, fall - warning - 1)), { standing: 116, flashing: 0 });
  assert.equal(moodOf(state), "riding");
  assert.deepEqual(counts(at(state, fall - 1)), { standing: 116, flashing: 36 });
  assert.equal(standsOver(state, OUTER_RING), true);
  assert.equal(moodOf(state), "duel");
  assert.deepEqual(counts(at(state, fall + 1)), { standing: 80, flashing: 0 });

  const places = [OUTER_RING, { x: 800, y: 800 }, { x: 240, y: 240 }, { x: -5, y: 9000 }];
  assert.deepEqual(
    places.map((place) => standsOver(state, place)),
    [false, true, true, false],
  );
  assert.equal(tilesAt(stateAfter()), null);
});

test("the floor's schedule stops with the round, whatever the room says later", () => {
  const state = inRound();
  const fall = LAID + falls[0];
  state.apply(room(fall - 10, "roundOver", MEMBERS));
  state.apply(room(fall + 50, "matchOver", MEMBERS));
  assert.deepEqual(counts(at(state, fall + 60)), { standing: 116, flashing: 0 });
});

test("a whole picture fits the tiles, and not the arena round them", () => {
  const frame = frameWhole(inRound(), { width: 2000, height: 1000 }, 1);
  assert.deepEqual(frame.centre, { x: 800, y: 800 });
  assert.ok(frame.span / 2 > 1280 && frame.span / 2 < 1600, `${frame.span}`);
});

test("the camera leans toward the middle of the tiles, but keeps its rider in the picture", () => {
  const state = at(inRound(), 1000);
  const centreFor = (x) =>
    frameAround(state, { x, y: 800 }, { width: 1280, height: 720 }, 1).centre.x;
  assert.ok(centreFor(1200) > 900 && centreFor(1200) < 1100);
  assert.ok(centreFor(3000) > 2500);
});

test("a fast launch is drawn as a flight, with its height and no wall", () => {
  const state = inRound();
  const timeline = new Timeline(state);
  timeline.push(update(LAID + 2, { me: { x: 1000, y: 800, gap: true, powers: { height: 640 } } }));
  timeline.advance(timeOf(LAID + 1));
  const { x, height, laid } = state.own.pose;
  assert.deepEqual([Math.round(x), Math.round(height), laid], [900, 10, []]);
});

test("a fall leaves no wall, and is told as a fall", () => {
  const state = inRound();
  state.apply(death(LAID + 2, "me", "bo", { x: 1300, y: 800 }));
  state.apply(death(LAID + 2, "bo", undefined, { x: 300, y: 800 }));
  assert.deepEqual(
    openWalls(state.own).filter(({ length }) => length > 0),
    [],
  );

  const said = (words) => words.map((word) => word.name ?? word).join("");
  assert.deepEqual(
    state.crashes.map((crash) => said(reportCrash(crash))),
    ["bo knocked out me", "bo fell"],
  );
  assert.deepEqual(
    state.crashes.map((crash) => said(explainCrash(crash))),
    ["You were knocked out by bo", "You fell"],
  );
});

test("an attack goes through its phases, and in the air it is a slam", () => {
  const state = inRound();
  const { ticks, strike } = moveOn(CATALOG, "heavy").move;
  const phaseAfter = (passed, powers) => {
    foresee(state, 200 + passed, powers);
    return strikeOf(state, state.own)?.phase;
  };
  const moments = [0.5, strike.windUp + 0.5, strike.windUp + strike.active + 0.5, ticks + 0.5];
  assert.deepEqual(
    moments.map((passed) => phaseAfter(passed, making("heavy", 200))),
    ["windUp", "active", "recovery", undefined],
  );
  assert.deepEqual(
    [1, 11].map((passed) => phaseAfter(passed, { plungeFrom: 210 })),
    ["windUp", "plunge"],
  );
  assert.equal(strikeOf(state, state.own).reach, strike.plungeReach);
  assert.ok(strike.plungeReach > strike.reach);
});

test("an own move shows and sounds at once, and not again when the server tells of it", () => {
  const state = inRound();
  const cues = new Cues();
  cues.next(at(state, 199));
  foresee(state, 200, making("dash", 200));
  assert.deepEqual(cues.next(state), [{ notes: named(CATALOG.effects, "rush").sound }]);

  // The server took the press two ticks late.
  const effects = ["me", "bo"].map((playerId) => ({ kind: "rush", tick: 202, playerId }));
  state.apply({ ...update(202, MEMBERS), effects });
  foresee(state, 204, making("dash", 202));
  assert.deepEqual(state.newEffects, [effects[1]]);
  assert.deepEqual(
    state.effects.map(({ playerId }) => playerId),
    ["me", "bo"],
  );
  assert.deepEqual(cues.next(state), []);

  // One that was not predicted is still told.
  state.apply({ ...update(260, MEMBERS), effects: [{ kind: "rush", tick: 260, playerId: "me" }] });
  assert.equal(state.newEffects.length, 1);
});

test("a second jump has the effect of one in the air", () => {
  const state = inRound();
  foresee(state, 200, { ...making("jump", 200), velocityUp: 200 }, 6);
  foresee(state, 219, { velocityUp: 20 }, 80);
  foresee(state, 220, { ...making("jump", 220), velocityUp: 200 }, 86);
  assert.deepEqual(
    state.effects.map(({ kind }) => kind),
    ["leap", "airLeap"],
  );
});

test("a wind-up, a landing and the floor are heard once each, and not after a seek", () => {
  const state = inRound();
  const cues = new Cues();
  const heard = [];
  const fall = LAID + falls[0];
  const start = fall - warning - 40;
  for (let tick = start; tick < fall + 5; tick++) {
    const powers = tick > start + 20 ? { plungeFrom: start + 38 } : {};
    foresee(state, tick, tick < start + 50 ? powers : {}, tick < start + 50 ? 80 : 0);
    heard.push(...cues.next(state).map(({ notes }) => notes));
  }
  assert.deepEqual(heard, [WIND_UP, TILES_WARNING, LANDING, TILES_CRUMBLING]);
  assert.deepEqual(cues.next(at(state, LAID + falls[2] + 1)), []);
});

test("only a game with meters has one, which reddens as it rises", () => {
  const state = inRound();
  assert.equal(meterOf(state, state.own), 0);
  assert.equal(meterOf(stateAfter(), state.own), null);
  assert.deepEqual([0, 20, 999].map(meterColor), ["#f2f6ff", "#f9ebb3", "#ff5468"]);
});

test("the seats stop where the mode has no room for more", () => {
  const most = (mode) => seatChoices(room(0, "lobby", MEMBERS, { mode }), MODES).at(-1);
  assert.deepEqual(["knockout", "party"].map(most), [8, 32]);
});
