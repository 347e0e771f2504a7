import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { markOf, sampleOf } from "../src/draw/patterns.js";
import { Bindings, CONTROLS } from "../src/input/bindings.js";
import { KeyLabels } from "../src/input/key_labels.js";
import { ChatLog } from "../src/model/chat_log.js";
import { Roster } from "../src/model/roster.js";
import { Seat } from "../src/net/seat.js";
import { readTicket } from "../src/net/ticket.js";
import { Stored } from "../src/tab/storage.js";
import { dice, json } from "./garbage.js";

const stored = new Map();
const area = { getItem: (key) => stored.get(key), setItem: (key, item) => stored.set(key, item) };
Object.assign(globalThis, { localStorage: area, sessionStorage: area });
beforeEach(() => stored.clear());

const KEYS = ["keys", "keyLabels", "mutedPlayers", "playerPatterns", "ticket", "ticket.ROOM"];
const WORDS = [...CONTROLS, "KeyW", "KeyJ", "me", "name", "token", "room", "mode", "practice"];

test("whatever is stored, the page starts with sound values and changes none of it", () => {
  const roll = dice(1);
  let resumed = 0;
  for (let i = 0; i < 3000; i++) {
    const whole = JSON.stringify(json(roll, WORDS));
    const item = roll(8) ? whole : whole.slice(0, roll(whole.length));
    for (const key of KEYS) stored.set(`tronio.${key}`, item);

    const [bindings, labels] = [new Bindings(), new KeyLabels()];
    const codes = CONTROLS.map((control) => bindings.codeOf(control));
    assert.equal(new Set(codes).size, CONTROLS.length, item);
    assert.ok(
      codes.every((code) => labels.of(code).length > 0),
      item,
    );
    assert.equal(new ChatLog().isMuted("somebody"), false, item);

    const roster = new Roster();
    roster.restorePatterns(new Stored("sessionStorage", "playerPatterns").readList());
    const { pattern } = roster.enrol({ id: "me", name: "Ada" });
    assert.ok(markOf(pattern) && sampleOf(pattern, 64).length > 0, item);

    for (const room of [undefined, "ROOM"]) {
      const seat = new Seat({ status: "ready" }, () => null);
      const saved = readTicket(room);
      if (saved) seat.join(saved);
      if (!seat.ticket) continue;
      resumed++;
      const { name, token = "", mode = "" } = seat.ticket;
      assert.ok(
        [name, token, mode].every((value) => typeof value === "string"),
        item,
      );
      assert.deepEqual([seat.ticket.room, seat.practising], [room, false], item);
    }
    assert.deepEqual(
      [...stored.values()],
      KEYS.map(() => item),
    );
  }
  assert.ok(resumed > 0);
});

test("a change keeps the fields that a later release has added", () => {
  stored.set("tronio.keys", '{"taunt":"KeyG"}').set("tronio.keyLabels", '{"KeyG":{"dead":true}}');
  new Bindings().bind("dash", { code: "KeyJ" });
  new KeyLabels().learn({ code: "KeyW", key: "z" });
  const { taunt, dash } = JSON.parse(stored.get("tronio.keys"));
  assert.deepEqual([taunt, dash], ["KeyG", "KeyJ"]);
  assert.equal(stored.get("tronio.keyLabels"), '{"KeyG":{"dead":true},"KeyW":"z"}');
});
