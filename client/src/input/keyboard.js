/** @import { Command, Controls } from "./controls.js" */
import { stickAngle } from "./stick.js";

/** By physical key: the letters are WASD on QWERTY and ZQSD on AZERTY. */
const DIRECTIONS = new Map([
  ["ArrowUp", [0, -1]],
  ["ArrowLeft", [-1, 0]],
  ["ArrowDown", [0, 1]],
  ["ArrowRight", [1, 0]],
  ["KeyW", [0, -1]],
  ["KeyA", [-1, 0]],
  ["KeyS", [0, 1]],
  ["KeyD", [1, 0]],
]);

/** @type {Map<string, Command>} */
const COMMANDS = new Map([
  ["Space", "confirm"],
  ["Enter", "confirm"],
  ["NumpadEnter", "confirm"],
  ["Escape", "back"],
  ["KeyM", "mute"],
  ["KeyP", "patterns"],
  ["KeyT", "chat"],
  ["F3", "stats"],
]);

/** The keys that still act on the game while a text field has the focus. */
const WHILE_TYPING = new Set(["ArrowUp", "ArrowDown", "Escape", "F3"]);

/**
 * The direction of the held keys, or null for none. Of two opposite keys the later one wins.
 *
 * @param {Iterable<string>} codes In the order they were pressed.
 */
export function keysAngle(codes) {
  let [x, y] = [0, 0];
  for (const code of codes) {
    const [dx, dy] = DIRECTIONS.get(code) ?? [0, 0];
    x = dx || x;
    y = dy || y;
  }
  return stickAngle(x, y, 0);
}

/**
 * @param {{code: string, key?: string}} event
 * @returns {Command | undefined}
 */
export function keyCommand({ code, key }) {
  const direction = DIRECTIONS.get(code);
  if (direction?.[0]) return direction[0] < 0 ? "left" : "right";
  if (direction) return direction[1] < 0 ? "up" : "down";
  // A letter stands for a word, so it also counts wherever the layout prints it. Autofill sends
  // events that have no key.
  return COMMANDS.get(`Key${key?.toUpperCase()}`) ?? COMMANDS.get(code);
}

/** @param {Controls} controls */
export function listenToKeyboard(controls) {
  /** @type {Set<string>} */
  const held = new Set();
  const aim = () => {
    const angle = keysAngle(held);
    if (angle !== null) controls.aim(angle);
  };

  addEventListener("keydown", (event) => {
    const command = keyCommand(event);
    if (!command || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target instanceof HTMLInputElement && !WHILE_TYPING.has(event.code)) return;
    if (event.target instanceof HTMLButtonElement && command === "confirm") return;
    event.preventDefault();
    const stepping = event.target instanceof Element && event.target.matches("[role=spinbutton]");
    if (event.repeat && !(stepping && DIRECTIONS.has(event.code))) return;
    if (DIRECTIONS.has(event.code)) {
      held.add(event.code);
      aim();
    }
    controls.command(command);
  });
  addEventListener("keyup", (event) => {
    if (held.delete(event.code)) aim();
  });
  // A key released in another window sends no keyup.
  addEventListener("blur", () => held.clear());
}
