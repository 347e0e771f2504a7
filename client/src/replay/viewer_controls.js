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
const camera = (mode) => (viewer) => viewer.director.choose(mode);

/**
 * Each control's button, its keys as `KeyboardEvent.key` in lower case, and its work.
 *
 * @type {[id: string | null, keys: string[], run: (viewer: Controlled) => void][]}
 */
const CONTROLS = [
  ["pause", [" "], ({ clock }) => clock.toggle()],
  ["step-back", [","], ({ clock }) => clock.step(-1)],
  ["step-on", ["."], ({ clock }) => clock.step(1)],
  ["previous-kill", ["p"], ({ clock, director }) => director.showKill(clock.jumpToKill(-1))],
  ["next-kill", ["n"], ({ clock, director }) => director.showKill(clock.jumpToKill(1))],
  [null, ["home"], ({ clock }) => clock.seek(clock.first)],
  [null, ["end"], ({ clock }) => clock.seek(clock.last)],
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
  ["viewer-3d", ["4"], ({ director }) => director.switchView()],
  ["follow-previous", [], ({ director }) => director.cycle(-1)],
  ["follow-next", [], ({ director }) => director.cycle(1)],
  [null, ["+", "="], ({ director }) => director.zoom(ZOOM)],
  [null, ["-"], ({ director }) => director.zoom(1 / ZOOM)],
  [null, ["shift arrowleft"], ({ director }) => director.nudge(-PAN, 0)],
  [null, ["shift arrowright"], ({ director }) => director.nudge(PAN, 0)],
  [null, ["shift arrowup"], ({ director }) => director.nudge(0, -PAN)],
  [null, ["shift arrowdown"], ({ director }) => director.nudge(0, PAN)],
];

/** @param {() => Controlled | null} viewer Null while it is closed. */
export function listenToButtons(viewer) {
  for (const [id, , run] of CONTROLS) {
    if (!id) continue;
    byId(id).addEventListener("click", () => {
      const controlled = viewer();
      if (controlled) run(controlled);
    });
  }
}

/**
 * @param {Controlled} viewer
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is one of the viewer's.
 */
export function pressKey(viewer, event) {
  const key = event.key?.toLowerCase();
  // A button that has the focus presses itself.
  if (key === " " && event.target instanceof HTMLButtonElement) return false;
  const names = [key, event.shiftKey ? `shift ${key}` : key];
  const run = CONTROLS.find(([, keys]) => keys.some((each) => names.includes(each)))?.[2];
  if (run && !(event.repeat && key === " ")) run(viewer);
  return run !== undefined;
}
