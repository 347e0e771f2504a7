package profiling

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

// hand is a way to steer, with the messages that the page sends for it.
type hand struct {
	name string
	// ticksApart is the time between two inputs while the aim is changing.
	ticksApart int64
	// maxTurn is in heading steps per tick.
	maxTurn uint16
	// A hand that rests goes straight for half of each second, and sends nothing meanwhile.
	rests    bool
	throttle uint8
}

var (
	onKeys            = hand{name: "keys", ticksApart: 7, maxTurn: 728, rests: true}
	onPointer         = hand{name: "pointer", ticksApart: 1, maxTurn: 3275, rests: true}
	onRestlessPointer = hand{name: "restless", ticksApart: 1, maxTurn: 3275}
	onStick           = hand{name: "stick", ticksApart: 4, throttle: ecs.FullThrottle}
)

// person is a client that runs a relay room's whole game. It steers even while it has no rider.
type person struct {
	game    *dial.Game
	drop    context.CancelFunc
	updates atomic.Int64
	fault   atomic.Pointer[error] // This is the first.

	needsRespawn, needsReady atomic.Bool

	// These belong to the reading goroutine.
	id, phase string
	seated    func()
}

// arrive returns a person who has a seat, and plays until dropped.
func arrive(b *testing.B, address string, number int, hand hand, running *sync.WaitGroup) *person {
	ctx, drop := context.WithCancel(b.Context())
	socket, err := dial.Dial(ctx, address)
	must(b, err)
	answered := make(chan struct{})
	p := &person{drop: drop, seated: sync.OnceFunc(func() { close(answered) })}
	p.game = dial.NewGame(socket, false, dial.Observer{Message: p.hear, Lost: p.fail})
	running.Go(func() { p.fail(p.game.Run()) })

	login := wire.Request{Kind: wire.KindLogin, Name: fmt.Sprint("Player ", number), Binary: wire.BinaryVersion}
	must(b, p.game.Send(login))
	<-answered
	running.Go(func() { p.play(ctx, number, hand) })
	return p
}

func (p *person) fail(err error) {
	p.fault.CompareAndSwap(nil, &err)
	p.seated()
}

func (p *person) hear(message wire.Message) {
	switch m := message.(type) {
	case *wire.Login:
		p.id = m.Player.ID
		p.seated()
	case *wire.Update:
		p.updates.Add(1)
	case *wire.Death:
		if m.Player.ID == p.id {
			p.needsRespawn.Store(true)
		}
	case *wire.Room:
		if m.Phase == wire.PhaseMatchOver && p.phase != m.Phase {
			p.needsReady.Store(true)
		}
		p.phase = m.Phase
	case *wire.Error:
		if m.Code != wire.NotNow {
			p.fail(errors.New(m.Message))
		}
	}
}

// play sends what a page would: inputs, four pings a second, and a press of a button every 2 s. A send
// that fails ends the game's Run too.
func (p *person) play(ctx context.Context, number int, hand hand) {
	const tickTime = time.Second / ecs.TickRate
	random := rand.New(rand.NewPCG(1, uint64(number)))
	time.Sleep(time.Duration(random.Int64N(int64(tickTime)))) // People's frames are out of step.
	clock := time.NewTicker(tickTime)
	defer clock.Stop()

	var aim, sent ecs.Heading
	for tick := int64(7 * number); ctx.Err() == nil; tick++ {
		<-clock.C
		turn := scenario.BrawlTurn(0, tick)
		if turn != 0 || !hand.rests {
			aim += turn + ecs.Heading(random.IntN(401)-200) // No hand is steady.
		}
		if aim != sent && tick%hand.ticksApart == 0 {
			sent = aim
			p.game.Send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, MaxTurn: hand.maxTurn, Throttle: hand.throttle}})
		}
		if tick%(2*ecs.TickRate) == 0 {
			p.game.Send(wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
		}
		if tick%(ecs.TickRate/4) == 0 {
			p.game.Send(wire.Request{Kind: wire.KindPing})
		}
		if p.needsRespawn.Swap(false) {
			p.game.Send(wire.Request{Kind: wire.KindRespawn})
		}
		if p.needsReady.Swap(false) {
			p.game.Send(wire.Request{Kind: wire.KindReady, Ready: true})
		}
	}
}
