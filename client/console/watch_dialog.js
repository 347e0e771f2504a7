/** @import { State } from "../src/model/state.js" */
/** @import { ListedRoom } from "./types.js" */
import { Camera } from "../src/draw/camera.js";
import { fitToScreen } from "../src/draw/canvas.js";
import { Renderer } from "../src/draw/render.js";
import { capitalised } from "../src/model/catalog.js";
import { byId, element, KeyedList, setShown, setText } from "../src/ui/dom.js";
import { playerLabel } from "../src/ui/label.js";
import { Watcher } from "./watcher.js";
import { listed, phaseName, roomName } from "./wording.js";

/** Shows one room as a TV would, with its players and its chat. */
export class WatchDialog {
  #dialog = byId("watch", HTMLDialogElement);
  #canvas = byId("watch-arena", HTMLCanvasElement);
  #status = byId("watch-status");
  #next = byId("watch-next");
  #chatTitle = byId("watch-chat-title");
  #players = new KeyedList(byId("watch-players"));
  #chat = new KeyedList(byId("watch-chat"));
  #renderer = new Renderer(this.#canvas);
  #camera = new Camera((id) => this.#watcher?.send({ type: "watch", id }));
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Watcher | null} */
  #watcher = null;

  constructor() {
    this.#camera.whole = true;
    this.#next.addEventListener("click", () => {
      if (this.#watcher) this.#camera.cycle(this.#watcher.game.state, 1);
    });
    byId("watch-close").addEventListener("click", () => this.close());
    this.#dialog.addEventListener("close", () => {
      // The event comes a moment late, when another room may be open already.
      if (!this.#dialog.open) this.close();
    });
  }

  /** @param {ListedRoom} room */
  open(room) {
    this.#watcher?.end();
    const watcher = new Watcher(room.id);
    this.#watcher = watcher;
    setText(byId("watch-title"), capitalised(roomName(room)));
    // Setting the size wipes the picture of the room before.
    this.#canvas.width = 1;
    this.#dialog.showModal();

    /** @param {number} now */
    const frame = (now) => {
      if (watcher !== this.#watcher) return;
      requestAnimationFrame(frame);
      this.#draw(watcher, now);
    };
    frame(performance.now());
  }

  close() {
    this.#watcher?.end();
    this.#watcher = null;
    this.#dialog.close();
  }

  /**
   * @param {Watcher} watcher
   * @param {number} now
   */
  #draw(watcher, now) {
    const { state } = watcher.game;
    const camera = this.#camera;
    watcher.game.advance(now);
    camera.update(state, true);
    this.#canvas.classList.toggle("whole", camera.shot === "whole");
    fitToScreen(this.#canvas);
    const calm = this.#reducedMotion.matches;
    this.#renderer.draw(state, camera, { ratio: devicePixelRatio, calm, shot: camera.shot });

    setText(this.#status, watcher.trouble(now) || statusOf(state));
    setShown(this.#next, camera.shot === "follow");
    this.#listPlayers(state);

    // The newest line is first, so that it shows with no scrolling.
    setShown(this.#chatTitle, watcher.chat.length > 0);
    this.#chat.show(watcher.chat.toReversed(), ({ name, text }) =>
      element("li", "", element("bdi", "name", name), ": ", element("bdi", "", text)),
    );
  }

  /** @param {State} state */
  #listPlayers({ room, riders, roster }) {
    const ids = room ? room.members.map(({ id }) => id) : [...riders.keys()];
    const players = ids.flatMap((id) => roster.get(id) ?? []);
    this.#players.show(players, (player) => element("li", "", playerLabel(player)));
  }
}

/** @param {State} state */
function statusOf({ catalog, room, summary }) {
  return listed(
    catalog.label,
    phaseName(room?.phase ?? "round"),
    summary !== null && "too large to show whole",
  );
}
