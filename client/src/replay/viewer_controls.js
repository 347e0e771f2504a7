/** @import { CameraMode, Director } from "./director.js" */
/** @import { PlayClock } from "./play_clock.js" */
import { byId } from "../ui/dom.js";
import { SPEEDS } from "./play_clock.js";

/** @typedef {{clock: PlayClock, director: Director}} Controlled */

/** One key press pans by this share of the picture, or magnifies by this factor. */
const PAN = 0.05;
const ZOOM = 1.25;

/**
 * @param {CameraMode} mode
 * @returns {(viewer: Controlled) => void}
 */
const camera = (mode) => (viewer) => {
  viewer.director.mode = mode;
};

/**
 * Each control's button, its keys as `KeyboardEvent.key` in lower case, and its work.
 *
 * @type {[id: string | null, keys: string[], run: (viewer: Controlled) => void][]}
 */
const CONTROLS = [
  ["pause", [" "], ({ clock }) => clock.toggle()],
  ["step-back", [","], ({ clock }) => clock.step(-1)],
  ["step-on", ["."], ({ clock }) => clock.step(1)],
  ["previous-kill", ["p"], ({ clock }) => clock.jumpToKill(-1)],
  ["next-kill", ["n"], ({ clock }) => clock.jumpToKill(1)],
  [null, ["<"], ({ clock }) => clock.changeSpeed(-1)],
  [null, [">"], ({ clock }) => clock.changeSpeed(1)],
  [
    "speed",
    [],
    ({ clock }) => {
      clock.speed = SPEEDS[(SPEEDS.indexOf(clock.speed) + 1) % SPEEDS.length];
    },
  ],
  ["camera-follow", [], camera("follow")],
  [
    null,
    ["1"],
    (viewer) =>
      viewer.director.mode === "follow" ? viewer.director.cycle(1) : camera("follow")(viewer),
  ],
  ["camera-free", ["2"], camera("free")],
  ["camera-recorder", ["3"], camera("recorder")],
  ["follow-previous", [], ({ director }) => director.cycle(-1)],
  ["follow-next", [], ({ director }) => director.cycle(1)],
  [null, ["+", "="], ({ director }) => director.zoom(ZOOM)],
  [null, ["-"], ({ director }) => director.zoom(1 / ZOOM)],
  [null, ["shift arrowleft"], ({ director }) => director.pan(-PAN, 0)],
  [null, ["shift arrowright"], ({ director }) => director.pan(PAN, 0)],
  [null, ["shift arrowup"], ({ director }) => director.pan(0, -PAN)],
  [null, ["shift arrowdown"], ({ director }) => director.pan(0, PAN)],
];

/** @param {() => Controlled | null} viewer Null unless the viewer has the keys. */
export function listenToControls(viewer) {
  for (const [id, , run] of CONTROLS) {
    if (!id) continue;
    byId(id).addEventListener("click", () => {
      const controlled = viewer();
      if (controlled) run(controlled);
    });
  }
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const controlled = viewer();
    if (!controlled || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key?.toLowerCase();
    const names = [key, event.shiftKey ? `shift ${key}` : key];
    const run = CONTROLS.find(([, keys]) => keys.some((each) => names.includes(each)))?.[2];
    if (!run) return;
    // Ahead of the game's own keys, where P and Space mean something else.
    event.preventDefault();
    event.stopPropagation();
    if (!(event.repeat && key === " ")) run(controlled);
  };
  addEventListener("keydown", press, { capture: true });
}
