// Wires the game together: socket -> seat -> game -> state -> picture and sound, and input -> seat.

/** @import { Destination } from "./net/line.js" */
/** @import { ServerMessage } from "./net/protocol.js" */
/** @import { SeatStatus } from "./net/seat.js" */
/** @import { SocketListener } from "./net/socket.js" */
/** @import { Ticket } from "./net/ticket.js" */
/** @import { Activity } from "./tab/wake_lock.js" */
import { Sound } from "./audio/sound.js";
import { Camera } from "./draw/camera.js";
import { FittedCanvas } from "./draw/fitted_canvas.js";
import { Minimap } from "./draw/minimap.js";
import { RIDER_MARGIN } from "./draw/overlay.js";
import { Painter } from "./draw/painter.js";
import { boxOf } from "./draw/view.js";
import { menu, takeOver, toast } from "./front.js";
import { Game } from "./game.js";
import { Devices } from "./input/devices.js";
import { Keys } from "./input/keys.js";
import { ChatLog } from "./model/chat_log.js";
import { arrivalUrl, showInAddressBar } from "./net/address.js";
import { Couch } from "./net/couch.js";
import { openWebSocket, socketUrl } from "./net/line.js";
import { Seat } from "./net/seat.js";
import { Socket } from "./net/socket.js";
import { Replays } from "./replay/replays.js";
import { openPractice, practiceFault } from "./sim/practice.js";
import { Sim } from "./sim/sim.js";
import { Stored } from "./tab/storage.js";
import { TabAlerts } from "./tab/tab_alerts.js";
import { Upgrade } from "./tab/upgrade.js";
import { ScreenLock } from "./tab/wake_lock.js";
import { playTime } from "./time/play_time.js";
import { Commands } from "./ui/commands.js";
import { byId } from "./ui/dom.js";
import { startedOverText } from "./ui/notice_wording.js";
import { Options } from "./ui/options.js";
import { Question } from "./ui/question.js";
import { showNotice } from "./ui/room/news.js";
import { Screens } from "./ui/screens.js";

const arenaCanvas = byId("arena", HTMLCanvasElement);
const minimapCanvas = byId("minimap", HTMLCanvasElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const fittedArena = new FittedCanvas(arenaCanvas);
const fittedMinimap = new FittedCanvas(minimapCanvas);
const painter = new Painter(arenaCanvas);
const minimap = new Minimap(minimapCanvas);
const camera = new Camera((id) => seat.send({ type: "watch", id }));
const sound = new Sound();
const sim = new Sim();
const upgrade = new Upgrade();
const chat = new ChatLog();
const alerts = new TabAlerts(document, () => sound.chime());
const screenLock = new ScreenLock(navigator.wakeLock);

/** @type {Game} */
const game = new Game(
  applied,
  () => seat.socket?.predictor ?? null,
  () => seat.send({ type: "resync" }),
);
const { state } = game;

const seat = new Seat(sim, connect, receive, seatChanged);
const couch = new Couch(
  (message) => seat.send(message),
  (number) => state.leaveSeat(number),
);
const keys = new Keys(state, couch);
keys.labels.ask(/** @type {{}} */ (navigator));
const options = new Options(sound);
const question = new Question();
// The sim loads after the first frame, so that its download holds nothing up.
const simLoaded = new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() =>
  sim.load(),
);
const replays = new Replays({
  sim,
  simLoaded,
  seat,
  state,
  sound,
  toast,
  question,
  style,
  upgrade,
});
const screens = new Screens({
  options,
  seat,
  couch,
  state,
  camera,
  chat,
  toast,
  sim,
  keys,
  question,
  replays,
  menu,
});
const commands = new Commands({ screens, options, seat, state, camera, toast });
const devices = new Devices({
  arenaCanvas,
  camera,
  seat,
  couch,
  state,
  screens,
  commands,
  options,
  sound,
  keys,
});

addEventListener("online", () => seat.wake());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) seat.wake();
});
takeOver(join);

/** A reload must leave everyone their trail pattern. @type {Stored<[string, number][]>} */
const savedPatterns = new Stored("sessionStorage", "playerPatterns");
if (seat.ticket) state.roster.restorePatterns(savedPatterns.readList());
addEventListener("pagehide", () => savedPatterns.write([...state.roster.patterns]));

game.run((now) => {
  // Without a seat the last picture stays, under the notice or the menu.
  // A controller leaves both the picture and the sound to the TV.
  const live = screens.inArena && !replays.viewer.shown && !screens.display.controller;
  if (live) drawArena();
  devices.update();
  screens.update(now);
  replays.update(now, camera);
  sound.follow(live && !screens.paused ? state : replays.viewer.heard);
  const inLobby = seat.status === "seated" && !screens.inArena && !screens.display.controller;
  sound.accompany((live && !screens.paused) || inLobby ? state : null);
  screenLock.update(activity(), now);
  upgrade.update(screens.atRest, now);
});

