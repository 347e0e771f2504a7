package room

import (
	"slices"
	"time"

	"tronio/internal/feed"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// login is a guest and its connection.
type login struct {
	conn  ConnID
	guest *lobby.Guest
	quiet bool // Nothing has come from the connection for a while.

	simulation string // This is the build with which its client can run a relay room's game, if any.
	isBlind    bool   // It is in a relay room, and waits for the game's state.

	stamped bool  // An input with a tick has come since the last pong.
	early   int64 // This is the fewest ticks to spare among those.
}

// Refusal says why a login would not get a new seat or place, or is nil if it would.
func (r *Room) Refusal(request wire.Request) *wire.Error {
	if refusal := r.SimulationRefusal(request); refusal != nil {
		return refusal
	}
	return r.lobby.Refusal(&request)
}

// Join gives a connection a seat or a place to watch from, or returns its Refusal.
// The answer is sent after the next update.
func (r *Room) Join(conn ConnID, request wire.Request) *wire.Error {
	if refusal := r.SimulationRefusal(request); refusal != nil {
		return refusal
	}
	guest, refusal := r.lobby.Join(&request)
	if refusal == nil {
		r.connect(conn, guest, &request)
	}
	return refusal
}

// Holder returns the seat that a login would resume. For a spectator's place it has only the name.
func (r *Room) Holder(request wire.Request) (member wire.Member, spectator, found bool) {
	guest := r.lobby.Holder(&request)
	if guest == nil {
		return wire.Member{}, false, false
	}
	return r.member(guest.Lead()), guest.Spectator, true
}

// Resume gives a connection the seats of a login's token or device, as they are, and
// reports whether there are any. An older connection to them is sent away.
func (r *Room) Resume(conn ConnID, request wire.Request) bool {
	guest := r.lobby.Resume(&request)
	if guest == nil {
		return false
	}
	r.connect(conn, guest, &request)
	r.setAbsent(guest, false)
	for p := range guest.Players {
		r.observe(Reconnected, p, Event{})
	}
	return true
}

// Release gives up the seats that a login would resume, for somebody who has gone to another room.
func (r *Room) Release(request wire.Request) {
	if guest := r.lobby.Holder(&request); guest != nil {
		forLobby{r}.Dismiss(guest, wire.Errorf(wire.Replaced, "This seat was given up for one in another tab or on another connection."))
		r.lobby.Logout(guest, 0)
	}
}

// Devices yields that of each login which has one, connected or awaited.
func (r *Room) Devices(yield func(string) bool) {
	for _, guest := range r.lobby.Guests() {
		if guest.Device != "" && !yield(guest.Device) {
			return
		}
	}
}

func (r *Room) connect(conn ConnID, guest *lobby.Guest, request *wire.Request) {
	l := &login{conn: conn, guest: guest, simulation: request.Simulation, isBlind: r.Relayed()}
	r.byConn[conn] = l
	r.byGuest[guest] = l
	r.joining = append(r.joining, l)
	r.feed.Add(feed.Viewer{Conn: conn, PlayerID: guest.Lead().ID, Spectator: guest.Spectator}, request.Binary)
	if history := r.lobby.History(guest); history != nil {
		r.feed.Tell(conn, history)
	}
	r.lobby.ElectHost()
}

func (r *Room) disconnect(l *login) {
	delete(r.byConn, l.conn)
	delete(r.byGuest, l.guest)
	r.joining = slices.DeleteFunc(r.joining, func(other *login) bool { return other == l })
	r.forget(l.conn)
}

// forget stops all that is sent to a connection, or expected of it.
func (r *Room) forget(conn ConnID) {
	r.feed.Remove(conn)
	if r.Relayed() {
		r.hub.Forget(conn)
	}
}

// greet answers the logins whose riders are in the world, right after an update. Each is told
// something more after its snapshot, unless that is nil.
func (r *Room) greet(more *wire.Resuming) {
	if r.next == toLobby {
		return // This world is about to go.
	}
	r.greetWatchers()
	r.joining = slices.DeleteFunc(r.joining, func(l *login) bool {
		lead := l.guest.Lead()
		tally := r.game.Tally(lead.ID)
		if tally.Awaited {
			return false // It came in mid-delta, and spawns in the next.
		}
		greeting := []wire.Message{&wire.Login{Type: wire.TypeLogin, Player: r.describe(lead), Token: l.guest.Token}}
		for p := range l.guest.Players {
			if p != lead {
				greeting = append(greeting, r.describeSeat(p))
			}
		}
		r.feed.Greet(l.conn, greeting...)

		if more != nil {
			r.feed.Tell(l.conn, more)
		}
		if tally.Benched {
			r.feed.Tell(l.conn, idleError())
		}
		return true
	})
}

func (r *Room) describe(p *lobby.Player) wire.Full {
	return r.feed.Describe(new(entrantOf(p)), r.game.Tally(p.ID).Score)
}

func (r *Room) describeSeat(p *lobby.Player) *wire.Seat {
	return &wire.Seat{Type: wire.TypeSeat, Seat: p.Seat, Player: r.describe(p)}
}

// SeatRefusal says why a connection would not get one more player, or is nil if it would.
func (r *Room) SeatRefusal(conn ConnID, request wire.Request) *wire.Error {
	l := r.byConn[conn]
	if l == nil {
		return wire.Errorf(wire.NotLoggedIn, "send login first")
	}
	return r.lobby.SeatRefusal(l.guest, &request)
}

// AddSeat gives a connection one more player and returns its ID, or else its SeatRefusal.
func (r *Room) AddSeat(conn ConnID, request wire.Request) (id string, refusal *wire.Error) {
	if refusal := r.SeatRefusal(conn, request); refusal != nil {
		return "", refusal
	}
	l := r.byConn[conn]
	r.lobby.Touch(l.guest)
	p := r.lobby.AddSeat(l.guest, &request)
	if !slices.Contains(r.joining, l) { // The answer to a login lists every seat.
		r.feed.Reply(conn, r.describeSeat(p))
	}
	return p.ID, nil
}

// PlayerID returns that of a connection's login, or "" if it has none.
func (r *Room) PlayerID(conn ConnID) string {
	if l := r.byConn[conn]; l != nil {
		return l.guest.Lead().ID
	}
	return ""
}

// Drop notes that a connection has gone without logging out. Its seats are kept for
// a while. Their riders go straight on, or in a match are ridden by bots.
func (r *Room) Drop(conn ConnID, now time.Time) {
	r.dropWatcher(conn)
	if l := r.byConn[conn]; l != nil {
		r.disconnect(l)
		r.setAbsent(l.guest, true)
		r.lobby.Drop(l.guest, now)
	}
}

// SetQuiet says whether a connection that is still open has stopped answering. In a match, bots
// ride for its players meanwhile. Any request from it ends that too.
func (r *Room) SetQuiet(conn ConnID, quiet bool) {
	if l := r.byConn[conn]; l != nil && l.quiet != quiet {
		l.quiet = quiet
		r.setAbsent(l.guest, quiet)
	}
}

// Riding reports whether a connection has a living rider in a match, so that a bot could stand in.
func (r *Room) Riding(conn ConnID) bool {
	l := r.byConn[conn]
	if l == nil || !r.InMatch() {
		return false
	}
	for p := range l.guest.Players {
		if r.game.Tally(p.ID).Alive {
			return true
		}
	}
	return false
}

// setAbsent says whether a guest is away. One who has yet to get a relay room's state cannot ride either.
func (r *Room) setAbsent(guest *lobby.Guest, absent bool) {
	if l := r.byGuest[guest]; l != nil && l.isBlind && r.Relayed() {
		absent = true
	}
	for p := range guest.Players {
		r.game.SetAbsent(p.ID, absent)
	}
}

func idleError() *wire.Error {
	return wire.Errorf(wire.Idle, "Your rider was removed after a minute of rest. Respawn to ride again.")
}
