package profiling

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/net/dial"
	"tronio/internal/text"
	"tronio/internal/wire"
)

const (
	inputsPerSecond = ecs.TickRate / ecs.TicksPerUpdate
	// silence is how long a client goes without an update before that is an error.
	silence = 5 * time.Second
	// maxCauses bounds the kinds of error that are told apart.
	maxCauses = 20
)

// loadClient is one player of a load test.
type loadClient struct {
	*dial.Client
	game   *dial.Game // nil if it only skims
	load   *load
	number int

	heading    atomic.Uint32 // an ecs.Heading
	lastUpdate atomic.Int64  // nanoseconds after load.began; 0 before the first
	gone       atomic.Bool

	// These belong to the reading goroutine.
	id       string
	skimmer  wire.Skimmer
	answered chan bool // says once whether the login worked
}

// connect returns a client that is logged in, or nil. ctx bounds the wait for
// that, and sockets the life of the connection.
func (l *load) connect(ctx, sockets context.Context, number int) *loadClient {
	sockets, cut := context.WithCancel(sockets)
	keep := context.AfterFunc(ctx, cut)
	client, err := dial.Dial(sockets, l.config.URL)
	if err != nil {
		l.fail("connecting", err)
		return nil
	}
	c := &loadClient{Client: client, load: l, number: number, answered: make(chan bool, 1)}
	login := wire.Request{Kind: wire.KindLogin, Name: fmt.Sprint("load", number), Password: l.config.Password}
	if l.binary() {
		login.Binary = wire.BinaryVersion
	}
	read := c.reader()
	l.readers.Go(func() {
		err := read()
		if !c.gone.Swap(true) {
			l.fail("the connection ended", err)
		}
		c.answer(false)
	})
	_ = c.Send(login) // if it fails, so does Read
	if !<-c.answered {
		cut()
		return nil
	}
	keep()
	return c
}

func (c *loadClient) answer(ok bool) {
	select {
	case c.answered <- ok:
	default:
	}
}

func (c *loadClient) steer(request wire.Request) error {
	if c.game != nil {
		return c.game.Send(request)
	}
	return c.Send(request)
}

// finish counts the gap that is still open when measuring ends.
func (c *loadClient) finish(t *tally) {
	last := c.lastUpdate.Load()
	if gap := time.Since(c.load.began) - time.Duration(last); !c.gone.Load() && (last == 0 || gap > silence) {
		c.load.fail("updates", errors.New("none came, or they stopped"))
		t.countGap(gap)
	}
}

// steer sends every client's inputs from one goroutine, spread evenly in time.
func (l *load) steer(ctx context.Context) {
	clock := time.NewTicker(time.Millisecond)
	defer clock.Stop()
	began := time.Now()
	clients := int64(len(l.clients))
	for sent := int64(0); ctx.Err() == nil; <-clock.C {
		due := int64(time.Since(began).Seconds() * inputsPerSecond * float64(clients))
		// A sender that falls behind skips rounds, and the report shows a lower rate.
		for sent += max(0, due-sent-clients) / clients * clients; sent < due; sent++ {
			c := l.clients[sent%clients]
			tick := sent / clients * ecs.TicksPerUpdate
			turn := scenario.BrawlTurn(c.number, tick) + scenario.BrawlTurn(c.number, tick+1)
			aim := ecs.Heading(c.heading.Add(uint32(turn)))
			if c.steer(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}}) == nil {
				l.tally.Load().inputs.Add(1)
			}
		}
	}
}

// fail counts an error under its cause.
func (l *load) fail(doing string, err error) {
	if network, ok := errors.AsType[*net.OpError](err); ok {
		err = network.Err // without the port, which differs for each client
	}
	cause := text.Clean(fmt.Sprintf("%s: %v", doing, err), 160, 640) // a server's words are bound for a terminal
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.causes) >= maxCauses && l.causes[cause] == 0 {
		cause = "other"
	}
	if !l.ending.Load() {
		l.causes[cause]++
	}
}
