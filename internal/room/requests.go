package room

import "tronio/internal/wire"

// Receive handles a request other than a login, which is for Join or Resume.
func (r *Room) Receive(conn ConnID, request wire.Request) {
	if r.isWatcher(conn) {
		r.receiveFromWatcher(conn, new(request))
		return
	}
	l := r.byConn[conn]
	if l == nil {
		return // It has been sent away, and is being closed.
	}
	if l.quiet {
		r.SetQuiet(conn, false)
	}

	if r.Relayed() {
		r.hub.Heard(conn)
	}

	var problem *wire.Error
	switch request.Kind {
	case wire.KindSteer, wire.KindAction, wire.KindRespawn:
		r.input(l, request)
	case wire.KindPing:
		r.pong(l, request.Time)
	case wire.KindResync, wire.KindWire, wire.KindWatch, wire.KindParcel, wire.KindHashes:
		problem = r.receiveFromViewer(conn, new(request))
	case wire.KindSimulation:
		l.simulation = request.Simulation
	case wire.KindSeat:
		_, problem = r.AddSeat(conn, request)
	case wire.KindLogout:
		if request.EndsLogin() {
			r.disconnect(l)
		}
		problem = r.lobby.Logout(l.guest, request.Seat)
	case wire.KindLogin:
		problem = wire.Errorf(wire.BadMessage, "already logged in; send logout first")
	default:
		r.lobby.Touch(l.guest)
		problem = r.lobby.Receive(l.guest, new(request))
	}
	if problem != nil {
		r.feed.Reply(conn, problem)
	}
}

// receiveFromViewer handles a request that is about what a connection is sent. Parcels that were on their
// way when a room stopped being a relay room are no mistake.
func (r *Room) receiveFromViewer(conn ConnID, request *wire.Request) *wire.Error {
	if r.Relayed() {
		return r.receiveRelayed(conn, request)
	}
	if request.Kind == wire.KindHashes {
		r.feed.Reply(conn, &wire.Hashes{Type: wire.TypeHashes, Players: []wire.PlayerHash{}})
	}
	r.feed.Receive(conn, request)
	return nil
}

// input passes one on to the game. One for a seat that has just gone is no mistake of the client's.
func (r *Room) input(l *login, request wire.Request) {
	p := l.guest.Seats[request.Seat]
	if p == nil || l.guest.Spectator {
		return
	}
	r.lobby.Touch(l.guest)
	r.game.Input(p.ID, request)

	early := request.Tick - (r.now() + 1)
	if request.Stamped && (!l.stamped || early < l.early) {
		l.stamped = true
		l.early = early
	}
}

func (r *Room) pong(l *login, time float64) {
	pong := &wire.Pong{Type: wire.TypePong, Time: time, Tick: r.now()}
	if !r.resumesAt.IsZero() {
		pong.Tick = 0 // No clock can be set by a tick that stands still.
	}
	if l.stamped {
		pong.Early = new(l.early)
		l.stamped = false
	}
	r.feed.Reply(l.conn, pong)
}
