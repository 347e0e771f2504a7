// A match's result on the canvas: the podium, each player's line, and the room's standings. It is
// designed in panes of one size, which are arranged and scaled to fit the picture.

/** @import { Result, Room } from "../net/protocol.js" */
/** @import { Context } from "./panels.js" */
import { drawCycleIn } from "../draw/cycles.js";
import { paintFigure } from "../draw/on_foot/figure.js";
import { shortened } from "../draw/text.js";
import { FONT, mix, VOID } from "../draw/theme.js";
import { shapeNamed } from "../model/looks.js";
import { placesOf, podiumOf } from "../model/result.js";
import { headlineOf } from "../ui/result/wording.js";
import { colorOf, DIM, drawPanel, drawWords, MARGIN, OUTLINE, TEXT, wordsOf } from "./panels.js";

const PANE = { width: 290, height: 176 };
const PADDING = 20;
const HEADLINE = 62;
const ROW = 22;
const ROWS = 6;
const FIGURE_WIDTH = 52;
const MOST_SCALE = 1.25;

/** The column and the row of each pane: podium, match and standings. */
const ARRANGEMENTS = [
  {
    columns: 2,
    rows: 2,
    places: [
      [0.5, 0],
      [0, 1],
      [1, 1],
    ],
  },
  {
    columns: 3,
    rows: 1,
    places: [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
  },
  {
    columns: 1,
    rows: 3,
    places: [
      [0, 0],
      [0, 1],
      [0, 2],
    ],
  },
];

const STEP_WIDTH = 96;
/** The side of the square that holds a figure on a step. */
const PORTRAIT = 40;
/** The height of each place's step, from the first. */
const STEP_HEIGHTS = [84, 64, 50, 40];

/**
 * @param {Context} context
 * @param {Result} result
 * @param {NonNullable<Room["standings"]>} standings
 * @param {{width: number, height: number}} picture
 * @param {boolean} [onFoot] Whether the podium has figures, and not cycles.
 */
export function drawResult(context, result, standings, picture, onFoot = false) {
  const { width, height, scale, places } = layoutFor(picture);
  context.save();
  context.fillStyle = `${VOID}a0`;
  context.fillRect(0, 0, picture.width, picture.height);
  context.translate((picture.width - width * scale) / 2, (picture.height - height * scale) / 2);
  context.scale(scale, scale);
  drawPanel(context, 0, 0, width, height, 14);

  context.textBaseline = "middle";
  context.font = `italic 800 ${width > 2 * PANE.width ? 28 : 20}px ${FONT}`;
  const headline = wordsOf(context, headlineOf(result, []), width - 2 * PADDING, 300);
  drawWords(context, headline, (width - headline.width) / 2, HEADLINE / 2 + 4);

  const ranks = placesOf(standings);
  const totals = standings.map((line, i) => ({ ...line, place: ranks[i] }));
  const panes = [
    () => drawPodium(context, result, onFoot),
    () => drawTable(context, ["THIS MATCH", "ROUNDS", "POINTS"], result.players),
    () => drawTable(context, ["STANDINGS", "WINS", "POINTS"], totals),
  ];
  for (const [i, [column, row]] of places.entries()) {
    context.save();
    context.translate(PADDING + column * (PANE.width + PADDING), HEADLINE + row * PANE.height);
    panes[i]();
    context.restore();
  }
  context.restore();
}

/**
 * The arrangement that can be drawn largest.
 *
 * @param {{width: number, height: number}} picture
 */
function layoutFor(picture) {
  const layouts = ARRANGEMENTS.map(({ columns, rows, places }) => {
    const width = PADDING + columns * (PANE.width + PADDING);
    const height = HEADLINE + rows * PANE.height + PADDING / 2;
    const across = (picture.width - 2 * MARGIN) / width;
    const down = (picture.height - 2 * MARGIN) / height;
    return { width, height, places, scale: Math.min(across, down, MOST_SCALE) };
  });
  return layouts.sort((a, b) => b.scale - a.scale)[0];
}

/**
 * @param {Context} context
 * @param {Result} result
 * @param {boolean} onFoot
 */
function drawPodium(context, result, onFoot) {
  // The winner stands between the second and the third.
  const [first, second, ...rest] = podiumOf(result);
  const steps = [second, first, ...rest].filter(Boolean);
  const width = Math.min(STEP_WIDTH, PANE.width / steps.length);
  const ground = PANE.height - 18;
  context.textAlign = "center";
  for (const [i, { place, who, riders }] of steps.entries()) {
    const left = (PANE.width - steps.length * width) / 2 + i * width;
    const middle = left + width / 2;
    const top = ground - (STEP_HEIGHTS[place - 1] ?? STEP_HEIGHTS[3]);
    context.beginPath();
    context.roundRect(left + 3, top, width - 6, ground - top, [8, 8, 0, 0]);
    context.fillStyle = mix(VOID, who.color, 0.24);
    context.fill();

    context.fillStyle = colorOf(who);
    context.font = `italic 800 26px ${FONT}`;
    context.fillText(`${place}`, middle, top + 23);
    context.font = `700 14px ${FONT}`;
    context.fillText(shortened(context, who.name, width - 6), middle, top - 50);
    const box = { left: left + 14, top: top - 38, width: width - 28, height: 34 };
    if (onFoot) drawPortrait(context, who.color, middle, top);
    else drawCycleIn(context, shapeNamed(riders[0]?.shape), who.color, box);
  }
}

/**
 * @param {Context} context
 * @param {string} color
 * @param {number} middle
 * @param {number} ground Where its feet are.
 */
function drawPortrait(context, color, middle, ground) {
  const portrait = document.createElement("canvas");
  portrait.width = Math.ceil(PORTRAIT * context.getTransform().a);
  portrait.height = portrait.width;
  paintFigure(portrait, color);
  context.drawImage(portrait, middle - PORTRAIT / 2, ground - PORTRAIT, PORTRAIT, PORTRAIT);
}

/**
 * @param {Context} context
 * @param {string[]} headings The table's own, and then those of the wins and the points.
 * @param {{place: number, name: string, color: string, wins: number, points: number}[]} lines
 */
function drawTable(context, [title, ...headings], lines) {
  /** @param {number} column */
  const rightOf = (column) => PANE.width - (headings.length - 1 - column) * (FIGURE_WIDTH + 6);
  context.font = `700 11px ${FONT}`;
  context.fillStyle = DIM;
  context.fillText(title, 0, ROW / 2);
  context.textAlign = "right";
  for (const [column, heading] of headings.entries()) {
    context.fillText(heading, rightOf(column), ROW / 2);
  }
  context.fillStyle = OUTLINE;
  context.fillRect(0, ROW, PANE.width, 1);

  for (const [row, line] of lines.slice(0, ROWS).entries()) {
    const y = (row + 1.5) * ROW + 4;
    context.textAlign = "left";
    context.font = `13px ${FONT}`;
    context.fillStyle = DIM;
    context.fillText(`${line.place}`, 0, y);
    context.font = `700 15px ${FONT}`;
    context.fillStyle = colorOf(line);
    context.fillText(shortened(context, line.name, rightOf(0) - FIGURE_WIDTH), 22, y);
    context.textAlign = "right";
    context.fillStyle = TEXT;
    for (const [column, figure] of [line.wins, line.points].entries()) {
      context.fillText(`${figure}`, rightOf(column), y);
    }
  }
  if (lines.length <= ROWS) return;
  context.textAlign = "left";
  context.font = `12px ${FONT}`;
  context.fillStyle = DIM;
  context.fillText(`and ${lines.length - ROWS} more`, 22, (ROWS + 1.5) * ROW + 1);
}
