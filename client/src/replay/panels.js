// What a replay's captions are made of. Lengths are CSS pixels.

/** @import { Word } from "../ui/crash_wording.js" */
import { shortened } from "../draw/text.js";
import { mix, WHITE } from "../draw/theme.js";

export const MARGIN = 14;

// As in styles/base.css.
const PANEL = "rgb(9 14 26 / 86%)";
export const OUTLINE = "#24344f";
export const TEXT = "#eef5ff";
export const DIM = "#93a5c4";

/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @param {Context} context
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function drawPanel(context, left, top, width, height, radius = 10) {
  context.beginPath();
  context.roundRect(left, top, width, height, radius);
  context.fillStyle = PANEL;
  context.fill();
  context.lineWidth = 1;
  context.strokeStyle = OUTLINE;
  context.stroke();
}

/** @param {{color: string}} player */
export const colorOf = ({ color }) => mix(color, WHITE, 0.28);

/**
 * Measures a sentence, and shortens its names to make it fit.
 *
 * @param {Context} context With the font set.
 * @param {Word[]} words
 * @param {number} room The width for all of it.
 * @param {number} nameWidth The most that one name may take.
 */
export function wordsOf(context, words, room, nameWidth) {
  const plain = words.filter((word) => typeof word === "string");
  const spare = room - context.measureText(plain.join("")).width;
  const most = Math.min(nameWidth, spare / (words.length - plain.length));
  const parts = words.map((word) => {
    const isName = typeof word !== "string";
    const text = isName ? shortened(context, word.name, most) : word;
    return { text, color: isName ? colorOf(word) : TEXT, width: context.measureText(text).width };
  });
  return { parts, width: parts.reduce((sum, part) => sum + part.width, 0) };
}

/**
 * @param {Context} context With the font that measured them.
 * @param {ReturnType<typeof wordsOf>} words
 * @param {number} left
 * @param {number} y
 */
export function drawWords(context, { parts }, left, y) {
  let x = left;
  for (const { text, color, width } of parts) {
    context.fillStyle = color;
    context.fillText(text, x, y);
    x += width;
  }
}
