import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importLibraryAndViewer, importVideoDialog } from "../src/replay/on_demand.js";

const FOLDER = new URL("../src/replay/", import.meta.url);

/** The modules of replay/ that loading one of them brings with it, by their paths in that folder. */
function closureOf(path, found = new Set()) {
  const url = new URL(path, FOLDER);
  const name = url.href.replace(FOLDER.href, "./");
  if (!name.startsWith("./") || found.has(name)) return found;
  found.add(name);
  for (const [, specifier] of readFileSync(url, "utf8").matchAll(
    /^(?:import|}) .*from "(.+)";$/gm,
  )) {
    closureOf(new URL(specifier, url), found);
  }
  return found;
}

const namedBy = (load) => [...String(load).matchAll(/import\("(.+?)"\)/g)].map(([, path]) => path);

test("the page starts with only what recording and the kill cam need", () => {
  const wanted =
    "camera_track cap kill_cam on_demand persistence playback recorder replays store".split(" ");
  assert.deepEqual(
    [...closureOf("./replays.js")].sort(),
    wanted.map((name) => `./${name}.js`),
  );
});

test("each group names every module that it adds, so that none waits for another", () => {
  const loaded = closureOf("./replays.js");
  for (const load of [importLibraryAndViewer, importVideoDialog]) {
    const before = loaded.size;
    for (const path of namedBy(load)) closureOf(path, loaded);
    assert.deepEqual(namedBy(load).sort(), [...loaded].slice(before).sort());
  }
});
