package enginetest

import (
	"math"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"tronio/client"
	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

func TestChromiumFirefoxAndGoFinishARelayMatchWithEqualHashes(t *testing.T) {
	s := serve(t)
	ada, bob := page{t, startChromium(t)}, page{t, startFirefox(t, s)}
	pages := []page{ada, bob}
	// An expert bot has the most arithmetic to get the same. An anchor or a portal would put off the crashes.
	link := s.invitation(t, `{"rounds":1,"bots":1,"botLevel":"expert","anchor":false,"portal":false}`)
	ada.enter(link, "ada")
	ada.wait(`shown("#setting-relay") && seat.socket.predictor`)
	read[any](ada, `$("#setting-relay").scrollIntoView({block: "center"})`)
	ada.click("#setting-relay")
	ada.wait(`says("#room-game", "RELAY ROOM")`)
	bob.enter(link, "bob")
	var nativeResult atomic.Pointer[wire.Result]
	native := joinNatively(t, link, "cy", func(message wire.Message) {
		if room, ok := message.(*wire.Room); ok && room.Phase == wire.PhaseMatchOver {
			nativeResult.Store(room.Result) // A result never changes.
		}
	})
	bob.wait(`says("#members", "cy") && says("#room-game", "RELAY ROOM")`)

	ada.click("#start")
	ada.press(f3)
	ada.wait(`says("#figures", "Verified tick")`)
	for _, p := range pages {
		p.wait(`shown("#match") && state.own?.alive`)
		quarters := (int(math.Round(read[float64](p, "state.own.angle")/(math.Pi/2))) + 5) % 4
		p.press([]string{arrowRight, arrowDown, arrowLeft, arrowUp}[quarters] + " ")
	}

	var results []wire.Result
	var latest []predict.RelayStats
	for _, p := range pages {
		p.wait(`says("#match-title", "wins the match")`)
		results = append(results, read[wire.Result](p, "state.room.result"))
		latest = append(latest, read[predict.RelayStats](p, "seat.socket.predictor.stats().relay"))
	}
	if !eventually(func() bool { return nativeResult.Load() != nil }) {
		t.Fatal("the match never ended for the client in Go")
	}
	native.View(func(p *predict.Predictor, _ datagram.Status, _ float64) { latest = append(latest, *p.Stats().Relay) })

	// A client that had ever differed would have been restored from the others' state.
	for i, stats := range latest {
		if stats.Restores > 0 || stats.HashTick == 0 || stats.HashTick != latest[0].HashTick || stats.Hash != latest[0].Hash {
			t.Errorf("client %d ended with %+v, and the first with %+v", i, stats, latest[0])
		}
	}
	for _, shown := range results {
		if result := *nativeResult.Load(); !reflect.DeepEqual(shown, result) {
			t.Errorf("a page has the result %+v, and the client in Go %+v", shown, result)
		}
	}
}

func (p page) enter(link, name string) {
	p.navigate(link)
	p.click("#name")
	p.press(name + enter)
	p.wait(`says("#members", %q)`, name)
}

// joinNatively seats a person who runs the game in Go, and never steers.
func joinNatively(t *testing.T, link, name string, hear func(wire.Message)) *dial.Game {
	t.Helper()
	address, err := dial.SocketURL(link)
	if err != nil {
		t.Fatal(err)
	}
	connection, err := dial.Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	game := dial.NewGame(connection, false, dial.Observer{Message: hear})
	var running sync.WaitGroup
	running.Go(func() { game.Run() })
	t.Cleanup(func() {
		connection.Close()
		running.Wait()
	})
	if err := game.Send(wire.Request{Kind: wire.KindLogin, Name: name, Simulation: client.SimBuild()}); err != nil {
		t.Fatal(err)
	}
	return game
}
