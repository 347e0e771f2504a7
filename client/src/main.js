// Wires the page together: socket -> seat -> game -> state -> picture and sound, and input -> seat.

/** @import { Controls } from "./input/controls.js" */
import { Camera } from "./camera.js";
import { fitToScreen } from "./draw/canvas.js";
import { Minimap } from "./draw/minimap.js";
import { Game } from "./game.js";
import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { Mouse } from "./input/mouse.js";
import { Steering } from "./input/steering.js";
import { listenToTouch } from "./input/touch.js";
import { Renderer } from "./render.js";
import { Seat } from "./seat.js";
import { Socket, socketUrl } from "./socket.js";
import { Sound } from "./sound.js";
import { byId } from "./ui/dom.js";
import { Screens } from "./ui/screens.js";
import { Toast } from "./ui/toast.js";

const arenaCanvas = byId("arena", HTMLCanvasElement);
const minimapCanvas = byId("minimap", HTMLCanvasElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const renderer = new Renderer(arenaCanvas);
const minimap = new Minimap(minimapCanvas);
const camera = new Camera();
const sound = new Sound();
const toast = new Toast();

const game = new Game((message) => {
  sound.play(message, state, camera);
  if (message.type === "gamePlayerSpawn" && message.player.id === state.ownId) {
    steering.reset();
    mouse.park();
  }
});
const { state } = game;

const seat = new Seat(
  (listener) => new Socket(socketUrl(location.href), listener),
  (message) => {
    if (message.type === "error") toast.report(message);
    else game.receive(message, performance.now());
  },
);
const screens = new Screens({ seat, state, camera, sound });
const steering = new Steering((message) => seat.send(message));
const riding = () => seat.status === "seated" && state.own?.alive === true;

/** @type {Controls} */
const controls = {
  aim(angle) {
    if (!riding()) return;
    steering.aim(angle);
    screens.hasSteered = true;
  },
  command(command) {
    sound.wake(); // a gamepad button is a gesture too, but fires no event
    screens.command(command);
  },
};
const mouse = new Mouse(arenaCanvas, controls);
listenToKeyboard(controls);
listenToTouch(arenaCanvas, byId("thumbstick"), controls);
listenToGamepads(controls);

addEventListener("online", () => {
  if (seat.retryAt !== null) seat.retry();
});
seat.resume();

game.run((now) => {
  // Without a seat the last picture stays, under the notice or the menu.
  if (seat.status === "seated" && state.tick !== null) drawArena();
  screens.update(now);
  sound.setEngine(riding(), state.own?.angle !== state.own?.pose.angle);
});

function drawArena() {
  fitToScreen(arenaCanvas);
  fitToScreen(minimapCanvas);
  camera.update(state, seat.spectating);
  const options = { ratio: devicePixelRatio, calm: reducedMotion.matches };
  minimap.draw(state, renderer.draw(state, camera, options), camera.targetId);
}

// For the browser tests and the console: `await import("./src/main.js")`.
export { camera, seat, state };
