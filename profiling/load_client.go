package profiling

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	page "tronio/client"
	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

const (
	inputsPerSecond = ecs.TickRate / ecs.TicksPerUpdate
	// silence is how long a client goes without an update before that is an error.
	silence = 5 * time.Second
	// maxCauses bounds the kinds of error that are told apart.
	maxCauses = 20
	// connecting starts the cause of an error that came before any answer from the game.
	connecting = "connecting"
)

// loadClient is one player of a load test.
type loadClient struct {
	*dial.Client
	game   *dial.Game // It is nil for a client that only skims its messages.
	load   *load
	number int
	place  place

	pilot      pilot
	lastUpdate atomic.Int64 // This is in nanoseconds after load.began, and 0 before the first update.
	gone       atomic.Bool
	// awaitingUpdate is done once the first update has come, or the connection has ended.
	awaitingUpdate context.Context
	stopAwaiting   context.CancelFunc

	// These belong to the reading goroutine.
	id       string
	relayed  bool // It has offered to run a relay room's game.
	skimmer  wire.Skimmer
	answered chan bool // It says once whether the login worked.
}

// connect returns a client that is logged in, or nil. ctx bounds the wait for that.
func (l *load) connect(ctx context.Context, at place, number int) *loadClient {
	sockets, cut := context.WithCancel(l.sockets)
	stopCutting := context.AfterFunc(ctx, cut)
	client, err := dial.Dial(sockets, at.address)
	if err != nil {
		l.fail(connecting, err)
		return nil
	}
	c := &loadClient{Client: client, load: l, number: number, place: at, relayed: l.relayed.Load(), answered: make(chan bool, 1)}
	c.awaitingUpdate, c.stopAwaiting = context.WithCancel(sockets)
	if dial.RoomCode(at.address) != "" {
		c.pilot.room.phase = wire.PhaseLobby // It stands in until the room describes itself.
	}
	login := wire.Request{Kind: wire.KindLogin, Name: fmt.Sprint("load", number), Password: l.config.Password}
	if l.binary() {
		login.Binary = wire.BinaryVersion
	}
	if c.relayed {
		c.pilot.relayed = true
		login.Simulation = page.SimBuild()
	}
	read := c.reader()
	l.readers.Go(func() {
		err := read()
		if !c.gone.Swap(true) {
			l.fail("the connection ended", err)
		}
		c.answer(false)
		c.stopAwaiting()
	})
	_ = c.Send(login) // If this fails, so does the read, which reports it.
	if !<-c.answered {
		cut()
		if !c.relayed && l.relayed.Load() {
			return l.connect(ctx, at, number)
		}
		return nil
	}
	stopCutting()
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

// awaitFirstUpdates lets a first update take as long as any other may. Otherwise a short test
// would blame a server that has had no time to send one.
func (l *load) awaitFirstUpdates(ctx context.Context, joinedBy time.Time) {
	ctx, cancel := context.WithDeadline(ctx, joinedBy.Add(silence))
	defer cancel()
	for _, c := range l.clients {
		select {
		case <-c.awaitingUpdate.Done():
		case <-ctx.Done():
		}
	}
}

// finish counts the gap that is still open when measuring ends.
func (c *loadClient) finish(t *tally) {
	last := c.lastUpdate.Load()
	if gap := time.Since(c.load.began) - time.Duration(last); !c.gone.Load() && (last == 0 || gap > silence) {
		c.load.fail("updates", errors.New("none came, or they stopped"))
		t.gaps.add(gap)
	}
}

// steer sends some clients' inputs from one goroutine, spread evenly in time.
func (l *load) steer(ctx context.Context, clients []*loadClient) {
	clock := time.NewTicker(time.Millisecond)
	defer clock.Stop()
	began := time.Now()
	woke := began
	count := int64(len(clients))
	for sent := int64(0); ctx.Err() == nil; <-clock.C {
		now := time.Now()
		raise(&l.tally.Load().longestPause, now.Sub(woke))
		woke = now

		due := int64(now.Sub(began).Seconds() * inputsPerSecond * float64(count))
		// A sender that falls behind skips rounds, and the report shows a lower rate.
		skippedRounds := max(0, due-sent-count) / count
		sent += skippedRounds * count
		for ; sent < due; sent++ {
			clients[sent%count].play(sent / count)
		}
	}
}

// play sends the client's nth input, and whatever its room calls for.
func (c *loadClient) play(nth int64) {
	if c.steer(wire.Request{Kind: wire.KindSteer, Steering: c.pilot.steering(c.number, nth)}) == nil {
		c.load.tally.Load().inputs.Add(1)
	}

	for _, request := range c.pilot.roomRequests(nth+int64(c.number), c.place.alone) {
		if c.steer(request) == nil && request.Kind == wire.KindAction {
			c.load.tally.Load().presses.Add(1)
		}
	}
}
