// A renderer and a state with no socket, for tests of the picture alone.

(async () => {
  const { Renderer } = await import(new URL("src/draw/render.js", location));
  const { Minimap } = await import(new URL("src/draw/minimap.js", location));
  const { State } = await import(new URL("src/model/state.js", location));

  globalThis.Scene = class {
    state = new State();
    canvas = Object.assign(document.createElement("canvas"), { width: 650, height: 400 });
    renderer = new Renderer(this.canvas);

    constructor(arenaSize = 4000, more = {}) {
      const gameSettings = { arenaSize, playerSize: 10, wallSize: 8, tickRate: 60, ...more };
      this.state.apply({ type: "login", player: { id: "own" } });
      this.state.apply({ type: "gameSettings", gameSettings });
    }

    spawn(id, walls = [], name = id, more = {}) {
      const place = { x: 500, y: 500, openX: 500, openY: 500, angle: 0 };
      const player = { id, name, color: "#ff8000", state: "alive", walls, ...place, ...more };
      this.state.apply({ type: "gamePlayerSpawn", tick: 0, player });
      return this;
    }

    apply(message) {
      this.state.apply(message);
      return this;
    }

    /** Sets the time, in milliseconds. */
    at(time) {
      this.state.time = time;
      return this;
    }

    /** Sets the floor's edge and the time. Riders are gone afterwards. */
    edge(safe, warned, time = 0) {
      this.state.apply({ type: "gameUpdate", tick: 0, time, players: [], edge: { safe, warned } });
      this.state.time = time;
      return this;
    }

    draw(options, centre = { x: 500, y: 500 }) {
      this.view = this.renderer.draw(this.state, centre, { span: 1200, ...options });
      return this;
    }

    picture() {
      return this.canvas.toDataURL();
    }

    /** The red, green and blue of the last picture at an arena point. */
    colorAt(x, y) {
      const { originX, originY, scale } = this.view;
      return Scene.pixel(this.canvas, originX + x * scale, originY + y * scale);
    }

    /** The same, on a minimap of the last picture. */
    mapColorAt(x, y) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
      new Minimap(canvas).draw(this.state, this.view, null);
      const scale = canvas.width / this.state.settings.arenaSize;
      return Scene.pixel(canvas, x * scale, y * scale);
    }

    static pixel(canvas, x, y) {
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.floor(x), -Math.floor(y));
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }

    /** How often a function calls the methods of canvases and paths. */
    static calls(run) {
      let count = 0;
      const methods = [CanvasRenderingContext2D, Path2D].flatMap(({ prototype }) =>
        Object.entries(Object.getOwnPropertyDescriptors(prototype))
          .filter(([, { value }]) => typeof value === "function")
          .map(([name, { value }]) => ({ prototype, name, value })),
      );
      for (const { prototype, name, value } of methods) {
        prototype[name] = function (...args) {
          count++;
          return value.apply(this, args);
        };
      }
      run();
      for (const { prototype, name, value } of methods) prototype[name] = value;
      return count;
    }

    /** Short walls, 100 to a row, in a block that starts at a point. */
    static walls(count, left, top) {
      return Array.from({ length: count }, (_, i) => {
        const [x, y] = [left + 5 * (i % 100), top + 5 * Math.floor(i / 100)];
        return [x, y, x + 5, y];
      }).flat();
    }
  };
})();
