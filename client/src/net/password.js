import { Stored } from "../tab/storage.js";

/** The server's password, if it has one. The browser remembers it until the server refuses it. */
export class Password {
  /** Whether the server has refused the one that was remembered, and none has been accepted since. */
  changed = false;
  /** @type {Stored<string>} */
  #stored = new Stored("localStorage", "password");
  /** Stands in for the stored one while storage is blocked or full. */
  #unstored = "";

  /** Empty if none is known. */
  get text() {
    const stored = this.#stored.read();
    return this.#unstored || (typeof stored === "string" ? stored : "");
  }

  /** @param {string} text One that the server has accepted. */
  remember(text) {
    this.changed = false;
    this.#stored.write(text);
    this.#unstored = this.#stored.read() === text ? "" : text;
  }

  /**
   * Forgets one that is no longer right, since the server slows down those who keep sending one.
   *
   * @param {string} sent Nothing happens if another has been remembered since it was sent.
   */
  refused(sent) {
    if (sent === "" || sent !== this.text) return;
    this.changed = true;
    this.#unstored = "";
    this.#stored.write(null);
  }
}

export const password = new Password();
