import { byId, element, keepFocusOff, setShown } from "./dom.js";

const SHOWN_MS = 6000;
/** An offer waits longer, since its player may be riding. */
const OFFERED_MS = 15000;

/** A sentence that does not interrupt the game. */
export class Toast {
  #root = byId("toast");
  #timer = 0;

  /** @param {{code: string, message: string}} fault */
  report({ code, message }) {
    // The death dialog explains this one, and for as long as it applies.
    if (code === "idle") return;
    const advice = "The server did not understand this page. Reload if the game misbehaves.";
    this.#show(code === "bad_message" ? advice : message, true);
  }

  /** @param {string} text */
  announce(text) {
    if (text) this.#show(text, false);
  }

  /**
   * @param {string} text
   * @param {string} label Of a button after it.
   * @param {() => void} run
   */
  offer(text, label, run) {
    const button = element("button", "", label);
    button.addEventListener("click", () => {
      this.hide();
      run();
    });
    keepFocusOff(button);
    this.#show(text, false, OFFERED_MS);
    this.#root.append(button);
  }

  /** @param {string} text Shown until `hide`, or the next one. */
  hold(text) {
    this.#show(text, false);
    clearTimeout(this.#timer);
  }

  hide() {
    setShown(this.#root, false);
  }

  /**
   * @param {string} text What comes before the seconds left.
   * @param {number} milliseconds
   */
  countDown(text, milliseconds) {
    const end = performance.now() + milliseconds;
    const step = () => {
      const left = end - performance.now();
      if (left <= 0) return this.hide();
      this.#show(`${text} ${(left / 1000).toFixed(1)} s`, false);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(step, Math.min(left, 100));
    };
    step();
  }

  /**
   * @param {string} text
   * @param {boolean} fault
   */
  #show(text, fault, milliseconds = SHOWN_MS) {
    this.#root.replaceChildren(text);
    this.#root.classList.toggle("fault", fault);
    setShown(this.#root, true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.hide(), milliseconds);
  }
}
