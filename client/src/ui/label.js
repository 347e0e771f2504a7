// How a player appears in the document.

/** @import { Player } from "../roster.js" */
/** @import { Crash } from "../state.js" */
import { DESIGN_WIDTH, markOf, sampleOf } from "../patterns.js";
import { badgeOf } from "../roster.js";
import { element, svgElement } from "./dom.js";

/** The length of trail in a swatch, in the units of `patterns.js`. */
const SWATCH_LENGTH = 64;

/**
 * A piece of a trail with its pattern. The style sheet shows it while patterns are on.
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
 */
export function playerLabel(player) {
  // A bdi keeps a right-to-left name from reordering the words around it.
  const label = element(
    "span",
    "player",
    swatch(player.pattern),
    element("bdi", "name", player.name),
  );
  label.style.setProperty("--player", player.color);
  if (badgeOf(player)) label.append(element("span", "badge", badgeOf(player)));
  return label;
}

/**
 * Tells a player how their life ended.
 *
 * @param {Crash | null} crash
 * @returns {(Node | string)[]}
 */
export function explainCrash(crash) {
  if (!crash) return ["You crashed"];
  if (crash.blast) {
    if (crash.cause === "own") return ["You were caught by your own bomb"];
    return crash.killer ? [playerLabel(crash.killer), " blew you up"] : ["A bomb blew you up"];
  }
  if (crash.cause === "border") return ["You hit the border"];
  if (crash.cause === "own") return ["You hit your own trail"];
  return ["You hit the trail of ", crash.killer ? playerLabel(crash.killer) : "another rider"];
}
