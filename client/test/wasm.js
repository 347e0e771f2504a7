import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Sim } from "../src/sim/sim.js";

const built = gunzipSync(readFileSync(new URL("../sim.wasm.gz", import.meta.url)));
const compiled = WebAssembly.compile(built);

/** Loads the page's own WebAssembly file into a sim. */
export async function loaded(sim = new Sim()) {
  await sim.load(() => compiled);
  assert.equal(sim.status, "ready");
  return sim;
}
