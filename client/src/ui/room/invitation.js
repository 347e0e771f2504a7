import { fetchInvitation } from "../../net/api.js";
import { byId, setShown, setText, svgElement } from "../dom.js";
import { QR_MARGIN, qrPath } from "./qr.js";

const FEEDBACK_MS = 2500;

/** The code, the link and the QR code that bring friends in. */
export class InvitationCard {
  #link = byId("link", HTMLInputElement);
  #copy = byId("copy");
  #qr = byId("qr");
  #local = byId("local-warning");
  /** The room that is shown, and whether the server has supplied its link. */
  #shown = { code: "", complete: false };
  #timer = 0;

  constructor() {
    this.#copy.addEventListener("click", async () => {
      setText(this.#copy, (await this.#copyLink()) ? "Copied" : "Copy by hand");
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => setText(this.#copy, "Copy link"), FEEDBACK_MS);
    });
    this.#link.addEventListener("click", () => this.#link.select());
  }

  /** @param {string} code */
  async show(code) {
    if (this.#shown.code === code && this.#shown.complete) return;
    this.#shown = { code, complete: false };
    setText(byId("room-code"), code);
    // The page's own address is an invitation too, should the server not answer.
    this.#link.value = location.href;
    this.#qr.replaceChildren();
    setShown(this.#local, false);

    const { value } = await fetchInvitation(code);
    if (!value || this.#shown.code !== code) return;
    this.#shown.complete = true;
    this.#link.value = value.link;
    setShown(this.#local, value.local === true);
    if (!value.qr?.length) return;
    const side = value.qr.length + 2 * QR_MARGIN;
    const path = svgElement("path", { d: qrPath(value.qr) });
    this.#qr.replaceChildren(svgElement("svg", { viewBox: `0 0 ${side} ${side}` }, path));
  }

  /** @returns {Promise<boolean>} If not, the link is left selected. */
  async #copyLink() {
    try {
      await navigator.clipboard.writeText(this.#link.value);
      return true;
    } catch {
      // There is no navigator.clipboard at http://<LAN address>, which is where friends play.
      this.#link.focus();
      this.#link.select();
      const copied = document.execCommand("copy");
      if (copied) this.#copy.focus();
      return copied;
    }
  }
}
