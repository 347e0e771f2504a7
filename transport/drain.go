package transport

import (
	"errors"
	"slices"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/wire"
)

// drainHandOver is how long after a drain the node takes no room back. Later it takes one that a player
// asks for and no node has, since the seats matter more.
const drainHandOver = 5 * time.Second

var errDraining = errors.New("the node is draining")

func (o *options) draining() bool { return o.drainedAt.Load() != nil }

// handingOver reports whether a drain has only just sent the node's rooms away.
func (o *options) handingOver() bool {
	at := o.drainedAt.Load()
	return o.clustered() && at != nil && time.Since(*at) < drainHandOver
}

// refusesNewcomers reports whether the node is overloaded or draining.
func (o *options) refusesNewcomers() bool { return o.draining() || o.governor.Status().Busy }

func drainRefusal() *wire.Error {
	return wire.Errorf(wire.Busy, "The server takes no new players just now, for maintenance. Try again in a few minutes.")
}

// drain stops newcomers. If another node takes them, it also hands every room over, and waits for that.
func (s *Server) drain() {
	s.options.drainedAt.Store(new(time.Now()))
	if !slices.ContainsFunc(s.member.Others(), func(node cluster.Node) bool { return !node.Busy }) {
		return
	}

	s.rooms.opening.Lock() // A room that is being opened has to be among them.
	rooms := s.rooms.all()
	s.rooms.opening.Unlock()
	for _, r := range rooms {
		r.do(func() { r.moving = true })
	}
	for _, r := range rooms {
		<-r.released
	}
}
