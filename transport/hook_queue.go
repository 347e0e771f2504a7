package transport

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"time"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/room"
	"tronio/internal/text"
	"tronio/internal/wire"
)

const (
	hookBacklog = 4096
	hookTimeout = 3 * time.Second
)

// hookQueue carries one room's events to the hooks, on a goroutine of its own.
type hookQueue struct {
	runner *runner
	events chan *room.Event // It is closed when the room has ended.

	dropping bool     // This belongs to the room's goroutine.
	seated   []Player // This belongs to the queue's goroutine.
}

// newHookQueue returns nil if no hook wants events.
func newHookQueue(r *runner) *hookQueue {
	h := &r.options.Hooks
	if h.RoomCreated == nil && h.RoomDisposed == nil && h.PlayerJoined == nil && h.PlayerReconnected == nil &&
		h.PlayerLeft == nil && h.PlayerFinished == nil && h.MatchEnded == nil {
		return nil
	}
	return &hookQueue{runner: r, events: make(chan *room.Event, hookBacklog)}
}

// observe never blocks.
func (q *hookQueue) observe(event room.Event) {
	select {
	case q.events <- &event:
		q.dropping = q.dropping && len(q.events) > hookBacklog/2
	default:
		if !q.dropping {
			q.runner.log.Error("the hooks are too slow, and are missing events")
		}
		q.dropping = true
	}
}

func (q *hookQueue) run() {
	stopwatch.Hooks.Apply()
	hooks := &q.runner.options.Hooks
	handle := q.runner.handle
	q.call(hooks.RoomCreated != nil, func() { hooks.RoomCreated(handle) })
	for event := range q.events {
		q.dispatch(event)
	}
	// The room may have ended in a panic, so its own list of seats is not to be trusted.
	for _, player := range q.seated {
		player.Connected = false
		q.call(hooks.PlayerLeft != nil, func() { hooks.PlayerLeft(handle, player, RoomClosed) })
	}
	q.call(hooks.RoomDisposed != nil, func() { hooks.RoomDisposed(handle) })
}

func (q *hookQueue) dispatch(e *room.Event) {
	hooks := &q.runner.options.Hooks
	handle := q.runner.handle
	player := playerOf(e.Member)
	if e.Kind != room.MatchEnded {
		seat := slices.IndexFunc(q.seated, func(p Player) bool { return p.ID == player.ID })
		if seat >= 0 {
			q.seated = slices.Delete(q.seated, seat, seat+1)
		}
		if e.Kind == room.Joined || seat >= 0 && e.Kind != room.Left {
			q.seated = append(q.seated, player)
		}
	}
	switch e.Kind {
	case room.Joined:
		q.call(hooks.PlayerJoined != nil, func() { hooks.PlayerJoined(handle, player) })
	case room.Reconnected:
		q.call(hooks.PlayerReconnected != nil, func() { hooks.PlayerReconnected(handle, player) })
	case room.Left:
		q.call(hooks.PlayerLeft != nil, func() { hooks.PlayerLeft(handle, player, LeaveReason(e.Reason)) })
	case room.Finished:
		finish := Finish{Round: int(e.Round), Won: e.Won, Score: int(e.Points), KillerID: e.KillerID}
		q.call(hooks.PlayerFinished != nil, func() { hooks.PlayerFinished(handle, player, finish) })
	case room.MatchEnded:
		results := resultsOf(e)
		q.call(hooks.MatchEnded != nil, func() { hooks.MatchEnded(handle, results) })
	}
}

func (q *hookQueue) call(set bool, hook func()) {
	if set {
		defer q.runner.surviveHook()
		hook()
	}
}

// surviveHook must be deferred.
func (r *runner) surviveHook() {
	if fault := recover(); fault != nil {
		r.log.Error("a hook panicked", "panic", fault, "stack", string(debug.Stack()))
	}
}

// consult asks a hook whether a login may go on. A hook that fails to answer refuses:
// it may be all that keeps strangers out.
func (r *runner) consult(ctx context.Context, name string, hook func(context.Context) error) *wire.Error {
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	const general = "The server did not let you in. Try again in a moment."
	verdict := make(chan string, 1) // It takes the words of a refusal, or "" to allow the login.
	go func() {
		stopwatch.Hooks.Apply()
		why := general
		defer func() { verdict <- why }()
		defer r.surviveHook()
		if err := hook(ctx); err == nil {
			why = ""
		} else if !errors.Is(err, context.DeadlineExceeded) {
			why = cmp.Or(text.Clean(err.Error(), 200, 800), general)
		}
	}()
	why := general
	select {
	case why = <-verdict:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) { // Otherwise the socket has closed.
			r.log.Error("a hook did not answer in time", "hook", name)
		}
	}
	if why == "" {
		return nil
	}
	return wire.Errorf(wire.Refused, "%s", why)
}
