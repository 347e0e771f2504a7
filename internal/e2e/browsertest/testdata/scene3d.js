// Adds Chase to scene.js: a scene that is drawn in 3D, from behind a rider at (500, 500) that heads right.

(async () => {
  globalThis.painter = await import(new URL("src/draw/painter.js", location));
  await painter.load3d();

  globalThis.Chase = class extends Scene {
    renderer = new painter.Painter(this.canvas);

    draw(options) {
      return super.draw({ orbit: { yaw: 0, pitch: 0.42 }, ...options });
    }

    colorAt(x, y, height = 0) {
      const pixel = this.view.project({ x, y, height });
      return Scene.pixel(this.canvas, pixel.x, pixel.y);
    }

    /** Fills the buffers as a frame does, and spares the emulated GPU the drawing. */
    upload() {
      const { prototype } = WebGL2RenderingContext;
      const { drawArraysInstanced } = prototype;
      prototype.drawArraysInstanced = () => {};
      this.draw();
      prototype.drawArraysInstanced = drawArraysInstanced;
      return this;
    }

    /** What a function asks of WebGL: its draw calls, the instances in them, and the bytes sent to buffers. */
    static work(run) {
      const work = { draws: 0, instances: 0, bytes: 0 };
      const { prototype } = WebGL2RenderingContext;
      const names = Object.getOwnPropertyNames(prototype).filter((name) => /^(draw(Arrays|Elements|Range)|buffer(Sub)?Data)/.test(name));
      const originals = Object.fromEntries(names.map((name) => [name, prototype[name]]));
      for (const name of names) {
        prototype[name] = function (...args) {
          const data = args.find((arg) => arg instanceof Float32Array);
          if (data) {
            work.bytes += 4 * (args[4] ?? data.length);
          } else {
            work.draws++;
            work.instances += name.endsWith("Instanced") ? args.at(-1) : 1;
          }
          return originals[name].apply(this, args);
        };
      }
      run();
      Object.assign(prototype, originals);
      return work;
    }
  };
})();
