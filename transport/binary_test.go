package transport

import (
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/dial"
	"tronio/internal/replica"
	"tronio/internal/wire"
	"tronio/internal/wirejson"
)

// follower is a Go client on a real socket, which reads only when it is asked to.
type follower struct {
	*dial.Client
	*replica.Replica
	t      *testing.T
	frames chan frame
	errors []error
}

type frame struct {
	data   []byte
	binary bool
}

func follow(t *testing.T, config Config, login wire.Request) *follower {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	start(t, config, listener, nil)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	client, err := dial.Dial(ctx, "ws://"+listener.Addr().String()+"/socket")
	if err != nil {
		t.Fatal(err)
	}
	f := &follower{Client: client, Replica: replica.New(wirejson.Unmarshal), t: t, frames: make(chan frame, 5000)}
	go func() {
		defer close(f.frames)
		client.Read(func(data []byte, binary bool) { f.frames <- frame{append([]byte{}, data...), binary} })
	}()
	login.Kind = wire.KindLogin
	f.Send(login)
	return f
}

// until reads frames until one leaves a condition true.
func (f *follower) until(what string, holds func(frame) bool) {
	f.t.Helper()
	for next := range f.frames {
		if _, err := f.Client.Apply(f.Replica, next.data, next.binary); err != nil {
			f.errors = append(f.errors, err)
		}
		if holds(next) {
			return
		}
	}
	f.t.Fatalf("the socket ended before %s", what)
}

func (f *follower) untilChecked() (last frame) {
	f.t.Helper()
	before := f.Checked
	f.until("a checksum", func(next frame) bool { last = next; return f.Checked != before })
	return last
}

func TestBinaryTakesOverMidGameAndTakesBinaryInputs(t *testing.T) {
	t.Parallel()
	f := follow(t, Config{ArenaSize: 4000, Bots: 3}, wire.Request{})
	f.until("an update", func(frame) bool { return f.Tick > 4 })
	f.Send(wire.Request{Kind: wire.KindWire, Binary: wire.BinaryVersion})
	f.until("a binary frame", func(next frame) bool { return next.binary })
	aim := f.Rider(f.Me).Heading() + 999
	f.Send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}})
	f.until("the turn", func(frame) bool { return f.Rider(f.Me).Heading() == aim })
	if !f.untilChecked().binary || f.errors != nil {
		t.Errorf("errors: %v", f.errors)
	}
}

func TestUnknownVersionOrAJSONServerMeansJSON(t *testing.T) {
	t.Parallel()
	for version, config := range map[int]Config{wire.BinaryVersion: {Wire: "json"}, 99: {}} {
		f := follow(t, config, wire.Request{Binary: version})
		f.until("an update", func(next frame) bool { return next.binary || f.Tick > 6 })
		if f.Rules.Binary != 0 {
			t.Errorf("version %d, wire %q: got binary", version, config.Wire)
		}
	}
}

func TestWrongChecksumBringsAResync(t *testing.T) {
	t.Parallel()
	f := follow(t, Config{}, wire.Request{Binary: wire.BinaryVersion})
	f.until("an update", func(frame) bool { return f.Tick > 4 })
	f.Items[1] = wire.Item{X: 5}
	f.untilChecked()
	if f.untilChecked(); len(f.errors) != 1 || !errors.Is(f.errors[0], replica.ErrMismatch) || f.Checked.Client != f.Checked.Server {
		t.Errorf("errors %v, and then %+v", f.errors, f.Checked)
	}
}
