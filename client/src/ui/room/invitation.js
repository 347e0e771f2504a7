/** @import { Invitation } from "../../net/protocol.js" */
import { fetchInvitation } from "../../net/api.js";
import { byId, setShown, setText, svgElement } from "../dom.js";
import { QR_MARGIN, qrPath } from "./qr.js";

const FEEDBACK_MS = 2500;

/** A room's code, and the QR code of its link. */
export class InvitationSign {
  #code;
  #qr;
  /** The room that is shown, and its invitation once the server has supplied one. */
  #shown = { code: "", invitation: /** @type {Invitation | undefined} */ (undefined) };

  /**
   * @param {HTMLElement} code
   * @param {HTMLElement} qr
   */
  constructor(code, qr) {
    this.#code = code;
    this.#qr = qr;
  }

  /**
   * @param {string} code
   * @returns {Promise<Invitation | undefined>} That of the room which is shown by then, if it has come.
   */
  async show(code) {
    if (this.#shown.code === code && this.#shown.invitation) return this.#shown.invitation;
    this.#shown = { code, invitation: undefined };
    setText(this.#code, code);
    this.#qr.replaceChildren();

    const { value } = await fetchInvitation(code);
    if (value && this.#shown.code === code) {
      this.#shown.invitation = value;
      if (value.qr?.length) this.#qr.replaceChildren(qrPicture(value.qr));
    }
    return this.#shown.invitation;
  }
}

/** @param {string[]} rows */
function qrPicture(rows) {
  const side = rows.length + 2 * QR_MARGIN;
  const path = svgElement("path", { d: qrPath(rows) });
  return svgElement("svg", { viewBox: `0 0 ${side} ${side}` }, path);
}

/** The code, the link and the QR code that bring friends in. */
export class InvitationCard {
  #sign = new InvitationSign(byId("room-code"), byId("qr"));
  #link = byId("link", HTMLInputElement);
  #copy = byId("copy");
  #local = byId("local-warning");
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
    // The page's own address is an invitation too, should the server not answer.
    this.#link.value = location.href;
    setShown(this.#local, false);

    const invitation = await this.#sign.show(code);
    if (!invitation) return;
    this.#link.value = invitation.link;
    setShown(this.#local, invitation.local === true);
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
