package room

import (
	"slices"

	"tronio/internal/feed"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// Guest describes one login, connected or awaited, to the server's operator.
type Guest struct {
	// Conn is 0 while the guest is not connected.
	Conn            ConnID
	Device          string
	Spectator, Host bool
	// Players start with the login's own. A spectator has one, which is no seat.
	Players []wire.Member
}

// Guests returns all of them, in order of arrival.
func (r *Room) Guests() []Guest {
	guests := make([]Guest, len(r.lobby.Guests()))
	for i, g := range r.lobby.Guests() {
		guests[i] = r.describeGuest(g)
	}
	return guests
}

func (r *Room) describeGuest(g *lobby.Guest) Guest {
	host, _ := r.lobby.Host()
	guest := Guest{Device: g.Device, Spectator: g.Spectator, Host: g.Lead() == host}
	if l := r.byGuest[g]; l != nil {
		guest.Conn = l.conn
	}
	for _, p := range g.Seats {
		if p != nil {
			guest.Players = append(guest.Players, wire.Member{ID: p.ID, Name: p.Name, Color: p.ShownColor(), Seat: p.Seat})
		}
	}
	return guest
}

// IsPublic reports whether the host has asked for the room to be listed.
func (r *Room) IsPublic() bool { return r.lobby.Settings().Public }

// Expel removes each guest for whom there is a reason, and tells them that. It keeps nobody out.
func (r *Room) Expel(reasonFor func(Guest) *wire.Error) {
	for _, g := range slices.Clone(r.lobby.Guests()) {
		if reason := reasonFor(r.describeGuest(g)); reason != nil {
			r.lobby.Expel(g, reason)
		}
	}
}

// Watch sends a connection what a spectator gets, until Drop. Nobody in the room learns of it, and it
// does not make the room Active. A relay room has nothing for it.
func (r *Room) Watch(conn ConnID) {
	if r.watchers == nil {
		r.watchers = map[ConnID]bool{}
	}
	r.watchers[conn] = false
	r.feed.Add(feed.Viewer{Conn: conn, Spectator: true}, 0)
}

// greetWatchers has the new ones get the next snapshot.
func (r *Room) greetWatchers() {
	for conn, greeted := range r.watchers {
		if !greeted && !r.Relayed() {
			r.feed.Greet(conn)
			r.watchers[conn] = true
		}
	}
}

func (r *Room) receiveFromWatcher(conn ConnID, request *wire.Request) {
	switch request.Kind {
	case wire.KindResync, wire.KindWatch:
		if !r.Relayed() {
			r.feed.Receive(conn, request)
		}
	case wire.KindPing:
		r.feed.Reply(conn, &wire.Pong{Type: wire.TypePong, Time: request.Time, Tick: r.now()})
	}
}

func (r *Room) isWatcher(conn ConnID) bool {
	_, found := r.watchers[conn]
	return found
}

func (r *Room) dropWatcher(conn ConnID) {
	if r.isWatcher(conn) {
		delete(r.watchers, conn)
		r.forget(conn)
	}
}
