package transport

import (
	"context"
	"net/netip"
	"time"

	"tronio/internal/bans"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// refreshBansEvery is how soon a node learns of a ban that it was not told of, or deletes one that has ended.
const refreshBansEvery = 2 * time.Second

// banRefusal returns the refusal if the connection's person is under a ban or a mute, and else nil.
func (c *conn) banRefusal(kind bans.Kind) *wire.Error {
	return c.server.options.bans.Refusal(kind, bans.TargetOf(*c.device.Load(), c.address))
}

// followBans keeps the list up to date with the store until the rooms are told to stop.
func (s *Server) followBans() {
	ticker := time.NewTicker(refreshBansEvery)
	defer ticker.Stop()
	for {
		select {
		case <-s.rooms.quit:
			return
		case <-ticker.C:
		}
		if s.options.bans.Refresh() {
			s.enforceBans()
		}
		ctx, cancel := context.WithTimeout(context.Background(), time.Second) // A stop waits for this.
		_ = s.options.bans.DeleteEnded(ctx)                                   // The store logs its failures, and the next round tries again.
		cancel()
	}
}

// enforceBans takes the seats of all who are banned, and closes their sockets on this node.
func (s *Server) enforceBans() {
	for _, r := range s.rooms.all() {
		r.expel(func(guest room.Guest) *wire.Error {
			return s.options.bans.Refusal(bans.Ban, bans.TargetOf(r.identityOf(guest)))
		})
	}
	// These are forwarded to another node, or are not logged in.
	for _, c := range s.conns.all() {
		if refusal := c.banRefusal(bans.Ban); refusal != nil {
			c.dismiss(refusal)
		}
	}
}

// identityOf returns the digest of a guest's device, and its address if that is known. It is for the
// room's goroutine.
func (r *runner) identityOf(guest room.Guest) (device string, address netip.Prefix) {
	c := r.conns[guest.Conn]
	if c == nil {
		return guest.Device, r.seatHolders[guest.Players[0].ID]
	}
	// A token may have brought the seat to another device, whose next login is the one to refuse.
	return *c.device.Load(), c.address
}

// expel removes the guests for whom there is a reason, and returns once their sockets are closing.
func (r *runner) expel(reasonFor func(room.Guest) *wire.Error) {
	r.do(func() {
		r.room.Expel(reasonFor)
		r.deliver()
		r.publish()
	})
}
