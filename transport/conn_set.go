package transport

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// connSet holds the open connections, and keeps them within the limits.
//
// What fills a limit may be a player's own old socket, and only the login can tell. So a few spare
// connections are let in over the limits. One may return to a seat but not take a new one, and it
// counts like any other as soon as there is a place.
type connSet struct {
	options *options

	mu      sync.Mutex
	open    map[*conn]struct{}
	spares  map[*conn]bool // These are open too. The value is whether one is logged in.
	lastID  room.ConnID
	stopped bool
	emptied chan struct{} // It is closed once the set has stopped and nothing is open.
}

func newConnSet(options *options) *connSet {
	return &connSet{options: options, open: map[*conn]struct{}{}, spares: map[*conn]bool{}, emptied: make(chan struct{})}
}

// add admits a connection, or tells it why not and closes it. The refusal is a
// message because a page cannot read the status of a failed upgrade.
func (s *connSet) add(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		c.close(closedShutdown)
		return false
	}
	refusal := s.takePlace(c)
	if refusal != nil && !s.hasSpareFor(c) {
		c.reply(refusal)
		c.close(closedFull)
		return false
	}

	s.lastID++
	c.id = s.lastID
	s.open[c] = struct{}{}
	if refusal != nil {
		s.spares[c] = false
		time.AfterFunc(spareWait, func() {
			stopwatch.Login.Apply()
			s.endSpareWait(c)
		})
	}
	return true
}

// takePlace counts a connection against its address, or says which limit is full. The caller holds s.mu.
func (s *connSet) takePlace(c *conn) *wire.Error {
	switch {
	case len(s.open)-len(s.spares) >= s.options.MaxConnections:
		return serverFull()
	case !s.options.budget.Sockets.Take(c.address):
		return wire.Errorf(wire.ServerFull, "Too many connections come from your address. Close some and try again.")
	}
	delete(s.spares, c)
	return nil
}

func serverFull() *wire.Error {
	return wire.Errorf(wire.ServerFull, "The server is full. Try again in a moment.")
}

func (s *connSet) remove(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isSpare := s.spares[c]; !isSpare {
		s.options.budget.Sockets.Return(c.address)
	}
	delete(s.open, c)
	delete(s.spares, c)
	for spare, seated := range s.spares {
		if seated {
			_ = s.takePlace(spare) // One that finds none goes on waiting.
		}
	}
	if s.stopped && len(s.open) == 0 {
		close(s.emptied)
	}
}

func (s *connSet) all() []*conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.open))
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
	return !s.stopped && len(s.open)-len(s.spares) < s.options.MaxConnections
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
		if s.options.savesRooms() {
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
