// How a player appears in the document.

/** @import { Word } from "./crash_wording.js" */
/** @import { Player } from "../model/roster.js" */
import { DESIGN_WIDTH, markOf, sampleOf } from "../draw/patterns.js";
import { NO_PATTERN } from "../model/recorded_player.js";
import { badgeOf } from "../model/roster.js";
import { element, svgElement } from "./dom.js";

/** The length of trail in a swatch, in the units of `patterns.js`. */
const SWATCH_LENGTH = 64;

/**
 * A piece of a trail with its pattern. The style sheet shows it while patterns are on, and for
 * a member of a team.
 *
 * @param {number} pattern
 */
function swatch(pattern) {
  const left = -SWATCH_LENGTH / 2;
  const wall = `M${left} ${-DESIGN_WIDTH / 2}h${SWATCH_LENGTH}v${DESIGN_WIDTH}H${left}z`;
  return svgElement(
    "svg",
    { class: "swatch", viewBox: `${left} -11 ${SWATCH_LENGTH} 22`, "aria-hidden": "true" },
    svgElement("path", { class: "wall", d: wall }),
    ...sampleOf(pattern, SWATCH_LENGTH).map((x) =>
      svgElement("path", { d: markOf(pattern), transform: `translate(${x})` }),
    ),
  );
}

/**
 * A name in its player's colour, with its pattern, and a badge if a bot rides.
 *
 * @param {Player} player
 * @param {...string} badges Any others. They give way to the name where space is short.
 */
export function playerLabel(player, ...badges) {
  // A bdi keeps a right-to-left name from reordering the words around it.
  const label = element("span", "player", element("bdi", "name", player.name));
  if (player.pattern !== NO_PATTERN) label.prepend(swatch(player.pattern));
  label.classList.toggle("teamed", player.team > 0);
  label.style.setProperty("--player", player.color);
  for (const badge of [...badges, badgeOf(player)]) {
    if (badge) label.append(element("span", "badge", badge));
  }
  return label;
}

/** @param {Word[]} words */
export function phrase(words) {
  return words.map((word) => (typeof word === "string" ? word : playerLabel(word)));
}