/** @param {Ticket} ticket */
function join(ticket) {
  const fault = ticket.practice ? practiceFault(sim) : null;
  if (fault) toast.report(fault);
  else seat.join(ticket);
}

/**
 * @param {Destination} destination
 * @param {SocketListener} listener
 */
function connect(destination, listener) {
  if (destination.practice) {
    return new Socket(
      (line) => openPractice(sim, line),
      listener,
      sim,
      () => "json",
    );
  }
  const url = socketUrl(location.href, destination);
  return new Socket(
    (line) => openWebSocket(url, line),
    listener,
    sim,
    () => options.connection,
  );
}

/**
 * @param {SeatStatus} before
 * @param {SeatStatus} after
 */
function seatChanged(before, after) {
  alerts.seatChanged(before, after);
  if (seat.needsReload) {
    // A reload finds the room in the address bar, where a typed code has not got yet.
    showInAddressBar(seat.ticket?.room);
    upgrade.check();
  } else if (after === "none" || after === "refused") {
    couch.clear();
  }
}

/** @param {ServerMessage} message One that the picture has just shown. */
function applied(message) {
  if (!replays.viewer.shown && !screens.display.controller) sound.play(message, state, camera);
  // The server has forgotten whom the last connection watched, so the camera must choose again.
  if (message.type === "login" && seat.spectating) camera.targetId = null;
  devices.hear(message);
  if (message.type !== "gamePlayerSpawn") return;
  const { id } = message.player;
  const number = state.seatOf(id);
  // A snapshot in the middle of a life, as when the codec changes, must not disturb the steering.
  if (number === undefined || state.riders.get(id)?.appearedAt !== state.timeOf(message.tick)) {
    return;
  }
  devices.spawned(number);
  if (number === 0 && !message.sync) screens.ownLifeBegan();
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type !== "chat" || !chat.isMuted(message)) alerts.hear(message);
  if (!seat.practising) upgrade.hear(message);
  couch.hear(message);
  switch (message.type) {
    case "login":
      couch.loggedIn(seat.startedOver);
      toast.announce(startedOverText(seat));
      screens.loggedIn(message.player.id);
      break;
    case "error":
      screens.report(message);
      return;
    case "event":
      if (typeof message.data === "string") toast.announce(message.data);
      return;
    case "highScore":
      screens.showHighScore(message);
      return;
    case "resuming":
      toast.countDown("The game goes on in", message.inMs);
      break;
    case "redirect": {
      const url = seat.ticket && arrivalUrl(message.url, seat.ticket);
      if (url) location.replace(url);
      return;
    }
    case "chat": {
      // The state runs a moment behind, and may not know a newcomer yet.
      const player = state.roster.get(message.id) ?? state.roster.enrol(message);
      chat.add({ ...message, player, at: performance.now() });
      return;
    }
    case "chatHistory":
      chat.recall(message.lines, state.roster);
      return;
    case "notice":
      if (message.code === "announcement") screens.announcement.show(message.text);
      else showNotice(message, { state, toast, send: (request) => seat.send(request) });
      return;
    case "room":
      if (!seat.practising) showInAddressBar(message.code);
      break;
  }
  game.receive(message, playTime());
}

/** @returns {Activity} */
function activity() {
  if (replays.viewer.heard || replays.video.busy) return "active";
  if (screens.inArena && !screens.dialog) return "active";
  // Nobody touches a TV, and its lobby is where people find the code.
  if (screens.display.tv && seat.status === "seated") return "active";
  return ["none", "refused", "replaced"].includes(seat.status) ? "idle" : "waiting";
}

function style() {
  return { ratio: devicePixelRatio, calm: reducedMotion.matches, patterned: options.patterned };
}

function drawArena() {
  fittedArena.fit();
  const pictureStyle = style();
  camera.whole = screens.display.tv || screens.display.shared;
  camera.wants3D = options.wants3D(state.catalog);
  camera.update(state, screens.spectating);
  const { shot, orbit } = camera;
  camera.view = painter.draw(state, camera, { ...pictureStyle, shot, orbit, live: true });
  seat.socket?.predictor?.focus(boxOf(camera.view, RIDER_MARGIN));
  document.body.classList.toggle("whole-arena", camera.shot === "whole");
  if (camera.shot === "whole") return;
  fittedMinimap.fit();
  minimap.refresh(state, camera.view, camera.targetId, pictureStyle);
}

// The browser tests, /dev and the browser's console get these by `await import("./src/main.js")`.
export { camera, couch, replays, seat, sim, state };
