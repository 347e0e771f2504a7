// The local clock that the live game goes by, in milliseconds. It is `performance.now()`, except
// that a practice can stop it. The room, the prediction and the picture then all stand still, and
// go on together from the same instant.

/** The total length of the pauses that have ended. */
let skipped = 0;
/** When the present pause began, on `performance.now()`. */
let pausedAt = Infinity;

/** @param {number} [now] A time on `performance.now()`, such as a frame's. */
export function playTime(now = performance.now()) {
  return Math.min(now, pausedAt) - skipped;
}

/** @param {boolean} paused */
export function pausePlayTime(paused) {
  const now = performance.now();
  if (paused) {
    pausedAt = Math.min(pausedAt, now);
  } else if (pausedAt !== Infinity) {
    skipped += now - pausedAt;
    pausedAt = Infinity;
  }
}

/** Makes the clock `performance.now()` again, for a connection that cannot pause. */
export function resetPlayTime() {
  skipped = 0;
  pausedAt = Infinity;
}
