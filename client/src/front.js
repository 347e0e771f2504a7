// The page's entry. It shows the menu with the few modules that the page preloads, and then fetches
// the game, main.js, while the player reads the menu and types a name.

/** @import { Ticket } from "./net/ticket.js" */
import { roomOf, takeArrival } from "./net/address.js";
import { openEarly, socketUrl } from "./net/line.js";
import { readTicket } from "./net/ticket.js";
import { byId, element, setShown } from "./ui/dom.js";
import { Menu } from "./ui/menu.js";
import { Toast } from "./ui/toast.js";

/** The buttons whose handlers come with the game. */
const LATE_BUTTONS = "[data-command], #menu-replays";

/** What the player asked for last, before the game came. @type {Ticket | HTMLElement | null} */
let wish = null;
/** The game's way in, once it has come. @type {((ticket: Ticket) => void) | null} */
let joinGame = null;

export const toast = new Toast();
export const menu = new Menu(join, toast);

/** @param {Ticket} ticket */
function join(ticket) {
  if (joinGame) {
    joinGame(ticket);
    return;
  }
  wait(ticket);
  if (!ticket.practice && !ticket.create) openEarly(socketUrl(location.href, ticket));
}

/** @param {Ticket | HTMLElement} wanted */
function wait(wanted) {
  wish = wanted;
  toast.hold("Loading the game…");
}

/** @param {MouseEvent} event */
function rememberClick({ target }) {
  const button = target instanceof Element ? target.closest(LATE_BUTTONS) : null;
  if (button instanceof HTMLElement) wait(button);
}

/** @param {number} now */
function showMenu(now) {
  if (joinGame) return;
  menu.update(true, now);
  requestAnimationFrame(showMenu);
}

/**
 * Hands the menu to the game, and carries out what the player has asked for meanwhile.
 *
 * @param {(ticket: Ticket) => void} joinWith
 */
export function takeOver(joinWith) {
  joinGame = joinWith;
  removeEventListener("click", rememberClick);
  if (wish) toast.hide();
  if (wish instanceof HTMLElement) wish.click();
  else if (wish) joinWith(wish);
}

setShown(byId("backdrop"), true);
addEventListener("click", rememberClick);

// A tab that has been redirected here, or had a seat before a reload, needs no menu.
const ticket = takeArrival() ?? readTicket(roomOf(location.href));
if (ticket) {
  join(ticket);
} else {
  showMenu(performance.now());
  menu.opening?.focus();
}

// Unlike import(), a tag tells a file that did not arrive from a fault in the code, and
// retry_load.js deals with the first.
const game = element("script", "");
game.setAttribute("type", "module");
game.setAttribute("src", import.meta.resolve("./main.js"));
document.head.append(game);
