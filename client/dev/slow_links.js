// Replaces the browser's two ways to the server with slower ones, behind the page's back.

/** @import { Conditions } from "./delay.js" */
import { Delay, oneWay } from "./delay.js";

/**
 * Keeps the browser's events of one type from the page until they are due. It must be called
 * before the page adds its own listeners.
 *
 * @param {EventTarget} link
 * @param {string} type
 * @param {(deliver: () => void) => void} later
 */
function holdBack(link, type, later) {
  link.addEventListener(type, (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    const { data } = /** @type {MessageEvent} */ (event);
    later(() => link.dispatchEvent(new MessageEvent(type, { data })));
  });
}

/** @param {Conditions} conditions */
export function slowWebSockets(conditions) {
  globalThis.WebSocket = class extends WebSocket {
    #up = new Delay(conditions);

    /** @param {string | URL} url */
    constructor(url) {
      super(url);
      const down = new Delay(conditions);
      for (const type of ["message", "close"]) holdBack(this, type, (event) => down.pass(event));
    }

    /** @param {Parameters<WebSocket["send"]>[0]} data */
    send(data) {
      this.#up.pass(() => this.readyState === WebSocket.OPEN && super.send(data));
    }

    /** It waits its turn, so that a logout gets through first. */
    close() {
      this.#up.pass(() => super.close());
    }
  };
}

/**
 * Each datagram has a delay of its own, so jitter lets one overtake another.
 *
 * @param {Conditions} conditions
 */
export function slowDataChannels(conditions) {
  if (!globalThis.RTCPeerConnection) return;
  /** @param {() => void} event */
  const later = (event) => setTimeout(event, oneWay(conditions));

  globalThis.RTCPeerConnection = class extends RTCPeerConnection {
    /** @param {Parameters<RTCPeerConnection["createDataChannel"]>} options */
    createDataChannel(...options) {
      const channel = super.createDataChannel(...options);
      holdBack(channel, "message", later);
      const send = channel.send.bind(channel);
      channel.send = (/** @type {any} */ packet) => {
        later(() => channel.readyState === "open" && send(packet));
      };
      return channel;
    }
  };
}
