import assert from "node:assert/strict";
import { test } from "node:test";
import { TabAlerts } from "../src/tab/tab_alerts.js";
import { login, room } from "./messages.js";

/** A hidden tab that is alone in a lobby, on a hand-turned clock. */
function inLobby(t) {
  const page = Object.assign(new EventTarget(), { title: "Tron.io", hidden: true });
  const tab = { page, chimes: 0, now: 0 };
  t.mock.method(performance, "now", () => tab.now);
  tab.alerts = new TabAlerts(page, () => tab.chimes++);
  tab.hear = (...messages) => {
    for (const message of messages) tab.alerts.hear(message);
    return [page.title, tab.chimes];
  };
  assert.deepEqual(tab.hear(login("me"), room(0, "lobby")), ["Tron.io", 0]);
  return tab;
}

const WITH_BO = { me: {}, Bo: {} };

test("a guest and a start each change the title and chime, until the player looks", (t) => {
  const { page, hear } = inLobby(t);
  assert.deepEqual(hear(room(2, "lobby", WITH_BO)), ["Bo has joined · Tron.io", 1]);
  assert.deepEqual(hear(room(4, "countdown", WITH_BO)), ["The game has started · Tron.io", 2]);
  page.hidden = false;
  page.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual(hear(room(6, "matchOver"), room(8, "round", WITH_BO)), ["Tron.io", 2]);
});

test("bots, readiness and further rounds are no news", (t) => {
  const { hear } = inLobby(t);
  const members = { me: { ready: true }, Bot: { bot: true } };
  assert.deepEqual(hear(room(2, "lobby", members)), ["Tron.io", 0]);
  const phases = ["countdown", "round", "roundOver", "countdown", "matchOver"];
  assert.deepEqual(hear(...phases.map((phase) => room(4, phase))), [
    "The game is over · Tron.io",
    1,
  ]);
});

test("a crowd rings once, and does not hide a start", (t) => {
  const tab = inLobby(t);
  const crowd = { ...WITH_BO, Cy: {} };
  const arrivals = [room(2, "lobby", WITH_BO), room(4, "lobby", crowd)];
  assert.deepEqual(tab.hear(...arrivals), ["Cy has joined · Tron.io", 1]);
  tab.hear(room(6, "round", crowd));
  tab.now += 3000;
  assert.deepEqual(tab.hear(room(8, "round", { ...crowd, Di: {} })), [
    "The game has started · Tron.io",
    3,
  ]);
});

test("a conversation rings once", (t) => {
  const tab = inLobby(t);
  const line = { type: "chat", id: "Bo", name: "Bo", text: "Are you there?" };
  tab.hear(line);
  tab.now += 60_000;
  assert.deepEqual(tab.hear(line), ["Bo has written · Tron.io", 1]);
});

test("a resumed seat hears what it missed, and a new seat does not compare two rooms", (t) => {
  const { hear } = inLobby(t);
  assert.deepEqual(hear(login("me"), room(2, "lobby", WITH_BO)), ["Bo has joined · Tron.io", 1]);
  assert.equal(hear(login("new"), room(0, "round", { new: {}, Cy: {} }))[1], 1);
});

test("getting in after a wait is news, and a quick reconnection is not", (t) => {
  const { alerts, hear } = inLobby(t);
  alerts.seatChanged("lost", "seated");
  assert.deepEqual(hear(), ["Tron.io", 0]);
  alerts.seatChanged("busy", "seated");
  assert.deepEqual(hear(), ["You are in the game · Tron.io", 1]);
});
