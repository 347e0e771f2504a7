/** @import { Controls, Push, Side } from "./controls.js" */
/** @import { Point } from "../model/geometry.js" */
/** @import { Action } from "../net/protocol.js" */
import { dragBase, stickPush } from "./stick.js";

// In CSS pixels. The radius matches #thumbstick in styles/hud.css.
const RADIUS = 48;
const DEAD_ZONE = 10;
const FULL_RUN = 36;

/**
 * A thumbstick that appears wherever a finger lands. The latest finger has it.
 *
 * @param {HTMLElement} surface
 * @param {HTMLElement} stick Placed through its custom properties.
 * @param {Controls} controls
 * @param {(event: PointerEvent) => boolean} wanted Whether a finger that lands is for the stick.
 * @returns {{aim: () => void, drop: () => void}} `aim` reports the direction of the stick, if it is
 *   held, and `drop` lets go of it.
 */
export function listenToThumbstick(surface, stick, controls, wanted) {
  /** @type {{pointerId: number, base: Point, push: Push | null} | null} */
  let grip = null;

  const aim = () => {
    if (grip?.push) controls.aim(grip.push.angle);
    controls.walk(grip?.push ?? null);
  };

  const drop = () => {
    grip = null;
    stick.hidden = true;
    controls.walk(null);
  };

  /** @param {PointerEvent} event */
  const move = ({ pointerId, clientX: x, clientY: y }) => {
    if (grip?.pointerId !== pointerId) return;
    const base = dragBase(grip.base, { x, y }, RADIUS);
    grip.base = base;
    stick.style.setProperty("--base", `${base.x}px ${base.y}px`);
    stick.style.setProperty("--knob", `${x - base.x}px ${y - base.y}px`);
    grip.push = stickPush({ x: x - base.x, y: y - base.y }, DEAD_ZONE, FULL_RUN);
    aim();
  };

  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => {
    if (grip?.pointerId === pointerId) drop();
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !wanted(event)) return;
    grip = {
      pointerId: event.pointerId,
      base: { x: event.clientX, y: event.clientY },
      push: null,
    };
    stick.hidden = false;
    move(event);
  });
  surface.addEventListener("pointermove", move);
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  // A resting thumb is not a long press.
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  return { aim, drop };
}

/**
 * A finger on either half of the surface turns that way. The latest finger wins.
 *
 * @param {HTMLElement} surface
 * @param {Controls} controls
 */
export function listenToTouchSides(surface, controls) {
  /** Each finger's side, by pointer, in the order they landed. @type {Map<number, Side>} */
  const fingers = new Map();
  const report = () => {
    const side = [...fingers.values()].at(-1) ?? 0;
    document.body.dataset.turn = String(side);
    controls.turn(side);
  };

  /** @param {PointerEvent} event */
  const hold = ({ pointerId, clientX }) => {
    fingers.set(pointerId, clientX < innerWidth / 2 ? -1 : 1);
    report();
  };
  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => {
    const wasHeld = fingers.delete(pointerId);
    if (wasHeld) report();
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") hold(event);
  });
  surface.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) hold(event);
  });
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
}

/**
 * A button acts as the finger lands. A click would wait for it to lift, and never comes for a
 * second finger.
 *
 * @param {HTMLElement} button
 * @param {Action} action
 * @param {Controls} controls
 */
export function listenToTouchButton(button, action, controls) {
  button.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    controls.press(action);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(type, () => controls.release(action));
  }
  // If the rider dies under the finger, the tap would click whatever has taken the button's place.
  button.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
