/**
 * @typedef {object} ChannelListener
 * @property {(offer: string) => void} offered For the server, which answers over the WebSocket.
 * @property {() => void} opened
 * @property {(packet: ArrayBuffer) => void} received
 */

/**
 * @typedef {object} Channel
 * @property {(answer: string) => void} accept
 * @property {(packet: Uint8Array<ArrayBuffer>) => void} send Dropped unless it is open.
 * @property {() => void} close
 */

/** A packet is dropped while this many bytes wait to be sent, since it would come too late. */
const MOST_BUFFERED = 1 << 16;

/**
 * A WebRTC data channel to the server that may lose and reorder. If anything fails it stays silent,
 * which is all that the datagram layer needs to know.
 *
 * @param {ChannelListener} listener
 * @returns {Channel | null} Null if the browser has no WebRTC.
 */
export function openChannel(listener) {
  if (!globalThis.RTCPeerConnection) return null;
  const peer = new RTCPeerConnection();
  const options = { ordered: false, maxRetransmits: 0, negotiated: true, id: 0 };
  const channel = peer.createDataChannel("", options);
  channel.binaryType = "arraybuffer";
  channel.onopen = () => listener.opened();
  channel.onmessage = (event) => listener.received(event.data);
  const close = () => {
    channel.onopen = null;
    channel.onmessage = null;
    peer.close();
  };
  const offer = () => {
    const isClosed = channel.onopen === null;
    if (!isClosed) listener.offered(peer.localDescription?.sdp ?? "");
  };
  // The server learns this end's address from its first datagram, so no candidate is waited for.
  peer.setLocalDescription().then(offer, close);
  return {
    accept: (sdp) => void peer.setRemoteDescription({ type: "answer", sdp }).catch(close),
    send(packet) {
      if (channel.readyState === "open" && channel.bufferedAmount < MOST_BUFFERED) {
        channel.send(packet);
      }
    },
    close,
  };
}
