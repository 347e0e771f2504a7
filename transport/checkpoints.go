package transport

import (
	"sync/atomic"
	"time"

	"tronio/internal/lobby"
	"tronio/internal/room"
	"tronio/internal/wire"
)

const (
	// maxHold is how long news waits for its checkpoint, if the disk or NATS hangs.
	maxHold = time.Second
	// longHold is where a room stops catching up on the ticks of a wait. Late ticks would pass for overload.
	longHold = 50 * time.Millisecond
)

// checkpoints is what a runner knows of when its next checkpoint is due.
type checkpoints struct {
	isAskedFor atomic.Bool // The keeper sets this at intervals.

	// These belong to the room's goroutine.
	last      milestone
	hasKicked bool
}

// milestone is the part of a room with a code whose changes do not wait for the next interval.
type milestone struct {
	people, places int
	isRoundOver    bool
	result         *wire.Result
}

func (c *checkpoints) noteLeaving(reason string) {
	c.hasKicked = c.hasKicked || reason == lobby.WasKicked
}

// milestone never changes for a drop-in arena, where people come and go all the time.
func (r *runner) milestone() milestone {
	if r.kind == room.DropIn {
		return milestone{}
	}
	l := r.room.Listing()
	return milestone{people: l.Players, places: l.Places, isRoundOver: l.Phase == wire.PhaseRoundOver, result: l.Result}
}

// checkpoint offers the keeper one, if that is due. It comes before the room's messages go out, so that
// a result or a kick can be stored before anybody hears of it. The room waits only while nobody rides.
func (r *runner) checkpoint() {
	if !r.options.savesRooms() {
		return
	}
	c := &r.checkpoints
	now := r.milestone()
	isNews := c.hasKicked || now.result != c.last.result
	isAskedFor := c.isAskedFor.Swap(false)
	if !isAskedFor && !isNews && now == c.last {
		return
	}
	c.last = now
	c.hasKicked = false

	handled := r.lease.Offer(r.room.Checkpoint())
	if isNews && r.room.Listing().Phase != wire.PhaseRound {
		r.holdUntil(handled)
	}
}

func (r *runner) holdUntil(handled <-chan struct{}) {
	r.watch.Stop() // Waiting is no load on the server.
	defer r.watch.Enter(r.running)
	began := time.Now()
	select {
	case <-handled:
	case <-time.After(maxHold):
	}
	if time.Since(began) > longHold {
		r.pacer.skip(time.Now())
	}
}
