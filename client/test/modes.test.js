import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { ModeList, modeNamed } from "../src/model/modes.js";
import { builtinModes } from "../src/sim/practice.js";
import { numberText, parseNumber, rangeText, steppedNumber } from "../src/ui/room/numbers.js";
import { describeGame } from "../src/ui/wording.js";
import { loaded } from "./wasm.js";

const RELAY = { name: "relay", label: "Relay race", scoreLabel: "Laps", rounds: true };

test("the modes are asked for until they come, and again only once they may be stale", async () => {
  const answers = [{ fault: {} }, { value: [RELAY] }, { value: [{ ...RELAY }] }];
  const list = new ModeList(async () => answers.shift());
  for (const now of [0, 1000]) await list.refresh(now);
  assert.deepEqual([list.all, answers.length], [[], 2]);
  for (const now of [3000, 99_000]) await list.refresh(now);
  assert.deepEqual([list.all, answers.length], [[RELAY], 1]);

  const before = list.all;
  list.expire();
  await list.refresh(99_000);
  assert.equal(answers.length, 0);
  assert.equal(list.all, before);
});

test("a mode that the server does not list goes by its name", () => {
  assert.deepEqual(
    ["relay", "tag"].map((name) => modeNamed(name, [RELAY]).label),
    ["Relay race", "Tag"],
  );
  assert.equal(describeGame({ mode: "relay", rounds: 2 }, [RELAY]), "Relay race · First to 2 wins");
  assert.equal(describeGame({ mode: "relay", rounds: 2 }, []), "Relay");
});

const WAIT = { type: "ticks", default: 30, min: 1, max: 3600 };
const FACTOR = { type: "number", default: 1.75, min: 1, max: 30.4 };

test("a time is read and typed in seconds, and every tick survives that", () => {
  assert.equal(rangeText(WAIT), "0.02 to 60 s · default 0.5");
  for (let ticks = WAIT.min; ticks <= WAIT.max; ticks++) {
    assert.equal(parseNumber(WAIT, numberText(WAIT, ticks)), ticks);
  }
});

test("a typed number is brought into range, and nothing means the default", () => {
  const typed = ["2,5", "99", "-3", " ", "fast", "Infinity"];
  assert.deepEqual(
    typed.map((text) => parseNumber(FACTOR, text)),
    [2.5, 30.4, 1, 1.75, null, null],
  );
});

test("a gamepad steps a number by a little, and never by nothing", () => {
  const count = { type: "whole", default: 3, min: 1, max: 9 };
  const steps = [WAIT, FACTOR, count].map((option) => steppedNumber(option, option.default, 1));
  assert.deepEqual(steps, [31, 1.85, 4]);
});

test("no module but the optional art names a pickup or a mode", async () => {
  const modes = builtinModes(await loaded());
  const pickups = modes.flatMap(({ rules = [] }) => rules.filter(({ pickup }) => pickup));
  const names = [...modes, ...pickups].map(({ name }) => name);
  assert.ok(names.length > 3);

  const folder = new URL("../src/", import.meta.url);
  const word = new RegExp(`\\b(${names.join("|")})s?\\b`, "i");
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".js"));
  const naming = files.filter((path) => word.test(readFileSync(new URL(path, folder), "utf8")));
  const optionalArt = ["draw/art.js", "draw3d/on_foot/art.js"];
  assert.deepEqual(
    naming.filter((path) => !optionalArt.includes(path)),
    [],
  );
});
