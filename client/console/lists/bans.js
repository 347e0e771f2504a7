/** @import { Acts } from "../acts.js" */
/** @import { List } from "../live_table.js" */
/** @import { Ban } from "../types.js" */
import { bannedName, listed, timeSpan } from "../wording.js";

/** @typedef {Ban & {now: string}} TimedBan `now` is the server's, since clocks differ. */

/** @param {TimedBan} ban */
function timeLeft({ until, now }) {
  return until ? `${timeSpan(Date.parse(until) - Date.parse(now))} left` : "For good";
}

/**
 * @param {Acts} acts
 * @returns {List<TimedBan>}
 */
export function banList(acts) {
  return {
    id: "bans",
    title: "Bans",
    searchHint: "Search by name, address or reason",
    empty: "Nobody is banned or muted.",
    items: ({ bans: { value } }) => value?.bans.map((ban) => ({ ...ban, now: value.now })) ?? [],
    fault: ({ bans }) => bans.fault,
    key: (ban) => ban.id,
    columns: [
      { title: "Who", className: "wide", text: bannedName },
      {
        title: "Kind",
        className: "narrow",
        text: ({ kind }) => (kind === "ban" ? "Banned" : "Muted"),
      },
      { title: "Time", className: "narrow", text: timeLeft },
      {
        title: "Applies to",
        className: "wide prose",
        text: ({ device, address }) => listed(address, device && `Device ${device}`),
      },
      { title: "Reason", className: "wide prose", text: (ban) => ban.reason || "No reason given" },
    ],
    buttons: [{ name: "Lift", press: (ban) => acts.lift(ban) }],
  };
}
