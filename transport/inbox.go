package transport

import (
	"time"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/wire"
)

// inboxSize returns how many requests wait for a room before their senders do. A seat
// sends at most about one in a tick, or three while it passes on a relay room's state. No request
// is over maxMessageBytes, so this also bounds the inbox's bytes.
func inboxSize(seats int) int { return max(128, 2*seats) }

// envelope is a request from a connection, or else a function to run on the
// room's goroutine. Sharing the inbox keeps the two in order.
type envelope struct {
	from    *conn
	request wire.Request
	size    int // This is the request's length in bytes.
	call    func()
}

// post passes a request to the room.
func (r *runner) post(from *conn, request wire.Request, size int) {
	r.enqueue(envelope{from: from, request: request, size: size}, isUrgent(request.Kind))
}

// isUrgent reports whether a request wakes its room. Inputs and parcels only count on a tick, so they need not.
func isUrgent(kind wire.Kind) bool {
	return kind != wire.KindSteer && kind != wire.KindAction && kind != wire.KindRespawn && kind != wire.KindParcel
}

// tryPost is post, but reports false where that would wait.
func (r *runner) tryPost(from *conn, request wire.Request, size int) bool {
	select {
	case r.inbox <- envelope{from: from, request: request, size: size}:
	default:
		return false
	}
	if isUrgent(request.Kind) {
		r.nudge()
	}
	return true
}

// pollSockets brings in what has arrived, if a tick is due. It reads for all rooms, so the time is not this one's.
func (r *runner) pollSockets(now time.Time) {
	if r.room.Active() && !r.nextDue().After(now) {
		stopwatch.Read.Apply()
		r.fetchInputs()
		r.options.poller.Poll()
		r.watch.Stop() // This puts the room's own labels back.
	}
}

func (r *runner) enqueue(e envelope, urgent bool) {
	select {
	case r.inbox <- e:
	default:
		r.nudge()
		select {
		case r.inbox <- e:
		case <-r.done:
		}
	}
	if urgent {
		r.nudge()
	}
}

func (r *runner) nudge() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// do runs f on the room's goroutine, and waits for it. It reports false if the
// room has ended.
func (r *runner) do(f func()) bool {
	finished := make(chan struct{})
	call := func() {
		f()
		close(finished)
	}
	r.enqueue(envelope{call: call}, true)
	select {
	case <-finished:
		return true
	case <-r.done:
		return false
	}
}

// readInbox handles what is waiting, and not what comes meanwhile: a flood must
// not hold up the tick.
func (r *runner) readInbox() {
	for range len(r.inbox) {
		e := <-r.inbox
		if e.call != nil {
			e.call()
			continue
		}
		r.report.BytesIn += e.size
		r.room.Receive(e.from.id, e.request)
		if e.request.EndsLogin() {
			delete(r.conns, e.from.id)
			e.from.socket.SetLowWater(1) // No room fetches its bytes any more.
		}
	}
}

// drop tells the room that a connection has gone.
func (r *runner) drop(c *conn) {
	r.enqueue(envelope{call: func() { r.dropNow(c) }}, true)
}

// dropNow is drop for the room's own goroutine.
func (r *runner) dropNow(c *conn) {
	delete(r.conns, c.id)
	r.room.Drop(c.id, time.Now())
}
