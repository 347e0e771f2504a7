// A renderer and a state with no socket, for tests of the picture alone.

(async () => {
  const { Renderer } = await import(new URL("src/render.js", location));
  const { State } = await import(new URL("src/state.js", location));

  globalThis.Scene = class {
    state = new State();
    canvas = Object.assign(document.createElement("canvas"), { width: 650, height: 400 });
    renderer = new Renderer(this.canvas);

    constructor(arenaSize = 4000) {
      const gameSettings = { arenaSize, playerSize: 10, wallSize: 8, tickRate: 60 };
      this.state.apply({ type: "login", player: { id: "own" } });
      this.state.apply({ type: "gameSettings", gameSettings });
    }

    spawn(id, walls = [], name = id) {
      const place = { x: 500, y: 500, openX: 500, openY: 500, angle: 0 };
      const player = { id, name, color: "#ff8000", state: "alive", walls, ...place };
      this.state.apply({ type: "gamePlayerSpawn", tick: 0, player });
      return this;
    }

    draw(options, centre = { x: 500, y: 500 }) {
      this.renderer.draw(this.state, centre, options);
      return this;
    }

    picture() {
      return this.canvas.toDataURL();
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
