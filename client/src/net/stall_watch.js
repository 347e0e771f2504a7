/** How often to call `beat`. */
export const STALL_BEAT_MS = 50;
/** Beats with no update that make a stall: TCP takes 200 ms to resend the last packet. */
const STALL_BEATS = 4;
/** Two stalls within this many beats are a lossy network. One may be the server's. */
const MEMORY_BEATS = 600;

/**
 * Notices updates that stop and start. It counts beats and not time, so that a page which is itself
 * busy or hidden does not blame the network.
 */
export class StallWatch {
  /** Once set, it stays. */
  lossy = false;
  #quiet = -Infinity;
  #sinceStall = Infinity;

  beat() {
    this.#quiet++;
    this.#sinceStall++;
  }

  updated() {
    if (this.#quiet >= STALL_BEATS) {
      this.lossy ||= this.#sinceStall <= MEMORY_BEATS;
      this.#sinceStall = 0;
    }
    this.#quiet = 0;
  }
}
