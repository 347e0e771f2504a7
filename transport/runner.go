package transport

import (
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"tronio/internal/room"
)

// restInterval is how often a room with nobody connected ages its seats.
const restInterval = 500 * time.Millisecond

// runner is the goroutine that owns one room. Nothing that it does waits for a client.
type runner struct {
	name string
	log  *slog.Logger

	inbox chan envelope
	wake  chan struct{} // has the inbox read before the next tick
	done  chan struct{} // closed when the room has ended

	seats, places atomic.Int32 // the room's vacancies, for the directory

	// These belong to the goroutine.
	room    *room.Room
	pacer   pacer
	conns   map[room.ConnID]*conn
	stalled map[*conn]struct{}
	encoder encoder
}

func newRunner(name string, state *room.Room, options *options, number uint64) *runner {
	r := &runner{
		name:    name,
		log:     options.Logger.With("room", name),
		inbox:   make(chan envelope, inboxSize),
		wake:    make(chan struct{}, 1),
		done:    make(chan struct{}),
		room:    state,
		pacer:   newPacer(time.Now(), number),
		conns:   map[room.ConnID]*conn{},
		stalled: map[*conn]struct{}{},
	}
	r.publishVacancies()
	return r
}

// run ticks the room until it is abandoned, it panics or quit is closed. It calls
// unlist before anyone can see that the room has ended.
func (r *runner) run(quit <-chan struct{}, unlist func()) {
	r.log.Info("room opened")
	defer func() {
		if fault := recover(); fault != nil {
			r.log.Error("room failed", "panic", fault, "stack", string(debug.Stack()))
		}
		unlist()
		for _, c := range r.conns {
			c.close(closedFault) // only a panic leaves any open
		}
		close(r.done)
		r.log.Info("room closed")
	}()
	timer := time.NewTimer(restInterval)
	defer timer.Stop()
	for {
		var rang bool
		select {
		case <-quit:
			return
		case <-r.wake:
		case <-timer.C:
			rang = true
		}
		wait := r.advance(time.Now())
		if rang && r.room.Abandoned() {
			return
		}
		timer.Reset(wait)
	}
}

// advance does all that is due, and returns how long there is nothing to do.
func (r *runner) advance(now time.Time) time.Duration {
	if !r.room.Active() {
		r.pacer.skip(now)
		r.room.Tick(now)
	}
	r.readInbox()
	r.deliver()
	run, _ := r.pacer.due(now)
	for range run {
		r.reviveDrained()
		r.room.Tick(now)
		r.deliver()
	}
	r.publishVacancies()
	if !r.room.Active() {
		return restInterval
	}
	return time.Until(r.pacer.next())
}

func (r *runner) publishVacancies() {
	seats, places := r.room.Vacancies()
	r.seats.Store(int32(seats))
	r.places.Store(int32(places))
}

// deliver sends what the room has to say, encoding each part once.
func (r *runner) deliver() {
	for _, send := range r.room.Flush() {
		payload := r.encoder.encode(send.Messages...)
		for _, id := range send.To {
			c, taken := r.conns[id], true
			switch {
			case c == nil: // it left after the room spoke
			case send.Class == room.Update:
				taken = c.out.SendUpdate(payload)
			case send.Class == room.Snapshot:
				taken = c.out.SendSnapshot(payload)
			default:
				c.out.Send(payload)
				if send.Class == room.Farewell {
					c.close(closedDismissed)
				}
			}
			if !taken {
				r.room.Stall(id)
				r.stalled[c] = struct{}{}
			}
		}
	}
}

// reviveDrained tells the room which stalled connections have caught up.
func (r *runner) reviveDrained() {
	for c := range r.stalled {
		if r.conns[c.id] == nil || c.out.Empty() {
			r.room.Drained(c.id)
			delete(r.stalled, c)
		}
	}
}
