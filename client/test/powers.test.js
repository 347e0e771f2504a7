import assert from "node:assert/strict";
import { test } from "node:test";
import { Actions } from "../src/input/actions.js";
import { buttonAction } from "../src/input/mouse_buttons.js";
import { readMove, readPickup } from "../src/ui/power_bar.js";
import { death, settings, stateAfter, sync, timeOf } from "./messages.js";

const PARTY = { jumpTicks: 60, jumpCooldown: 240, dashTicks: 30, gun: true, holdTicks: 480 };
const SNAKE = { dashTicks: 30, dashCooldown: 30, startLength: 200 };

function stateAt(tick, mode, powers) {
  return Object.assign(stateAfter(settings(mode), sync(0, "me", { powers })), {
    time: timeOf(tick),
  });
}

test("a move's dial drains, fills again, and is ready", () => {
  const at = (tick) => {
    const state = stateAt(tick, PARTY, { jumpUntil: 60, jumpReady: 240 });
    const { status, share } = readMove(state, state.own, "jump");
    return `${status} ${share}`;
  };
  assert.deepEqual([15, 180, 240].map(at), ["active 0.75", "cooling 0.75", "ready 1"]);
});

test("a pickup's dial warns of its end, and has a key only for a weapon", () => {
  const at = (tick, holds) => {
    const state = stateAt(tick, PARTY, { holds, holdsUntil: 480 });
    const { look, status, manual } = readPickup(state, state.own);
    return [look.label, status, manual];
  };
  assert.deepEqual(at(0, "gun"), ["Gun", "active", true]);
  assert.deepEqual(at(420, "hammer"), ["Hammer", "ending", false]);
  assert.equal(at(0, "from a newer server")[1], "empty");
});

test("a blast is shown where it caught the rider, not at the bomb", () => {
  const blast = { ...death(1, "me", "me", { x: 90 }), blast: true };
  const { crash } = stateAfter(sync(0, "me"), blast).own;
  assert.deepEqual([crash.blast, crash.cause, crash.x], [true, "own", 90]);
});

test("every mouse button dashes in an arena with nothing else to do", () => {
  const buttons = (mode) => [0, 1, 2, 3].map((button) => buttonAction(button, mode));
  assert.deepEqual(buttons(PARTY), ["fire", "dash", "jump", undefined]);
  assert.deepEqual(buttons(SNAKE), ["dash", "dash", "dash", undefined]);
});

function actionsIn(t, state) {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const sent = [];
  return [new Actions(state, (message) => sent.push(message)), sent];
}

test("in party a press is one action, and one that the arena lacks is not sent", (t) => {
  const [actions, sent] = actionsIn(t, stateAt(0, { ...PARTY, gun: false }));
  actions.press("dash");
  actions.press("fire");
  t.mock.timers.tick(1000);
  assert.deepEqual(sent, [{ type: "action", action: "dash" }]);
});

test("a held dash asks for a snake's next burst near the end of this one, until let go", (t) => {
  const state = stateAt(0, SNAKE, { dashUntil: 30, dashReady: 30 });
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
