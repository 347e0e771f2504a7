import assert from "node:assert/strict";
import { test } from "node:test";

let pages = 0;

/** The function as a newly loaded page has it. */
async function newPage() {
  return (await import(`../src/net/device.js?${pages++}`)).deviceSecret;
}

/** Gives the page a storage area, or with no items one that throws. */
function provide(area, items) {
  const storage = {
    getItem: (key) => items.get(key),
    setItem: (key, item) => items.set(key, item),
  };
  Object.defineProperty(globalThis, area, { value: storage, configurable: true });
}

test("every page of a browser has one secret, and another browser has another", async () => {
  provide("sessionStorage", null);
  provide("localStorage", new Map());
  const secret = (await newPage())();
  assert.match(secret, /^[0-9a-f]{32}$/);
  assert.equal((await newPage())(), secret);
  provide("localStorage", new Map());
  assert.notEqual((await newPage())(), secret);
});

test("a stored value that the server would refuse, or anybody could guess, is replaced", async () => {
  for (const stored of ["7", '""', '"short"', JSON.stringify("x".repeat(129)), "{"]) {
    provide("localStorage", new Map([["tronio.device", stored]]));
    assert.match((await newPage())(), /^[0-9a-f]{32}$/);
  }
});

test("without localStorage the secret outlasts a reload, and without any it lasts for the page", async () => {
  provide("localStorage", null);
  provide("sessionStorage", new Map());
  assert.equal((await newPage())(), (await newPage())());
  provide("sessionStorage", null);
  const deviceSecret = await newPage();
  assert.equal(deviceSecret(), deviceSecret());
});
