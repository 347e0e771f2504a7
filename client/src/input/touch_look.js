/** @import { Orbit } from "../draw/orbit.js" */
/** @import { Point } from "../model/geometry.js" */

/** Radians for each CSS pixel that a finger moves. A thumb's stroke is short. */
const SENSITIVITY = 0.009;
/** A thumb that moves sideways also travels in an arc, which should not tip the camera much. */
const PITCH_SHARE = 0.5;

/**
 * A finger that drags aims the camera.
 *
 * @param {HTMLElement} surface
 * @param {Orbit} orbit
 * @param {(event: PointerEvent) => boolean} wanted Whether a finger that lands is for the camera.
 */
export function listenToTouchLook(surface, orbit, wanted) {
  /** @type {{pointerId: number, at: Point} | null} */
  let drag = null;

  surface.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !wanted(event)) return;
    drag = { pointerId: event.pointerId, at: { x: event.clientX, y: event.clientY } };
  });
  surface.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (drag?.pointerId !== pointerId) return;
    const right = (x - drag.at.x) * SENSITIVITY;
    const down = (y - drag.at.y) * SENSITIVITY * PITCH_SHARE;
    orbit.turn(right, down, performance.now());
    drag.at = { x, y };
  });

  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => {
    if (drag?.pointerId === pointerId) drag = null;
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
}
