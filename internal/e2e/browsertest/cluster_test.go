package browsertest

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"tronio/transport"
)

type node struct {
	*transport.Server
	url string
}

func startNATS(t *testing.T) string {
	needBrowser(t)
	nats, _ := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	nats.Start()
	if !nats.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	t.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	return nats.ClientURL()
}

// startNode gives a public node a page of its own.
func startNode(t *testing.T, nats string, public bool) *node {
	web := httptest.NewUnstartedServer(nil)
	n := &node{url: "http://" + web.Listener.Addr().String()}
	config := transport.Config{Logger: slog.New(slog.DiscardHandler), Cluster: transport.ClusterConfig{NATS: nats, NodeURL: n.url}, Seed: new(uint64(1))}
	if public {
		config.PublicURL = n.url
	}
	var err error
	if n.Server, err = transport.NewServer(config); err != nil {
		t.Fatal(err)
	}
	web.Config.Handler = n
	web.Start()
	t.Cleanup(func() { n.Shutdown(context.Background()); web.Close() })
	return n
}

func (p *tab) createRoom(settings string) string {
	p.run(`fetch("api/rooms", {method: "POST", body: %q}).then((r) => r.json()).then((room) => globalThis.code = room.code)`, settings)
	p.wait("globalThis.code")
	return eval[string](p, "code")
}

func TestPageKeepsPlayingThroughAMoveOfItsRoom(t *testing.T) {
	t.Parallel()
	nats := startNATS(t)
	var inUse atomic.Pointer[node]
	inUse.Store(startNode(t, nats, false))
	balancer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { inUse.Load().ServeHTTP(w, r) }))
	t.Cleanup(balancer.Close)

	p := open(t, balancer.URL, small)
	p.run(`seat.join({room: %q, name: "Ada"})`, p.createRoom(`{"mode":"classic","bots":2,"arenaSize":4000}`))
	p.wait(`shown("#hud") && [...state.riders.values()].some((rider) => rider.trail.count > 3)`)
	p.run(`globalThis.before = {id: state.ownId, tick: state.tick, toasts: []}`)
	// What is on screen at each step of the countdown.
	p.run(`new MutationObserver(() => before.toasts.push({text: $("#toast").textContent, riders: shown("#hud") && state.riders.size})).observe($("#toast"), {childList: true})`)

	// The room does not wait long, so a page on a busy machine can miss a whole countdown.
	p.until(`before.toasts.some(({text, riders}) => text.includes("goes on in") && riders === 3)`, func() {
		p.run("void (before.socket = probe.socket)")
		inUse.Swap(startNode(t, nats, false)).Shutdown(t.Context())
		p.wait("probe.socket !== before.socket")
		p.run("probe.latestTick = 0")
		p.wait(`probe.latestTick > 0 && !shown("#toast")`)
	})
	p.check(`state.ownId === before.id && state.room.hostId === before.id && state.riders.size === 3 && state.tick - before.tick < 3000 && !shown("#notice")`)
	p.headsRight()
	p.checksAgreeAfter(eval[int](p, "state.tick"), p.revive)
}

func TestNewcomerIsPointedAtThePageOfTheRoomsNode(t *testing.T) {
	t.Parallel()
	nats := startNATS(t)
	owner := startNode(t, nats, true)
	first := open(t, owner.url, small)
	code := first.createRoom("")
	p := open(t, startNode(t, nats, true).url, small)
	p.run(`setTimeout(() => seat.join({room: %q, name: "Ada & co"}))`, code)
	// The page cannot be asked anything while it is being replaced.
	first.wait(`(await (await fetch("api/rooms/" + code)).json()).players === 1`)
	p.wait(`state.room?.members[0].name === "Ada & co" && location.href === %q`, owner.url+"/?room="+code)
}
