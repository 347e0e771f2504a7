import assert from "node:assert/strict";
import { test } from "node:test";
import { createRoom, fetchInvitation, findRoom, listRooms, listScores } from "../src/net/api.js";
import { Password, password } from "../src/net/password.js";

const REFUSAL = { code: "password_needed", message: "No." };

function useStorage(items = new Map()) {
  const value = { getItem: (key) => items.get(key), setItem: (key, item) => items.set(key, item) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}

test("a password outlasts the page, or with no storage lasts as long as it", () => {
  useStorage();
  new Password().remember("sesame");
  assert.equal(new Password().text, "sesame");

  useStorage(null);
  const unstored = new Password();
  unstored.remember("sesame");
  assert.deepEqual([unstored.text, new Password().text], ["sesame", ""]);
});

test("the routes of rooms get the password in ASCII, and no other does", async (t) => {
  useStorage();
  globalThis.location = { href: "http://game.test/" };
  const fetched = t.mock.method(globalThis, "fetch", async () => Response.json({}));
  password.remember("süß 100%");
  await Promise.all([listRooms(), findRoom("A"), fetchInvitation("A"), createRoom(), listScores()]);
  const sent = fetched.mock.calls.map((call) =>
    call.arguments[1].headers?.get("X-Tronio-Password"),
  );
  assert.deepEqual(sent, [...Array(4).fill("s%C3%BC%C3%9F%20100%25"), undefined]);
});

test("a refusal forgets only the password that was sent", async (t) => {
  useStorage();
  t.mock.method(globalThis, "fetch", async () => Response.json(REFUSAL, { status: 401 }));
  password.remember("old");
  const late = listRooms();
  password.remember("new");
  await Promise.all([late, listRooms("a guess"), listRooms("\ud800")]);
  assert.deepEqual([password.text, password.changed], ["new", false]);
  await listRooms();
  assert.deepEqual([password.text, password.changed], ["", true]);
});
