import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Bindings, CONTROLS } from "../src/input/bindings.js";
import { KeyLabels } from "../src/input/key_labels.js";

const stored = new Map();
globalThis.localStorage = {
  getItem: (key) => stored.get(key),
  setItem: (key, value) => stored.set(key, value),
};
beforeEach(() => stored.clear());

const codesOf = (bindings) => Object.fromEntries(CONTROLS.map((c) => [c, bindings.codeOf(c)]));
const DEFAULTS = codesOf(new Bindings());

test("a new key is remembered, until the defaults are asked for", () => {
  new Bindings().bind("dash", { code: "ShiftLeft", key: "Shift" });
  assert.deepEqual(codesOf(new Bindings()), { ...DEFAULTS, dash: "ShiftLeft" });
  new Bindings().reset();
  assert.deepEqual(codesOf(new Bindings()), DEFAULTS);
});

test("keys that are changed in two tabs both stay", () => {
  const [first, second] = [new Bindings(), new Bindings()];
  first.bind("up", { code: "KeyI" });
  second.bind("dash", { code: "KeyJ" });
  assert.deepEqual(codesOf(new Bindings()), { ...DEFAULTS, up: "KeyI", dash: "KeyJ" });
});

test("changes add up in a tab whose storage is full", (t) => {
  const bindings = new Bindings();
  bindings.bind("fire", { code: "KeyK" });
  t.mock.method(localStorage, "setItem", () => {
    throw new Error("full");
  });
  bindings.bind("up", { code: "KeyI" });
  bindings.bind("dash", { code: "KeyJ" });
  assert.deepEqual(codesOf(bindings), { ...DEFAULTS, fire: "KeyK", up: "KeyI", dash: "KeyJ" });
});

test("two controls that clash swap keys", () => {
  const bindings = new Bindings();
  assert.deepEqual(bindings.bind("jump", { code: DEFAULTS.up }), { bound: true, swapped: "up" });
  assert.deepEqual(codesOf(bindings), { ...DEFAULTS, jump: DEFAULTS.up, up: DEFAULTS.jump });
  assert.equal(bindings.bind("jump", { code: DEFAULTS.up }).swapped, undefined);
});

test("keys that the page or the browser needs are refused", () => {
  const bindings = new Bindings();
  const codes = ["Escape", "Enter", "NumpadEnter", "ArrowUp", "KeyM", "Tab", "F5", "AltLeft", ""];
  for (const key of [...codes.map((code) => ({ code })), { code: "Semicolon", key: "m" }]) {
    assert.equal(bindings.bind("fire", key).bound, false, key.code);
  }
  assert.deepEqual(codesOf(bindings), DEFAULTS);
});

test("bad stored data gives the defaults", () => {
  const changes = [
    { jump: "Escape" },
    { jump: DEFAULTS.up },
    { jump: ["KeyJ"] },
    { up: undefined },
  ];
  const tables = changes.map((change) => JSON.stringify({ ...DEFAULTS, ...change }));
  for (const text of ["{", "7", '"text"', "[]", '{"KeyW":{},"KeyA":"<b>"}', ...tables]) {
    stored.set("tronio.keys", text).set("tronio.keyLabels", text);
    assert.deepEqual(codesOf(new Bindings()), DEFAULTS, text);
    assert.deepEqual([new KeyLabels().of("KeyW"), new KeyLabels().of("KeyA")], ["W", "A"]);
  }
});

test("keys are labelled as on QWERTY until more is known", async () => {
  const labels = new KeyLabels();
  await labels.ask({});
  await labels.ask({ keyboard: { getLayoutMap: () => Promise.reject(new Error("framed")) } });
  assert.deepEqual(
    ["KeyW", "Digit1", "Slash", "ShiftLeft", "Numpad0", "Space"].map((code) => labels.of(code)),
    ["W", "1", "/", "Left Shift", "Numpad 0", "Space"],
  );
});

test("the browser's layout labels the keys", async () => {
  const labels = new KeyLabels();
  const layout = new Map(Object.entries({ KeyW: "z", Minus: "ß" }));
  await labels.ask({ keyboard: { getLayoutMap: async () => layout } });
  assert.deepEqual([labels.of("KeyW"), labels.of("Minus")], ["Z", "ß"]);
});

test("a plain press teaches its label for good, and a shifted or dead one does not", () => {
  const labels = new KeyLabels();
  labels.learn({ code: "KeyW", key: "ц" });
  labels.learn({ code: "Digit1", key: "!", shiftKey: true });
  labels.learn({ code: "Equal", key: "Dead" });
  assert.deepEqual(
    ["KeyW", "Digit1", "Equal"].map((code) => new KeyLabels().of(code)),
    ["Ц", "1", "="],
  );
});

test("keys stored before there were others all stay, and the newer controls get free ones", () => {
  const old = {
    up: "KeyR",
    left: "KeyQ",
    down: "KeyC",
    right: "KeyJ",
    jump: "Space",
    dash: "ShiftLeft",
    fire: "KeyF",
  };
  stored.set("tronio.keys", JSON.stringify(old));
  const onCycle = new Bindings();
  assert.deepEqual(codesOf(onCycle), { ...old, heavy: "KeyE", view: "KeyZ" });

  const onFoot = new Bindings(onCycle);
  assert.equal(onFoot.codeOf("right"), "KeyJ");
  const codes = onFoot.controls.map((control) => onFoot.codeOf(control));
  assert.equal(new Set(codes.filter(Boolean)).size, 10);
  assert.equal(stored.get("tronio.keys"), JSON.stringify(old));
});

test("the keys on foot follow a cycle's directions, until they are changed themselves", () => {
  const onCycle = new Bindings();
  const onFoot = new Bindings(onCycle);
  const usual = { ...DEFAULTS, dash: "ShiftLeft", fire: "KeyJ", heavy: "KeyK" };
  assert.deepEqual(codesOf(onFoot), usual);
  onCycle.bind("up", { code: "KeyI" });
  assert.equal(onFoot.controlOf("KeyI"), "up");

  onFoot.bind("behind", { code: "KeyX" });
  onCycle.reset();
  const reloaded = new Bindings(new Bindings());
  assert.deepEqual([reloaded.codeOf("up"), reloaded.codeOf("behind")], ["KeyI", "KeyX"]);
  assert.deepEqual(codesOf(new Bindings()), DEFAULTS);
});
