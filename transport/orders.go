package transport

import (
	"context"
	"errors"
	"slices"

	"tronio/internal/bans"
	"tronio/internal/cluster"
	"tronio/internal/operator"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// obey carries out this node's part of one of the operator's orders.
func (s *Server) obey(order operator.Order) (report operator.Report) {
	r := s.rooms.find(order.Room)
	switch {
	case order.Act == operator.Describe:
		report.Rooms = s.describeRooms()
		report.Proxies = s.suspectedProxies()
	case order.Act == operator.ApplyBans:
		s.options.bans.Apply(order.Bans)
		s.enforceBans()
	case order.Act == operator.Announce && order.Room == "":
		for _, r := range s.rooms.all() {
			r.announce(order.Text)
		}

	case order.Act == operator.Drain && order.Node == s.member.ID:
		s.drain()
		report.Done = true
	case order.Act == operator.Undrain && order.Node == s.member.ID:
		s.options.drainedAt.Store(nil)
		report.Done = true

	case order.Act == operator.Announce && r != nil:
		report.Done = r.announce(order.Text)
	case order.Act == operator.Kick && r != nil:
		report.Name, report.Done = r.kick(order.Player, order.Text)
	case order.Act == operator.Close && r != nil:
		report.Done = r.close(order.Text)
		if report.Done && !s.isForgotten(r.name) {
			report.Failure = "The room is closed, but its checkpoint could not be deleted, so it may come back. Close it again once the store works."
		}
	}
	report.Node = s.describeNode()
	return report
}

// announce reports false if the room has ended.
func (r *runner) announce(text string) bool {
	return r.do(func() {
		r.room.Announce(&wire.Notice{Type: wire.TypeNotice, Code: wire.NoticeAnnouncement, Text: text})
	})
}

// kick removes the login that has a player.
func (r *runner) kick(playerID, reason string) (name string, found bool) {
	r.expel(func(guest room.Guest) *wire.Error {
		i := slices.IndexFunc(guest.Players, func(p wire.Member) bool { return p.ID == playerID })
		if i < 0 {
			return nil
		}
		name = guest.Players[i].Name
		found = true
		return wire.Errorf(wire.Kicked, "%s", bans.WithReason("The server's operator removed you from this game.", reason))
	})
	return name, found
}

// close ends the room, and waits until its checkpoint has gone. It reports false if the room had ended
// or moved by then.
func (r *runner) close(reason string) bool {
	why := wire.Errorf(wire.RoomClosed, "%s", bans.WithReason("The server's operator closed this room.", reason))
	r.do(func() { r.closedByOperator = why })
	<-r.released
	return r.closedByOperator != nil && r.saving == nil && !r.evicted
}

// isForgotten reports whether a room surely has no checkpoint.
func (s *Server) isForgotten(name string) bool {
	_, _, err := s.member.Checkpoint(context.Background(), name)
	return errors.Is(err, cluster.ErrNotFound)
}

// dismissRest closes the connections of a room that has ended, and does not go on elsewhere.
func (r *runner) dismissRest() {
	for _, c := range r.conns {
		switch {
		case r.closedByOperator != nil:
			c.dismiss(r.closedByOperator)
		case c.isWatcher:
			c.dismiss(roomEnded())
		default:
			c.close(closedFault) // Only a panic leaves a player's open.
		}
	}
}
