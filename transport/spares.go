package transport

import (
	"time"

	"tronio/internal/wire"
)

const (
	// These bound the sockets that are let in over a limit, in all and from one address.
	maxSpares, maxSparesPerAddress = 64, 16
	// spareWait is how long one of them has to send its login.
	spareWait = time.Second
)

// hasSpareFor leaves most of the file descriptors that are not for WebSockets alone. The caller holds s.mu.
func (s *connSet) hasSpareFor(c *conn) bool {
	fromAddress := 0
	for spare := range s.spares {
		if c.address.IsValid() && spare.address == c.address {
			fromAddress++
		}
	}
	return len(s.spares) < min(maxSpares, s.options.files/16) && fromAddress < maxSparesPerAddress
}

func (s *connSet) endSpareWait(c *conn) {
	if c.loginBegun.Load() {
		return
	}
	if refusal := s.refusal(c); refusal != nil {
		c.reply(refusal)
		c.close(closedFull)
	}
}

// refusal says why a connection is still a spare. It is nil for one that has a place, or gets one now.
func (s *connSet) refusal(c *conn) *wire.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isSpare := s.spares[c]; isSpare {
		return s.takePlace(c)
	}
	return nil
}

// connectionRefusal says why this node, or the one that forwards it, has no place for a connection.
func (c *conn) connectionRefusal() *wire.Error {
	if c.caller.OverLimit {
		return serverFull()
	}
	return c.server.conns.refusal(c)
}

// seated notes that a connection has logged in. If it is a spare, it gets the next place that is free.
func (s *connSet) seated(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isSpare := s.spares[c]; isSpare && s.takePlace(c) != nil {
		s.spares[c] = true
	}
}

// replaceOwn gives a spare the place of another connection of its device: one that is closing anyway, or
// else the victim. It reports whether the spare now has a place.
func (s *connSet) replaceOwn(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isSpare := s.spares[c]; !isSpare {
		return true
	}
	sockets := s.options.budget.Sockets
	var victim *conn
	for other := range s.open {
		_, isSpare := s.spares[other]
		if isSpare || *other.device.Load() != *c.device.Load() {
			continue
		}
		helps := other.address == c.address || !sockets.Full(c.address)
		if helps && other.closing.Load() != nil {
			victim = other
			break
		}
		if helps && (victim == nil || other.id < victim.id) {
			victim = other
		}
	}
	if victim == nil {
		return false
	}

	victim.replace()
	sockets.Return(victim.address)
	s.spares[victim] = false
	return s.takePlace(c) == nil
}
