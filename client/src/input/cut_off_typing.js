/** A typist who has been still for this many milliseconds has looked up from the keys. */
const PAUSE_MS = 1500;

/** Lets a player finish a line after a notice has taken the focus from its field. */
export class CutOffTyping {
  /** The field that the latest key wrote in. @type {HTMLInputElement | null} */
  #field = null;
  #typedAt = 0;

  /** Call when the player has turned to something else. */
  end() {
    this.#field = null;
  }

  /**
   * Takes every key that goes down. It writes one that has missed the field into the field.
   *
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it has used the key.
   */
  take({ key = "", timeStamp }) {
    if (key === "Shift") return false;
    const interrupted = timeStamp - this.#typedAt < PAUSE_MS ? this.#field : null;
    const focused = document.activeElement;
    const inField = focused instanceof HTMLInputElement;
    const field = inField ? focused : interrupted;
    const edits = [...key].length === 1 || key === "Backspace";
    this.#field = edits ? field : null;
    this.#typedAt = timeStamp;
    if (inField || !field?.value) return false;

    if (key === "Enter") field.form?.requestSubmit();
    else if (key === "Backspace") field.value = [...field.value].slice(0, -1).join("");
    else if (edits && field.value.length < field.maxLength) field.value += key;
    return edits || key === "Enter";
  }
}
