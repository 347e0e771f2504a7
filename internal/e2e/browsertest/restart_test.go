package browsertest

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"tronio/transport"
)

// frontDoor is one address at which servers come and go. With none it answers as a proxy would.
type frontDoor struct {
	t       *testing.T
	url     string
	serving atomic.Pointer[transport.Server]
}

func newFrontDoor(t *testing.T) *frontDoor {
	needBrowser(t)
	door := &frontDoor{t: t}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if game := door.serving.Load(); game != nil {
			game.ServeHTTP(w, r)
		} else {
			http.Error(w, "no server", http.StatusBadGateway)
		}
	}))
	door.url = web.URL
	t.Cleanup(web.Close)
	return door
}

// start puts a new server at the address, and then stops any that was there.
func (d *frontDoor) start(config transport.Config) {
	d.t.Helper()
	config.Logger = slog.New(slog.DiscardHandler)
	config.Seed = new(uint64(1))
	game, err := transport.NewServer(config)
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { game.Shutdown(context.Background()) })
	d.replaceWith(game)
}

func (d *frontDoor) stop() { d.replaceWith(nil) }

func (d *frontDoor) replaceWith(game *transport.Server) {
	d.t.Helper()
	if old := d.serving.Swap(game); old != nil {
		if err := old.Shutdown(d.t.Context()); err != nil {
			d.t.Fatal(err)
		}
	}
}

func TestPageWaitsOutARestartAndPlaysOn(t *testing.T) {
	t.Parallel()
	config := transport.Config{DataDir: t.TempDir(), ArenaSize: 1000}
	door := newFrontDoor(t)
	door.start(config)
	p := open(t, door.url, unheld)
	p.expected = "502"
	p.join("Ada")
	p.wait(`says("#death-place", "1st today")`)
	p.run(`globalThis.before = {id: state.ownId, tick: state.tick, score: state.own.score}`)

	door.stop()
	p.wait(`says("#notice", "The server is restarting") && !says("#notice", "seat")`)
	door.start(config)
	p.wait(`seat.status === "seated" && !shown("#notice")`)
	p.run("before.latestTick = probe.latestTick")
	p.wait(`probe.latestTick > before.latestTick && state.own`)
	p.check(`state.ownId === before.id && state.tick >= before.tick && state.own.best === before.score`)
	p.check(`(await (await fetch("api/scores")).json())[0].allTime[0].score === before.score`)
	p.until("state.own.alive", p.revive)
}
