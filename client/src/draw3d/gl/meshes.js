// The shapes that everything is a copy of. A mesh is a list of triangles, and each of their vertices
// is six numbers: a corner from -1 to 1, and the direction that it faces.

/** The corners of a square's two triangles. */
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * A surface of squares.
 *
 * @param {number} columns
 * @param {number} rows
 * @param {(u: number, v: number) => number[]} vertexAt Both run from -1 to 1.
 */
function sheet(columns, rows, vertexAt) {
  const numbers = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      for (const [u, v] of SQUARE) {
        numbers.push(...vertexAt((2 * column + u + 1) / columns - 1, (2 * row + v + 1) / rows - 1));
      }
    }
  }
  return numbers;
}

export const QUAD = sheet(1, 1, (u, v) => [u, v, 0, 0, 0, 1]);

export const CUBE = [-1, 1].flatMap((sign) => [
  ...sheet(1, 1, (u, v) => [sign, sign * u, v, sign, 0, 0]),
  ...sheet(1, 1, (u, v) => [v, sign, sign * u, 0, sign, 0]),
  ...sheet(1, 1, (u, v) => [sign * u, v, sign, 0, 0, sign]),
]);

export const SPHERE = sheet(14, 8, (u, v) => {
  const ring = Math.cos((Math.PI * v) / 2);
  const height = Math.sin((Math.PI * v) / 2);
  const corner = [ring * Math.cos(Math.PI * u), ring * Math.sin(Math.PI * u), height];
  return [...corner, ...corner];
});

const DRUM_SIDES = 20;

export const CYLINDER = [
  ...sheet(DRUM_SIDES, 1, (u, v) => {
    const around = [Math.cos(Math.PI * u), Math.sin(Math.PI * u)];
    return [...around, v, ...around, 0];
  }),
  ...[-1, 1].flatMap((sign) =>
    sheet(DRUM_SIDES, 1, (u, v) => {
      const radius = (1 - sign * v) / 2;
      return [radius * Math.cos(Math.PI * u), radius * Math.sin(Math.PI * u), sign, 0, 0, sign];
    }),
  ),
];

/** Two panes, the top and the glow on the floor, as shaders/wall.js reads them. */
export const WALL_PARTS = [
  ...sheet(1, 1, (u, v) => [u, -1, (v + 1) / 2, 0, 0, 0]),
  ...sheet(1, 1, (u, v) => [-u, 1, (v + 1) / 2, 0, 0, 0]),
  ...sheet(1, 1, (u, v) => [u, v, 1, 1, 0, 0]),
  ...sheet(1, 1, (u, v) => [u, v, 0, 2, 0, 0]),
];
