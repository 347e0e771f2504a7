import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Bindings, CONTROLS, fixedCommand } from "../src/input/bindings.js";
import { keySets } from "../src/input/key_sets.js";
import { Couch } from "../src/net/couch.js";

beforeEach(() => {
  const items = new Map();
  const value = { getItem: (key) => items.get(key), setItem: (key, item) => items.set(key, item) };
  Object.defineProperty(globalThis, "sessionStorage", { value, configurable: true });
});

/** A couch on a newly loaded page, and what it sends. */
function load() {
  const sent = [];
  const couch = new Couch(
    (message) => sent.push(message),
    () => {},
  );
  couch.loggedIn(false);
  return { couch, sent };
}

const seat = (number, id) => ({ type: "seat", seat: number, player: { id, name: id } });
const sourcesOf = (couch) => couch.players.map(({ id, source }) => `${id}: ${source}`);

/** A couch with "bo" on keys and "cy" on a gamepad. */
function ofThree() {
  const { couch, sent } = load();
  couch.join("keys 0");
  couch.join("pad 1");
  couch.hear(seat(1, "bo"));
  couch.hear(seat(2, "cy"));
  sent.length = 0;
  return { couch, sent };
}

test("each source asks once, and gets the answer that is its own", () => {
  const { couch, sent } = load();
  for (const source of ["keys 0", "keys 0", "keys 1", "pad 0"]) couch.join(source);
  assert.deepEqual(
    sent.map(({ name }) => name),
    ["Player 2", "Player 3", "Player 4"],
  );
  couch.hear(seat(1, "bo"));
  couch.hear({ type: "error", code: "room_full" });
  couch.hear(seat(2, "cy"));
  assert.deepEqual(sourcesOf(couch), ["bo: keys 0", "cy: pad 0"]);
});

test("after a reload each player has the same keys or gamepad", () => {
  ofThree();
  const { couch, sent } = load();
  couch.hear(seat(1, "bo"));
  couch.hear(seat(2, "cy"));
  assert.deepEqual([sourcesOf(couch), sent], [["bo: keys 0", "cy: pad 1"], []]);
});

test("if the seats had gone, everybody asks again", () => {
  const { couch, sent } = ofThree();
  couch.loggedIn(true);
  couch.hear(seat(1, "new bo"));
  couch.hear(seat(2, "new cy"));
  assert.deepEqual([sourcesOf(couch), sent.length], [["new bo: keys 0", "new cy: pad 1"], 2]);
});

test("a seat that a closed tab left goes to the next who joins", () => {
  const { couch, sent } = load();
  couch.hear(seat(3, "di"));
  couch.join("keys 2");
  assert.deepEqual([sourcesOf(couch), sent], [["di: keys 2"], []]);
});

test("a player who has left or was removed does not come back with a new login", () => {
  const { couch, sent } = ofThree();
  couch.leave(1);
  couch.hear({ type: "room", members: [{ id: "me" }] });
  couch.loggedIn(true);
  assert.deepEqual(sent, [{ type: "logout", seat: 1 }]);
});

for (const onFoot of [false, true]) {
  test(`no two players share a key, whichever keys the first has chosen, on ${onFoot ? "foot" : "a cycle"}`, () => {
    const usual = keySets(new Bindings(), onFoot).flatMap(Object.values);
    for (let first = 0; first < usual.length; first++) {
      const bindings = new Bindings();
      const chosen = [...usual.slice(first), "Home", "End", "Insert"].slice(0, CONTROLS.length);
      for (const [i, code] of chosen.entries()) bindings.bind(CONTROLS[i], { code });

      const others = keySets(bindings, onFoot).flatMap(Object.values);
      const all = [...others, ...CONTROLS.map((control) => bindings.codeOf(control))];
      assert.equal(new Set(all).size, 9 + 5 * (onFoot ? 8 : 6));
      assert.deepEqual(
        others.filter((code) => !code || fixedCommand({ code })),
        [],
      );
    }
  });
}
