/** @import { Point } from "../model/geometry.js" */
/** @import { Director } from "./director.js" */
import { distance } from "../model/geometry.js";

/** CSS pixels that a pointer must move to be a drag, so that a tap does not free the camera. */
const SLOP = 6;
/** The scrolling that doubles the magnification, in pixels and in lines. */
const WHEEL_DOUBLES = [400, 12];
/** The value of `PointerEvent.buttons` while only the main button is down. */
const MAIN_BUTTON = 1;

/**
 * Moves the camera by a drag, and zooms by the wheel or a pinch.
 *
 * @param {HTMLElement} surface
 * @param {() => Director | undefined} director
 */
export function listenToGestures(surface, director) {
  /** Where each pointer that is down last was, by pointer ID. @type {Map<number, Point>} */
  const held = new Map();
  let dragging = false;
  /** A director measures from the middle, in shares of the longer side. @param {Point} point */
  const place = ({ x, y }) => {
    const { left, top, width, height } = surface.getBoundingClientRect();
    const side = Math.max(width, height);
    return { x: (x - left - width / 2) / side, y: (y - top - height / 2) / side };
  };

  surface.addEventListener("pointerdown", ({ pointerId, x, y }) => {
    surface.setPointerCapture(pointerId);
    dragging = held.size > 0;
    held.set(pointerId, { x, y });
  });
  surface.addEventListener("pointermove", ({ pointerId, x, y, buttons }) => {
    const from = held.get(pointerId);
    const to = { x, y };
    if (!from || (!dragging && distance(from, to) < SLOP)) return;
    dragging = true;
    held.set(pointerId, to);
    const a = place(from);
    const b = place(to);
    const slides = held.size > 1 || buttons > MAIN_BUTTON;
    director()?.drag((b.x - a.x) / held.size, (b.y - a.y) / held.size, slides);
    const other = [...held].find(([id]) => id !== pointerId)?.[1];
    if (!other || distance(from, other) === 0) return;
    const middle = place({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    director()?.zoom(distance(to, other) / distance(from, other), middle.x, middle.y);
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("lostpointercapture", ({ pointerId }) => held.delete(pointerId));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = place(event);
      director()?.zoom(2 ** (-event.deltaY / WHEEL_DOUBLES[Math.min(event.deltaMode, 1)]), x, y);
    },
    { passive: false },
  );
}
