// Answers the console's routes in place of the server, with the lists of a large cluster.

{
  const now = "2026-05-01T19:30:00Z";
  const colors = ["#22e0ff", "#ff8a1f", "#ff4fa3", "#6dff9c"];
  const names = ["W".repeat(16), "Zoë A", "Zoë B", "Zoë C", "<b>Bo</b>", "مرحبا 1", `Z${"\u0301".repeat(9)}algo`];
  const longAddress = "2001:db8:ffff:ffff::/64";
  const count = (length, make) => Array.from({ length }, (_, i) => make(i));

  const person = (i) => ({
    id: `person-${i}`,
    name: names[i] ?? `Rider ${i}`,
    color: colors[i % colors.length],
    seat: 0,
    spectator: i % 4 === 3,
    host: i % 4 === 0,
    connected: i % 9 !== 8,
    muted: i % 7 === 0,
    device: String(i).padStart(16, "0"),
    address: i === 0 ? longAddress : `203.0.113.${i % 250}`,
  });
  const nodes = count(3, (i) => ({
    id: `${i}K3X7Q2MFK3X7Q2MF`,
    url: `http://10.0.0.${i + 5}:8080`,
    self: i === 0,
    reachable: i < 2,
    draining: i === 1,
    busy: false,
    sockets: 2000,
    load: 0.42,
  }));
  const rooms = count(1000, (i) => ({
    id: i === 0 ? "arena-k3x7q2mf" : `K${String(i).padStart(4, "0")}`,
    node: nodes[i % 2].id,
    kind: i === 0 ? "dropIn" : ["hosted", "quick"][i % 2],
    mode: ["classic", "party", "knockout"][i % 3],
    phase: ["round", "lobby", "matchOver"][i % 3],
    maxPlayers: 32,
    bots: 12,
    public: i % 4 === 2,
    locked: i % 4 === 2,
    people: count(4, (seat) => person(4 * i + seat)),
  }));
  const bans = [
    { id: "1", kind: "ban", name: names[0], device: "5f1c9a0be27d4c83", address: longAddress, reason: "W".repeat(200) },
    { id: "2", kind: "mute", name: names[4], device: "0be27d4c835f1c9a", until: "2026-05-02T19:29:00Z", reason: "Spam" },
    { id: "3", kind: "ban", address: "203.0.113.7", until: "2026-05-01T19:39:59Z" },
  ];
  const lives = count(4, (i) => ({ id: `Classic-${i}`, name: names[i], color: colors[i], score: 123456 - i, at: now }));
  const scores = [{ label: "Classic", today: lives.slice(1), week: lives.slice(1), allTime: lives }];
  const metrics = { started: now, elapsedMs: 0, series: null };
  const lists = { "api/overview": { now, nodes, rooms }, "api/bans": { now, bans }, "api/scores": scores, "api/metrics": metrics };
  const refusal = (status, code, message) => Response.json({ code, message }, { status });

  globalThis.crowd = {
    rooms,
    /** Each request for an act. */
    sent: [],
    rename(from, to) {
      rooms.flatMap((room) => room.people).find(({ name }) => name === from).name = to;
    },
  };

  globalThis.fetch = async (path, { method, body }) => {
    if (method === "GET") return Response.json(lists[path]);
    crowd.sent.push([method, path, body].join(" ").trim());
    const { player, address, force } = JSON.parse(body ?? "{}");
    if (player || path.endsWith("/watch")) return refusal(404, "not_found", "They have gone.");
    if (address && !force) return refusal(409, "shared_address", "Others are on from that address.");
    return Response.json({});
  };
}
