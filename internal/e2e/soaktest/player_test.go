//go:build linux

package soaktest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// wires are dealt out in this proportion.
var wires = []string{"json", "binary", "udp", "json", "binary"}

// relayWire takes the place of a wire in a relay room, where every client runs the game.
const relayWire = "relay"

// player is a client that behaves. It sends 12 inputs and 4 pings a second, respawns, and is
// always ready. All on UDP, and a quarter of the rest, keep a whole copy of the arena and check
// its checksums. If all did, they would take the CPU that the server needs.
type player struct {
	id, token string
	client    *dial.Client
	drop      context.CancelFunc // as a network would
	running   sync.WaitGroup

	updates, datagrams, matches atomic.Int64
	onFoot                      atomic.Bool
	fault                       atomic.Pointer[error] // the first
}

// errNoPlace is for a refusal that a busy server may give anybody.
var errNoPlace = errors.New("there is no place")

// play returns a player that has logged in, and plays until ctx ends.
func play(ctx context.Context, address, wireName string, login wire.Request) (*player, error) {
	ctx, drop := context.WithCancel(ctx)
	client, err := dial.Dial(ctx, address)
	if err != nil {
		drop()
		return nil, err
	}
	p, answered := &player{client: client, drop: drop}, make(chan struct{})
	answer := sync.OnceFunc(func() { close(answered) })
	fail := func(err error) { p.fault.CompareAndSwap(nil, &err); answer() }
	phase := ""
	observer := dial.Observer{
		Lost: func(err error) {
			fail(fmt.Errorf("on %s at %s, after %d updates and %d datagrams: %w", wireName, address, p.updates.Load(), p.datagrams.Load(), err))
		},
		Frame: func(_ int, isDatagram bool) {
			if isDatagram {
				p.datagrams.Add(1)
			}
		},
		Message: func(message wire.Message) {
			switch m := message.(type) {
			case *wire.Update:
				p.updates.Add(1)
			case *wire.Login:
				p.id, p.token = m.Player.ID, m.Token
				answer()
			case *wire.Settings:
				p.onFoot.Store(m.Rules.Catalog.OnFoot)
			case *wire.Room:
				if m.Phase == wire.PhaseMatchOver && phase != m.Phase {
					p.matches.Add(1)
				}
				if m.Phase != phase && (m.Phase == wire.PhaseLobby || m.Phase == wire.PhaseMatchOver) {
					client.Send(wire.Request{Kind: wire.KindReady, Ready: true})
				}
				phase = m.Phase
			case *wire.Error:
				if m.Code == wire.RoomFull {
					fail(errNoPlace)
				} else if m.Code != wire.NotNow {
					fail(fmt.Errorf("%s: %s", m.Code, m.Message))
				}
			}
		},
	}
	var game connection = skimming{client, observer}
	if wireName == "udp" || wireName == relayWire || rand.IntN(4) == 0 {
		game = dial.NewGame(client, wireName == "udp", observer)
	}
	p.running.Go(func() {
		err := game.Run()
		if ctx.Err() == nil {
			fail(fmt.Errorf("the connection ended: %w", err))
		}
	})
	login.Kind = wire.KindLogin
	if wireName != "json" {
		login.Binary = wire.BinaryVersion
	}
	game.Send(login)
	select {
	case <-answered:
	case <-ctx.Done():
		fail(ctx.Err())
	case <-time.After(patience):
		fail(errors.New("the login got no answer"))
	}
	if err := p.err(); err != nil {
		p.stop()
		return nil, err
	}
	p.running.Go(func() { p.steer(ctx, game) })
	return p, nil
}

type connection interface {
	Run() error
	Send(wire.Request) error
}

// skimming is a connection that passes on each update empty.
type skimming struct {
	*dial.Client
	observer dial.Observer
}

func (s skimming) Run() error {
	var skimmer wire.Skimmer
	update := new(wire.Update)
	return s.Read(func(frame []byte, binary bool) {
		var message wire.Message = update
		var err error
		if binary {
			var glimpse wire.Glimpse
			glimpse, err = skimmer.Skim(frame, "")
			if !glimpse.Update {
				message = nil
			}
		} else if !wire.IsUpdate(frame) {
			message, err = wire.Parse(frame, wirejson.Unmarshal)
		}
		s.observer.Message(message)
		if err != nil {
			s.observer.Lost(err)
		}
	})
}

func (p *player) steer(ctx context.Context, game connection) {
	clock, style, aim := time.NewTicker(time.Second/12), rand.IntN(1000), ecs.Heading(rand.Uint32())
	defer clock.Stop()
	for n := int64(0); ctx.Err() == nil; n++ {
		<-clock.C
		aim += 5 * scenario.BrawlTurn(style, 5*n)
		steering := ecs.Steering{Aim: aim + ecs.Heading(n*1500), MaxTurn: 2000}
		if p.onFoot.Load() {
			steering.Throttle = ecs.FullThrottle
		}
		game.Send(wire.Request{Kind: wire.KindSteer, Steering: steering})
		switch {
		case n%3 == 0:
			game.Send(wire.Request{Kind: wire.KindPing})
		case n%12 == 1:
			game.Send(wire.Request{Kind: wire.KindRespawn})
		case n%21 == 2:
			game.Send(wire.Request{Kind: wire.KindAction, Action: ecs.Jump + ecs.Action(rand.IntN(3))})
		}
	}
}

func (p *player) err() error {
	if err := p.fault.Load(); err != nil {
		return *err
	}
	return nil
}

// stop drops the connection, and returns what went wrong before that.
func (p *player) stop() error {
	err := p.err()
	p.drop()
	p.running.Wait()
	return err
}

// leave is stop with a logout.
func (p *player) leave() error {
	err := p.err()
	p.client.Close()
	p.stop()
	return err
}
