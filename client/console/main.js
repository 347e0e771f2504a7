// Wires the console together: poller -> board, and board -> acts -> poller.

/** @import { Answer, Snapshot } from "./types.js" */
import { byId, setShown, setText } from "../src/ui/dom.js";
import { Acts } from "./acts.js";
import { Board } from "./board.js";
import { Poller } from "./poller.js";
import { reportStanding } from "./report.js";
import { keepToken, takeTokenFromAddress, token, tokenIn } from "./token.js";
import { WatchDialog } from "./watch_dialog.js";

const REFUSED = "The server refused that token. Without --admin-token, each start makes a new one.";

const signIn = byId("sign-in");
const signOut = byId("sign-out");
const tokenField = byId("token", HTMLInputElement);
const tokenFault = byId("token-fault");

const poller = new Poller(heard);
const watchDialog = new WatchDialog();
const board = new Board(new Acts(() => poller.poll()), (room) => watchDialog.open(room));

signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  keepToken(tokenIn(tokenField.value) ?? tokenField.value.trim());
  setText(tokenFault, "");
  poller.poll();
});
signOut.addEventListener("click", () => {
  keepToken("");
  poller.poll();
});
// Pasting a new address into this tab changes only what follows the #, which loads no page.
addEventListener("hashchange", start);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) poller.poll();
});
start();

function start() {
  takeTokenFromAddress();
  poller.poll();
}

/** @param {Answer<Snapshot>} answer */
function heard({ value, fault }) {
  const refused = fault?.code === "unauthorized";
  const lost = fault !== undefined && !refused;
  document.body.classList.toggle("lost", lost);
  reportStanding(lost ? `${fault.message} Trying again…` : "");

  if (refused) askForToken();
  else if (value) showBoard(value);
  else setText(byId("connection"), "Not connected");
}

function askForToken() {
  if (token()) setText(tokenFault, REFUSED);
  keepToken("");
  watchDialog.close();
  board.show(null);
  setText(byId("connection"), "");
  setShown(signOut, false);
  if (setShown(signIn, true)) tokenField.focus();
}

/** @param {Snapshot} snapshot */
function showBoard(snapshot) {
  tokenField.value = "";
  setText(tokenFault, "");
  setShown(signIn, false);
  setShown(signOut, true);
  setText(byId("connection"), "Live");
  board.show(snapshot);
}
