/** Names every module of the 3D view, so that the browser fetches them side by side. */
export async function import3d() {
  const [{ Device }, { Renderer3d }] = await Promise.all([
    import("./gl/device.js"),
    import("./render.js"),
  ]);
  return { Device, Renderer3d };
}
