// What the page says about a seat that it does not have.

/** @import { Seat, SeatStatus } from "../net/seat.js" */

/** @typedef {{title: string, text: string, progress?: string, action?: string, watch?: boolean}} Words */

/** @type {Partial<Record<SeatStatus, Words>>} */
const NOTICES = {
  joining: { title: "Entering the arena", text: "" },
  downloading: {
    title: "Loading the game",
    text: "In this room the players' devices run the game. You will get in as soon as it has downloaded.",
    progress: "Downloading…",
  },
  unreachable: {
    title: "Cannot reach the server",
    text: "Check your connection, and that the game is still running.",
    action: "Retry now",
  },
  full: {
    title: "The server is full",
    text: "You will get in as soon as there is a place.",
    action: "Retry now",
  },
  busy: {
    title: "The server is busy",
    text: "More players would slow the games under way. You will get in as soon as it has capacity.",
    action: "Retry now",
  },
  replaced: {
    title: "Playing in another tab",
    text: "Your rider is now steered from there.",
    action: "Play here",
  },
};

/** After this many milliseconds, the wait between a login and its snapshot is worth explaining. */
const SLOW_SNAPSHOT_MS = 400;

/** Only a relay room is that slow, since its snapshot comes from a player. */
const CATCHING_UP = {
  title: "Joining the game",
  text: "You are in the room. The game so far is on its way from another player.",
  progress: "Catching up…",
};

const SHOWN_ELSEWHERE = {
  title: "Showing in another tab",
  text: "The room is now on the screen there.",
  action: "Show here",
};

/**
 * The page's own words for some error codes. The server's message is a whole sentence, which would repeat the title.
 *
 * @type {Record<string, Words | undefined>}
 */
const REFUSALS = {
  room_not_found: {
    title: "No such room",
    text: "Check the code with the host. A room closes soon after it empties.",
  },
  room_full: {
    title: "The room is full",
    text: "You can watch, and take a seat when one is free. The host can also add one.",
    action: "Try again",
    watch: true,
  },
  room_locked: {
    title: "The room is locked",
    text: "Ask the host to let you in.",
    action: "Try again",
  },
  no_practice: { title: "Practice has stopped", text: "Reload the page to try again." },
  needs_simulation: {
    title: "This room cannot be played here",
    text: "In this room the players' devices run the game, and its WebAssembly file did not load here or has stopped. Reload to try again, or ask the host to turn the relay off.",
    action: "Reload",
  },
  other_build: {
    title: "This page is out of date",
    text: "In this room the players' devices run the game, so all need the same version of it. Reload to get that one. If you had a seat, you return to it.",
    action: "Reload",
  },
};

const NO_PLACE_TO_WATCH = {
  title: "The room is full",
  text: "No more people can watch it at the moment.",
  action: "Try again",
};

/** The server does not say which it is, and a newcomer on a blocked network has done nothing. */
const KEPT_OUT = {
  title: "You cannot join this room",
  text: "You were removed from it earlier, or somebody on your network was. Join another, or create your own.",
};

const CLOSED = {
  title: "The room has closed",
  text: "It ended while you were away. Create a new one from the menu, or ask for a new link.",
};

/** After this many milliseconds, a restart may not be one. */
const LONG_RESTART_MS = 120_000;

/** @param {number} away Milliseconds since the server went. */
function restartWords(away) {
  const text =
    away < LONG_RESTART_MS
      ? "The game is saved, and goes on as soon as the server is back."
      : "This is taking long, so it may have been stopped. The page keeps trying.";
  return { title: "The server is restarting", text, action: "Retry now" };
}

/**
 * The server's message has the reason and the time left, which a page that stays open outlives.
 *
 * @param {{message: string, until?: number}} ban
 * @returns {Words}
 */
function banWords({ message, until }) {
  const title = "You are banned";
  if (!until) return { title, text: message };
  const end = new Date(until).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return { title, text: `${message}\nThe ban ends on ${end}.`, action: "Try again" };
}

/**
 * What becomes of a lost seat. The page cannot tell a broken line from a server that has stopped.
 *
 * @param {Seat} seat
 * @param {number} now
 */
function fateOf({ keptUntil, ticket }, now) {
  if (keptUntil === null) return "The game goes on when the server answers.";
  if (now < keptUntil) {
    const seconds = Math.ceil((keptUntil - now) / 1000);
    return `If the server is still running, your seat is kept for another ${seconds} s.`;
  }
  const next = ticket?.room ? "join as a new player" : "start a new game";
  return `Your seat may have gone by now. If so, you will ${next}.`;
}

/**
 * @param {Seat} seat
 * @param {number} now On `performance.now()`.
 * @returns {Words | undefined} Undefined when there is nothing to say.
 */
export function wordsFor(seat, now) {
  const { status, refusal, ticket } = seat;
  const place = ticket?.room ? "room" : "arena";
  if (seat.restarting) return restartWords(now - (seat.movedAt ?? now));
  if (now - (seat.awaitsGameSince ?? now) >= SLOW_SNAPSHOT_MS) return CATCHING_UP;
  if (status === "lost") {
    return { title: "Connection lost", text: fateOf(seat, now), action: "Retry now" };
  }
  if (status === "replaced" && ticket?.spectate) return SHOWN_ELSEWHERE;
  const usual = NOTICES[status];
  if (usual && (status === "full" || status === "busy") && seat.waitReason) {
    // Only the server knows which of its limits it is, or that it is being emptied.
    return { ...usual, text: seat.waitReason };
  }
  if (!refusal) return usual;
  if (refusal.code === "password_needed") return undefined; // It has a dialog of its own.
  if (refusal.code === "banned") return banWords(refusal);
  if (refusal.code === "room_closed") {
    return { title: `The ${place} was closed`, text: refusal.message };
  }
  if (refusal.code === "room_not_found" && ticket?.token) return CLOSED;
  if (refusal.code === "room_full" && ticket?.spectate) return NO_PLACE_TO_WATCH;
  if (refusal.code === "kicked") {
    // Only the server knows whether it was the host, a vote or the operator.
    return seat.thrownOut
      ? { title: `Removed from the ${place}`, text: refusal.message }
      : KEPT_OUT;
  }
  const title = ticket?.create ? "Cannot create a room" : "Cannot join the room";
  return REFUSALS[refusal.code] ?? { title, text: refusal.message, action: "Try again" };
}

/**
 * What to tell a player who has just logged in, if the seat is not the one that they had.
 *
 * @param {Seat} seat
 */
export function startedOverText({ startedOver, ticket }) {
  if (!startedOver) return "";
  return ticket?.room
    ? "Your seat had gone, so you have joined as a new player."
    : "Your seat had gone, so this is a new game.";
}
