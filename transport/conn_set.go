package transport

import (
	"context"
	"sync"

	"tronio/internal/room"
	"tronio/internal/wire"
)

// connSet holds the open connections, and keeps them within the limits.
type connSet struct {
	options *options

	mu      sync.Mutex
	open    map[*conn]struct{}
	lastID  room.ConnID
	stopped bool
	emptied chan struct{} // closed once stopped with nothing open
}

func newConnSet(options *options) *connSet {
	return &connSet{options: options, open: map[*conn]struct{}{}, emptied: make(chan struct{})}
}

// add admits a connection, or tells it why not and closes it. The refusal is a
// message because a page cannot read the status of a failed upgrade.
func (s *connSet) add(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stopped:
		c.close(closedShutdown)
	case len(s.open) >= s.options.MaxConnections:
		c.reply(wire.Errorf(wire.ServerFull, "The server is full. Try again in a moment."))
		c.close(closedFull)
	case !s.options.budget.Sockets.Take(c.address):
		c.reply(wire.Errorf(wire.ServerFull, "Too many connections come from your address. Close some and try again."))
		c.close(closedFull)
	default:
		s.lastID++
		c.id = s.lastID
		s.open[c] = struct{}{}
		return true
	}
	return false
}

func (s *connSet) remove(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, c)
	s.options.budget.Sockets.Return(c.address)
	if s.stopped && len(s.open) == 0 {
		close(s.emptied)
	}
}

func (s *connSet) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.open)
}

func (s *connSet) stopping() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stopped
}

func (s *connSet) accepting() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.stopped && len(s.open) < s.options.MaxConnections
}

// stop closes any connection that comes later.
func (s *connSet) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped && len(s.open) == 0 {
		close(s.emptied)
	}
	s.stopped = true
}

// closeAll closes every connection, after stop.
func (s *connSet) closeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.open {
		if s.options.clustered() {
			c.sendAway()
		}
		c.close(closedShutdown)
	}
}

// wait returns once closeAll has taken effect. If ctx ends first, it cuts the rest.
func (s *connSet) wait(ctx context.Context) error {
	select {
	case <-s.emptied:
		return nil
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.open {
		c.out.Abort()
	}
	if len(s.open) == 0 {
		return nil
	}
	return ctx.Err()
}
