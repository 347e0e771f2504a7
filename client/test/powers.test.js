import assert from "node:assert/strict";
import { test } from "node:test";
import { Actions } from "../src/input/actions.js";
import { buttonAction } from "../src/input/mouse_buttons.js";
import { badgesOf, statusesOf } from "../src/model/powers.js";
import { readDial } from "../src/ui/power_bar.js";
import { death, rules, stateAfter, sync, timeOf } from "./messages.js";

// The page knows no rule, so these are made up.
const move = (name, button, ticks, cooldown, repeats) => ({
  name,
  label: name,
  move: { button, until: `${name}Until`, ready: `${name}Ready`, ticks, cooldown, repeats },
});
const HOP = move("hop", "jump", 60, 240);
const RUSH = move("rush", "dash", 30, 180);
const SPRINT = move("sprint", "dash", 30, 30, true);
const LASER = { name: "laser", label: "Laser", pickup: { ticks: 480, button: "fire" } };
const SHIELD = { name: "shield", label: "Shield", pickup: { ticks: 480 } };
const SPRING = { name: "spring", label: "Spring", pickup: { ticks: 480, button: "jump" } };
const GLUE = {
  name: "glue",
  label: "Glue",
  status: { power: "stuckUntil", label: "Stuck", ticks: 240 },
};
const SCRAPE = {
  name: "scrape",
  label: "Scrape",
  status: { power: "heat", label: "Hot", sparks: true },
};
const POWERS = [
  { name: "heat", type: "float" },
  { name: "stuckUntil", type: "deadline" },
];

const EVERYTHING = [HOP, RUSH, LASER, SHIELD, SPRING, GLUE, SCRAPE];

function stateAt(tick, list, powers) {
  const state = stateAfter(rules({ rules: list, powers: POWERS }), sync(0, "me", { powers }));
  state.time = timeOf(tick);
  return state;
}

function dialAt(tick, action, powers) {
  const state = stateAt(tick, EVERYTHING, powers);
  return readDial(state, state.own, action);
}

test("a move's dial drains, fills again, and is ready", () => {
  const at = (tick) => {
    const { status, share } = dialAt(tick, "jump", { hopUntil: 60, hopReady: 240 });
    return `${status} ${share}`;
  };
  assert.deepEqual([15, 180, 240].map(at), ["active 0.75", "cooling 0.75", "ready 1"]);
});

test("a pickup's dial is that of its button, warns of its end, and has a key only if it has a button", () => {
  const at = (tick, action, holds) => {
    const { look, status, manual } = dialAt(tick, action, { holds, holdsUntil: 480 });
    return [look.label, status, manual];
  };
  assert.deepEqual(at(0, "fire", "laser"), ["Laser", "active", true]);
  assert.deepEqual(at(420, "fire", "shield"), ["Shield", "ending", false]);
  assert.deepEqual(at(0, "jump", "spring"), ["Spring", "active", true]);
  assert.equal(at(0, "fire", "spring")[1], "empty");
  assert.equal(at(0, "fire", "not in the catalog")[1], "empty");
});

test("a status shows under its own label until its deadline, and sparks need no token", () => {
  const shown = (tick, list) => {
    const state = stateAt(tick, EVERYTHING, {
      holds: "laser",
      holdsUntil: 480,
      stuckUntil: 240,
      heat: 0.5,
    });
    return list(state, state.own).map(({ look, timer }) => `${look.label} ${timer.share}`);
  };
  assert.deepEqual(shown(120, statusesOf), ["Stuck 0.5", "Hot 1"]);
  assert.deepEqual(shown(120, badgesOf), ["Laser 0.75", "Stuck 0.5"]);
  assert.deepEqual(shown(240, badgesOf), ["Laser 0.5"]);
  assert.equal(dialAt(0, "fire", { stuckUntil: 240 }).look.label, "Stuck");
});

test("a blast is shown where it caught the rider, not at the bomb", () => {
  const blast = { ...death(1, "me", "me", { x: 90 }), blast: true };
  const { crash } = stateAfter(sync(0, "me"), blast).own;
  assert.deepEqual([crash.blast, crash.cause, crash.x], [true, "own", 90]);
});

test("every mouse button dashes in an arena with nothing else to do", () => {
  const buttons = (list) => [0, 1, 2, 3].map((button) => buttonAction(button, { rules: list }));
  assert.deepEqual(buttons(EVERYTHING), ["fire", "dash", "jump", undefined]);
  assert.deepEqual(buttons([SPRINT]), ["dash", "dash", "dash", undefined]);
});

function actionsIn(t, state) {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const sent = [];
  return [new Actions(state, (message) => sent.push(message)), sent];
}

test("a press is one action, and one that the arena lacks is not sent", (t) => {
  const [actions, sent] = actionsIn(t, stateAt(0, [RUSH, SHIELD]));
  actions.press("dash");
  actions.press("fire");
  t.mock.timers.tick(1000);
  assert.deepEqual(sent, [{ type: "action", action: "dash" }]);
});

test("a held button asks for a repeating move's next burst near the end of this one, until let go", (t) => {
  const state = stateAt(0, [SPRINT], { sprintUntil: 30, sprintReady: 30 });
  const [actions, sent] = actionsIn(t, state);
  actions.press("dash");
  t.mock.timers.tick(50);
  state.time = timeOf(20);
  t.mock.timers.tick(50);
  actions.release("dash");
  t.mock.timers.tick(1000);
  assert.deepEqual(
    sent.map(({ tick }) => tick),
    [undefined, 30],
  );
});
