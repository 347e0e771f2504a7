// Finds what does not fit on a screen. It copies the document into a frame and resizes that, which
// needs no painting and so takes a few milliseconds for each size.

globalThis.fit = (() => {
  /** The page's promise: any window that is at least as large as one of these. */
  const SMALLEST = [[320, 568], [568, 280]];
  /** Common windows, and those in which something once did not fit. */
  const COMMON = [[360, 640], [390, 720], [568, 320], [640, 280], [640, 360], [667, 331], [844, 390],
    [768, 1024], [1024, 768], [1366, 641], [1280, 720], [1920, 1080], [1080, 1920]];

  // These are CSS pixels.
  const ROUNDING = 1.5;
  const SMALLEST_CONTROL = 24;
  const SMALLEST_NAME = 20;
  const WORD_GAP = 3;
  const RIDER_RADIUS = 20;

  const TYPED = "bdi, .player, #keypad-text";
  const CONTROLS = "button, input, [tabindex], [role=button]";
  const BOXES = `${CONTROLS}, .panel, .badge, #qr, #hud li`;

  /** Whether a style rule can change anything of what is in front. */
  function concerns(rule, page, front) {
    const elements = page.querySelectorAll(rule.selectorText.replace(/::[\w-]+/g, ""));
    return [...elements].some((element) => element.closest(front) && !element.closest("[hidden]"));
  }

  /** Space is tightest just inside a breakpoint, so every pair of a screen's breakpoints is tried. */
  function sizesFor(page, front) {
    const queries = [...page.adoptedStyleSheets[0].cssRules]
      .filter((rule) => rule.media && [...rule.cssRules].some((inner) => concerns(inner, page, front)))
      .map((rule) => rule.conditionText);
    const edges = (side) =>
      [...queries.join().matchAll(new RegExp(`\\((min|max)-${side}: (\\d+)px\\)`, "g"))].map(
        ([, bound, pixels]) => Number(pixels) + (bound === "max" ? 1 : 0),
      );
    const widths = new Set([...SMALLEST.map(([width]) => width), ...edges("width")]);
    const heights = new Set([...SMALLEST.map(([, height]) => height), ...edges("height")]);
    const corners = [...widths].flatMap((width) => [...heights].map((height) => [width, height]));
    const promised = ([width, height]) => SMALLEST.some(([w, h]) => width >= w && height >= h);
    return [...corners.filter(promised), ...COMMON];
  }

  const box = (left, top, right, bottom) => ({ left, top, right, bottom });
  const common = (a, b) =>
    box(Math.max(a.left, b.left), Math.max(a.top, b.top), Math.min(a.right, b.right), Math.min(a.bottom, b.bottom));
  const solid = (r) => r.right - r.left > ROUNDING && r.bottom - r.top > ROUNDING;
  const overhang = (inner, outer) =>
    Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom);
  const inside = (inner, outer) => overhang(inner, outer) <= ROUNDING;

  function describe(element) {
    const place = `#${element.closest("[id]")?.id}`;
    return element.id ? place : `${place} ${[element.localName, ...element.classList].join(".")}`;
  }

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const metrics = new Map();

  /** Layout knows only a line's height, and piled marks reach far outside it. */
  function inkOf(line, text, style) {
    const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (!metrics.has(font + text)) {
      ruler.font = font;
      metrics.set(font + text, ruler.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text));
    }
    const { fontBoundingBoxAscent, actualBoundingBoxAscent, actualBoundingBoxDescent } = metrics.get(font + text);
    const baseline = line.top + fontBoundingBoxAscent;
    return box(line.left, baseline - actualBoundingBoxAscent, line.right, baseline + actualBoundingBoxDescent);
  }

  /** One screen at one size. */
  class Layout {
    faults = [];
    #clips = new Map();

    /** @param {string} front Selects what the player can use. The rest lies behind it on purpose. */
    constructor(view, front) {
      this.view = view;
      this.window = box(0, 0, view.innerWidth, view.innerHeight);
      const drawn = (element) => element.checkVisibility({ visibilityProperty: true });
      this.elements = [...view.document.querySelectorAll(`:is(${front}), :is(${front}) *`)].filter(drawn);
      this.boxes = this.elements
        .filter((element) => element.matches(BOXES))
        .map((element) => ({ element, rect: element.getBoundingClientRect(), clips: this.clipsOn(element.parentElement) }));
      this.lines = this.elements.flatMap((element) => this.#linesOf(element));
    }

    #linesOf(element) {
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      return texts.flatMap((text) => {
        const range = this.view.document.createRange();
        range.selectNode(text);
        const style = this.view.getComputedStyle(element);
        const clips = this.clipsOn(element);
        return [...range.getClientRects()].map((line) => ({ element, text, clips, rect: inkOf(line, text.data, style) }));
      });
    }

    /** The elements that cut off what an element holds, from the nearest outward. */
    clipsOn(element) {
      if (element.localName === "body") return [];
      if (!this.#clips.has(element)) {
        const { overflowY, textOverflow, webkitLineClamp, display } = this.view.getComputedStyle(element);
        const clips = [...this.clipsOn(element.parentElement)];
        if (overflowY !== "visible" && display !== "inline" && display !== "contents") {
          const scrolls = overflowY === "auto" || overflowY === "scroll";
          const shortens = textOverflow === "ellipsis" || webkitLineClamp !== "none";
          clips.unshift({ element, rect: element.getBoundingClientRect(), scrolls, shortens });
        }
        this.#clips.set(element, clips);
      }
      return this.#clips.get(element);
    }

    /** What can be seen of a piece. A list that also holds `other` scrolls both, and hides nothing. */
    seen(piece, other) {
      let rect = piece.rect;
      for (const clip of piece.clips) {
        if (clip.scrolls && clip.element.contains(other)) break;
        rect = common(rect, clip.rect);
      }
      return rect;
    }

    report(element, fault) {
      this.faults.push(`${describe(element)} ${fault}`);
    }

    checkOverlaps() {
      const pieces = [...this.boxes, ...this.lines];
      for (const [i, a] of pieces.entries()) {
        for (const b of pieces.slice(i + 1)) {
          if (a.rect.top >= b.rect.bottom || b.rect.top >= a.rect.bottom) continue;
          if (a.rect.left >= b.rect.right + WORD_GAP || b.rect.left >= a.rect.right + WORD_GAP) continue;
          if (a.element === b.element || (!a.text && a.element.contains(b.element))) continue;
          const shared = common(this.seen(a, b.element), this.seen(b, a.element));
          const figures = [a, b].every(({ text }) => /^\d+$/.test(text?.data));
          if (solid(shared)) this.report(a.element, `and ${describe(b.element)} overlap`);
          else if (figures && shared.bottom > shared.top && shared.left - shared.right < WORD_GAP) {
            this.report(a.element, `and ${describe(b.element)} read as one number`);
          }
        }
      }
    }

    checkText() {
      for (const line of this.lines) {
        const { element, clips } = line;
        // What a player typed may be cut anywhere. The page's own words end in an ellipsis or not at all.
        let rect = line.rect;
        for (const clip of [...clips, { rect: this.window }]) {
          if (clip.scrolls || !solid(rect)) break;
          const meant = clip.shortens || clip.element?.matches(TYPED);
          if (!meant && !inside(rect, clip.rect)) this.report(element, "is cut off");
          rect = common(rect, clip.rect);
        }

        const holder = element.closest(".panel, button, #hud li");
        const seen = this.seen(line, null);
        if (holder && solid(seen) && !inside(seen, holder.getBoundingClientRect())) {
          this.report(element, `spills out of ${describe(holder)}`);
        }
        if (element.matches(".name")) {
          const name = common(element.getBoundingClientRect(), element.parentElement.getBoundingClientRect());
          if (!solid(name) || name.right - name.left < SMALLEST_NAME) this.report(element, "is too narrow to read");
        }
      }
    }

    checkLists() {
      for (const element of this.elements) {
        const [clip] = this.clipsOn(element);
        if (clip?.element !== element || !clip.scrolls) continue;
        if (!inside(this.seen({ rect: clip.rect, clips: this.clipsOn(element.parentElement) }, null), this.window)) {
          this.report(element, "reaches outside the window");
        }
        if (element.scrollWidth > element.clientWidth + 1 && element.scrollHeight > element.clientHeight + 1) {
          this.report(element, "scrolls both ways");
        }
      }
    }

    /** The camera keeps the followed rider in the middle of the window. */
    checkRider() {
      const [x, y] = [this.window.right / 2, this.window.bottom / 2];
      const rider = box(x - RIDER_RADIUS, y - RIDER_RADIUS, x + RIDER_RADIUS, y + RIDER_RADIUS);
      for (const piece of [...this.boxes, ...this.lines]) {
        if (solid(common(this.seen(piece, null), rider))) this.report(piece.element, "covers the rider");
      }
    }

    /** Some of the newest line must be in view, with no scrolling. */
    checkChat() {
      const newest = this.lines.filter((line) => line.element.matches("li:last-child > .said"));
      const inView = (line) => solid(common(this.seen(line, null), this.window));
      if (!newest.some(inView)) this.faults.push("the newest chat line is not in view");
    }

    /** It scrolls, so it comes last. */
    checkControls() {
      const scrolled = new Set();
      for (const { element, clips } of this.boxes) {
        if (!element.matches(CONTROLS)) continue;
        for (const { element: list } of clips.filter((clip) => clip.scrolls)) {
          const [from, to] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
          list.scrollTop += (from.top + from.bottom - to.top - to.bottom) / 2;
          list.scrollLeft += (from.left + from.right - to.left - to.right) / 2;
          scrolled.add(list);
        }

        const rect = element.getBoundingClientRect();
        const opening = clips.reduce((all, clip) => common(all, clip.element.getBoundingClientRect()), this.window);
        const hit = () => this.view.document.elementFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2);
        const takesPointer = this.view.getComputedStyle(element).pointerEvents !== "none";
        if (Math.min(rect.width, rect.height) < SMALLEST_CONTROL) this.report(element, "is too small");
        else if (!inside(rect, opening)) this.report(element, "is out of reach");
        else if (takesPointer && !element.contains(hit())) this.report(element, `lies under ${describe(hit())}`);
      }
      for (const list of scrolled) list.scrollTo(0, 0);
    }
  }

  /** A frame that holds the page as it is now, with no script and at the end of its animations. */
  function copyPage(css) {
    const frame = document.createElement("iframe");
    const body = document.body.cloneNode(true);
    frame.style.cssText = "position: fixed; border: 0; opacity: 0";
    document.documentElement.append(frame);
    const copy = frame.contentDocument;
    copy.write("<!doctype html><body>");
    copy.close();
    const sheet = new frame.contentWindow.CSSStyleSheet();
    sheet.replaceSync(`${css} * { animation: none !important; transition: none !important }`);
    copy.adoptedStyleSheets = [sheet];
    copy.body.replaceWith(body);
    return frame;
  }

  return {
    /** Returns each fault of a screen, with the sizes that have it. */
    faults({ front, rider, chat, reveal, conceal }) {
      const css = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n");
      const frame = copyPage(css);
      if (reveal) for (const element of frame.contentDocument.querySelectorAll(reveal)) element.hidden = false;
      if (conceal) for (const element of frame.contentDocument.querySelectorAll(conceal)) element.hidden = true;

      const found = {};
      for (const [width, height] of sizesFor(frame.contentDocument, front)) {
        frame.width = width;
        frame.height = height;
        const layout = new Layout(frame.contentWindow, front);
        if (layout.window.right !== width || layout.lines.length === 0) layout.faults.push("there is nothing to check");
        layout.checkOverlaps();
        layout.checkText();
        layout.checkLists();
        if (rider) layout.checkRider();
        if (chat) layout.checkChat();
        layout.checkControls();
        for (const fault of new Set(layout.faults)) found[fault] = [...(found[fault] ?? []), `${width}×${height}`];
      }
      frame.remove();
      return found;
    },
  };
})();
