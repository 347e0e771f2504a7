package transport

import (
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/relay"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// follower is a Go client on real sockets.
type follower struct {
	*dial.Game
	t       *testing.T
	changed chan struct{}

	// These are for the functions that View calls.
	*predict.Predictor
	path     datagram.Status
	losses   []error
	refusals []string
	token    string
	room     wire.Room
	events   []string // Each is a name and its data.
	received int      // This counts bytes.
	settings int      // This counts gameSettings, with which each snapshot starts.
}

// dialServer starts a server, and connects to it for a minute at most.
func dialServer(t *testing.T, config Config) *dial.Client {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	start(t, config, listener, nil)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	client, err := dial.Dial(ctx, "ws://"+listener.Addr().String()+"/socket")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func follow(t *testing.T, config Config, udp bool, login wire.Request) *follower {
	return followOn(t, dialServer(t, config), udp, login)
}

func followOn(t *testing.T, socket *dial.Client, udp bool, login wire.Request) *follower {
	f := &follower{t: t, changed: make(chan struct{}, 1)}
	f.Game = dial.NewGame(socket, udp, dial.Observer{
		Message: f.hear,
		Lost:    func(err error) { f.losses = append(f.losses, err) },
		Frame:   func(size int, _ bool) { f.received += size },
	})
	go func() { f.Run(); close(f.changed) }()
	login.Kind = wire.KindLogin
	f.Send(login)
	f.until("an update", func() bool { return f.Tick > 4 })
	return f
}

func (f *follower) hear(message wire.Message) {
	switch m := message.(type) {
	case *wire.Error:
		f.refusals = append(f.refusals, m.Code)
	case *wire.Login:
		f.token = m.Token
	case *wire.Settings:
		f.settings++
	case *wire.Room:
		f.room = *m
	case *wire.Event:
		f.events = append(f.events, m.Name+" "+string(m.Data))
	}
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// until waits for a message that leaves a condition true.
func (f *follower) until(what string, holds func() bool) {
	f.t.Helper()
	for range f.changed {
		done := false
		f.View(func(p *predict.Predictor, path datagram.Status, _ float64) {
			f.Predictor, f.path = p, path
			done = holds()
		})
		if done {
			return
		}
	}
	f.t.Fatalf("the socket ended before %s", what)
}

// rides checks that a turn arrives, and that a checksum then matches.
func (f *follower) rides() {
	f.t.Helper()
	turned := f.turns()
	f.until("a checksum", func() bool { return f.Checked.Tick > turned && f.Checked.Client == f.Checked.Server })
}

// turns sends a turn, and returns the tick by which it had arrived.
func (f *follower) turns() (turned int64) {
	f.t.Helper()
	var aim ecs.Heading
	for arrived := false; !arrived; { // it may crash first
		f.Send(wire.Request{Kind: wire.KindRespawn})
		f.until("a life", func() bool {
			me := f.Rider(f.Me)
			aim = me.Heading() + 999
			if f.Relayed() {
				aim = relay.RoundAim(aim)
			}
			return me.Alive()
		})
		f.Send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}})
		f.until("the turn", func() bool {
			arrived, turned = f.Rider(f.Me).Heading() == aim, f.Tick
			return arrived || !f.Rider(f.Me).Alive()
		})
	}
	return turned
}

func (f *follower) wantLosses(want error) {
	f.t.Helper()
	f.until("any message", func() bool {
		if got := errors.Join(f.losses...); !errors.Is(got, want) || len(f.losses) > 1 {
			f.t.Errorf("lost its copy: %v, want %v", got, want)
		}
		return true
	})
}

func TestBinaryTakesOverMidGameAndTakesBinaryInputs(t *testing.T) {
	t.Parallel()
	f := follow(t, Config{ArenaSize: 4000, Bots: 3}, false, wire.Request{})
	f.Send(wire.Request{Kind: wire.KindWire, Binary: wire.BinaryVersion})
	f.until("the binary codec", func() bool { return f.Rules.Binary == wire.BinaryVersion })
	f.rides()
	f.wantLosses(nil)
}

func TestUnknownVersionOrAJSONServerMeansJSON(t *testing.T) {
	t.Parallel()
	for version, config := range map[int]Config{wire.BinaryVersion: {Wire: "json"}, 99: {}} {
		f := follow(t, config, true, wire.Request{Binary: version})
		f.until("datagrams are refused", func() bool { return f.Rules.Binary == 0 && len(f.refusals) == 1 && f.refusals[0] == wire.NoDatagrams })
	}
}

func TestWrongChecksumBringsAResync(t *testing.T) {
	t.Parallel()
	f := follow(t, Config{}, false, wire.Request{Binary: wire.BinaryVersion})
	f.until("any message", func() bool { f.Items[1] = wire.Item{X: 5}; return true })
	f.until("a mismatch", func() bool { return f.losses != nil })
	f.rides()
	f.wantLosses(replica.ErrMismatch)
}
