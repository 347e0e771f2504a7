import { FLOOR, mix, WHITE } from "./theme.js";

/**
 * The faces by the name that earns them, as SVG paths in a circle of radius 10.
 *
 * @type {Map<string, {filled: Path2D, stroked: Path2D}>}
 */
const FACES = new Map([
  // Laughing.
  ["e", face("M-5.6 1H5.6A5.6 6 0 0 1 -5.6 1Z", "M-6 -2.6Q-4 -6.2 -2 -2.6M2 -2.6Q4 -6.2 6 -2.6")],
  // In sunglasses.
  [
    "q",
    face(
      "M-7.6 -4H-0.8V-2Q-1 1.2 -4.2 1.2T-7.6 -2ZM0.8 -4H7.6V-2Q7.4 1.2 4.2 1.2T0.8 -2Z",
      "M-8.4 -3.6H8.4M-2.8 5.4Q2 6.8 4.6 3.8",
    ),
  ],
  // Furious.
  [
    "r",
    face(
      dot(-3.6, -0.8, 1.6) + dot(3.6, -0.8, 1.6),
      "M-6.4 -5L-1.5 -2.4M6.4 -5L1.5 -2.4M-4 5.8Q0 2 4 5.8",
    ),
  ],
  // Astonished.
  ["t", face(dot(-3.8, -3, 2.1) + dot(3.8, -3, 2.1), dot(0, 4.2, 2.5))],
]);

/**
 * @param {string} filled
 * @param {string} stroked
 */
function face(filled, stroked) {
  return { filled: new Path2D(filled), stroked: new Path2D(stroked) };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function dot(x, y, r) {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

const HEAD = new Path2D(dot(0, 0, 10));

/** @param {string} name */
export function hasFace(name) {
  return FACES.has(name);
}

/**
 * @param {CanvasRenderingContext2D} context With the head's centre as its origin.
 * @param {string} name
 * @param {string} color
 */
export function drawFace(context, name, color) {
  const features = FACES.get(name);
  if (!features) return;
  context.fillStyle = mix(color, WHITE, 0.55);
  context.fill(HEAD);
  context.fillStyle = FLOOR;
  context.strokeStyle = FLOOR;
  context.lineWidth = 1;
  context.stroke(HEAD);
  context.lineWidth = 1.6;
  context.fill(features.filled);
  context.stroke(features.stroked);
}
