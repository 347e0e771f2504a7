// Runs before the page's own scripts, and records what the tests cannot see from outside.

globalThis.probe = {
  /** Every message the page has sent as JSON. */
  sent: [],
  binaryFrames: { sent: 0, received: 0 },
  /** The tick of the latest update to arrive. */
  latestTick: 0,
  /** The text of everything that has been in the banner, which can change between two looks. */
  banners: [],
  /** While set, the tick on which whatever the page sends is to apply. */
  stamp: undefined,
  /** While set, a login does not ask the server to hold its rider at the spawn. */
  unheld: false,
  /** The WebSocket most recently opened. */
  socket: null,
  /** Listens to all that goes to the speakers. */
  analyser: null,

  /** While set, the time at which every key, click and tap seems to have come. */
  pressedAt: undefined,

  /** Makes each press seem to come seconds after the last. The page ignores one that is too quick to be meant. */
  pressUnhurriedly() {
    let waited = 0;
    for (const type of ["keydown", "pointerdown"]) {
      const stamp = (event) => {
        waited += 5000;
        Object.defineProperty(event, "timeStamp", { value: this.pressedAt ?? event.timeStamp + waited });
      };
      addEventListener(type, stamp, { capture: true });
    }
  },

  /** The loudest sample of the last three quarters of a second. */
  loudness() {
    const samples = new Float32Array(this.analyser?.fftSize ?? 0);
    this.analyser?.getFloatTimeDomainData(samples);
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  },

  /** Gives the page every sixth frame. Drawing in software is most of what a test costs. */
  thinFrames() {
    const request = requestAnimationFrame.bind(globalThis);
    const waiting = [];
    const frame = (now) => {
      for (const draw of waiting.splice(0)) draw(now);
    };
    this.drawFrame = frame;
    const schedule = () => this.later(() => (this.framesHeld ? schedule() : request(frame)), 85);
    globalThis.requestAnimationFrame = (draw) => {
      if (waiting.push(draw) === 1) schedule();
    };
  },
  /** While set, thinned frames wait. On a busy machine a 3D one can hold up a key for seconds. */
  framesHeld: false,
  /** Once frames are thinned, has the page draw one now, as of some time. */
  drawFrame: undefined,
  later: setTimeout.bind(globalThis),

  /** The browser would draw each animation at the full rate. Delays are kept, since the page relies on some. */
  cutAnimationsShort() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation-duration: 1ms !important; transition-duration: 0s !important }");
    document.adoptedStyleSheets.push(sheet);
  },

  /** Whether a condition comes to hold. Times are in milliseconds. */
  async poll(holds, interval, patience) {
    for (const deadline = Date.now() + patience; Date.now() < deadline; ) {
      if (await holds()) return true;
      await new Promise((done) => this.later(done, interval));
    }
    return false;
  },

  /** Tests read the messages, and on a busy machine Auto would see stalls and leave JSON. */
  preferJSON() {
    if (location.host) localStorage["tronio.connection"] ??= '"json"';
  },

  /** Spares a test the question that comes before a first round on foot. */
  aimWithKeys() {
    if (location.host) localStorage["tronio.cameraAim"] ??= '"keys"';
  },

  /** While set, the page finds this secret in place of the one that the browser's tabs share. */
  device: undefined,

  angles() {
    return this.sent.filter(({ type }) => type === "update").map(({ player }) => player.angle);
  },

  /** The colour of the main canvas at an arena point, as "#rrggbb". */
  async colorAt(x, y) {
    const { camera } = await import(new URL("src/main.js", location));
    const canvas = document.getElementById("arena");
    const { originX, originY, scale } = camera.view;
    // Chromium warns about a canvas that is read again and again, so a copy is read instead.
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, -Math.floor(originX + x * scale), -Math.floor(originY + y * scale));
    const [r, g, b] = copy.getImageData(0, 0, 1, 1).data;
    return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, "0")}`;
  },
};

Storage.prototype.getItem = new Proxy(Storage.prototype.getItem, {
  apply: (getItem, storage, [key]) =>
    key === "tronio.device" && probe.device ? JSON.stringify(probe.device) : getItem.call(storage, key),
});

globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    probe.socket = this;
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return void probe.binaryFrames.received++;
      const message = JSON.parse(data);
      if (message.type === "gameUpdate") probe.latestTick = message.tick;
    });
  }

  send(text) {
    if (typeof text !== "string") {
      probe.binaryFrames.sent++;
      return super.send(text);
    }
    probe.sent.push(JSON.parse(text));
    if (probe.unheld) text = JSON.stringify({ ...JSON.parse(text), hold: undefined });
    super.send(probe.stamp ? JSON.stringify({ ...JSON.parse(text), tick: probe.stamp }) : text);
  }
};

addEventListener("DOMContentLoaded", () => {
  const record = (changes) =>
    probe.banners.push(...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
  const banner = document.getElementById("banner"); // the dev page has none
  if (banner) new MutationObserver(record).observe(banner, { childList: true });
});

AudioNode.prototype.connect = new Proxy(AudioNode.prototype.connect, {
  apply(connect, node, [target]) {
    if (target instanceof AudioDestinationNode) {
      probe.analyser = new AnalyserNode(node.context, { fftSize: 32768 });
      connect.call(node, probe.analyser);
    }
    return connect.call(node, target);
  },
});
