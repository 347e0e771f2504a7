/** The light modules that a reader needs on each side of a QR code. */
export const QR_MARGIN = 4;

/**
 * The dark modules as an SVG path, one unit each, inside the margin.
 *
 * @param {string[]} rows Of `0` and `1`.
 */
export function qrPath(rows) {
  let path = "";
  for (const [y, row] of rows.entries()) {
    for (const { index, 0: run } of row.matchAll(/1+/g)) {
      path += `M${index + QR_MARGIN} ${y + QR_MARGIN}h${run.length}v1h-${run.length}z`;
    }
  }
  return path;
}
