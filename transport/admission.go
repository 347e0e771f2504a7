package transport

import (
	"cmp"
	"context"
	"net/netip"

	"tronio/internal/bans"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// join gives a connection a new seat or place, if the room and the hooks agree.
func (r *runner) join(ctx context.Context, c *conn, login wire.Request) *wire.Error {
	return r.vetted(ctx, login, func(mayEnter func() bool) *wire.Error {
		var refusal *wire.Error
		_, failure := r.admit(c, func() bool {
			refusal = r.room.Refusal(login)
			if refusal != nil || !mayEnter() {
				return false
			}
			refusal = r.seat(c, login)
			return refusal == nil
		})
		return cmp.Or(failure, refusal)
	})
}

// vetted makes an attempt to get in. The attempt asks mayEnter on the room's goroutine, once the room has
// no objection. If that says no, because a match is on, AllowLateJoin decides on a second attempt.
func (r *runner) vetted(ctx context.Context, request wire.Request, attempt func(mayEnter func() bool) *wire.Error) *wire.Error {
	allow := r.options.Hooks.AllowLateJoin
	var late bool
	refusal := attempt(func() bool {
		late = allow != nil && r.room.InMatch()
		return !late
	})
	if refusal != nil || !late {
		return refusal
	}

	newcomer := Newcomer{Name: lobby.CleanName(request.Name), Spectator: request.Spectate}
	refusal = r.consult(ctx, "AllowLateJoin", func(ctx context.Context) error { return allow(ctx, r.handle, newcomer) })
	if refusal != nil {
		return refusal
	}
	return attempt(func() bool { return true })
}

// refuseNewcomer says why the server, whatever the room, has no new seat or place for an address.
func (o *options) refuseNewcomer(address netip.Prefix, login wire.Request) *wire.Error {
	if !login.Spectate && o.budget.Seats.Full(address) {
		return tooManySeats()
	}
	return o.refuseIfBusy()
}

// seat is room.Join, with the seat counted against the connection's address.
func (r *runner) seat(c *conn, login wire.Request) *wire.Error {
	if login.Spectate {
		return r.room.Join(c.id, login)
	}
	return r.countSeat(c.address, func() (string, *wire.Error) {
		refusal := r.room.Join(c.id, login)
		return r.room.PlayerID(c.id), refusal
	})
}

// resume gives a connection the seat of a login's token or device, if there is one and the hooks agree.
func (r *runner) resume(ctx context.Context, c *conn, login wire.Request) (resumed bool, refusal *wire.Error) {
	var seat wire.Member
	var spectator, held bool
	alive := r.do(func() {
		seat, spectator, held = r.room.Holder(login)
		if !held && !login.Spectate && r.dropQuiet(login.Device) {
			seat, spectator, held = r.room.Holder(login)
		}
		refusal = r.room.SimulationRefusal(login)
	})
	switch {
	case !alive:
		return false, r.absence()
	case !r.lease.Valid():
		return false, unavailable() // Another node may have the room by now, and other seats in it.
	case !held:
		return false, nil
	case refusal != nil:
		return false, refusal
	}

	allow := r.options.Hooks.AllowReconnect
	vetted := allow != nil && !spectator
	if vetted {
		refusal = r.consult(ctx, "AllowReconnect", func(ctx context.Context) error { return allow(ctx, r.handle, playerOf(seat)) })
		if refusal != nil {
			return false, refusal
		}
	}

	resumed, failure := r.admit(c, func() bool {
		if vetted && r.overtaken(c, seat.ID) {
			refusal = replaced()
			return false
		}
		// The room may have become a relay room while the hook was being asked.
		refusal = r.room.SimulationRefusal(login)
		if refusal != nil {
			return false
		}
		// The hook's answer was about one seat, and a device may have several.
		now, _, _ := r.room.Holder(login)
		return (!vetted || now.ID == seat.ID) && r.room.Resume(c.id, login)
	})
	if failure != nil && failure.Code != wire.RoomNotFound {
		return false, failure
	}
	return resumed, refusal
}

// overtaken reports whether a later login has resumed a player's seat while a connection's was waiting.
func (r *runner) overtaken(c *conn, playerID string) bool {
	for _, other := range r.conns {
		if r.room.PlayerID(other.id) == playerID && other.loginAt.After(c.loginAt) {
			return true
		}
	}
	return false
}

// admit runs enter on the room's goroutine, and keeps the connection if that says so. It fails if
// the connection has closed, or if the room has ended or may be another node's by now.
func (r *runner) admit(c *conn, enter func() bool) (entered bool, failure *wire.Error) {
	alive := r.do(func() {
		if c.closing.Load() != nil {
			failure = errGone
			return
		}
		if !r.lease.Valid() {
			failure = unavailable()
			return
		}
		// A ban may have come while the login waited.
		failure = c.banRefusal(bans.Ban)
		if failure != nil {
			return
		}
		// The connection is listed first, so that a login that makes the room panic is closed
		// with the room, and cannot go on to the next.
		r.conns[c.id] = c
		entered = enter()
		if !entered {
			delete(r.conns, c.id)
			return
		}
		c.playerID = r.room.PlayerID(c.id)
		c.silence = silence{}
		r.setLowWater(c)
		r.devicesChanged = true
		r.publish()
	})
	if !alive {
		return false, cmp.Or(r.absence(), notFound())
	}
	return entered, failure
}

// absence returns errRetry if the room has ended here only to go on elsewhere.
func (r *runner) absence() *wire.Error {
	select {
	case <-r.done:
		if r.saving != nil || r.evicted {
			return errRetry
		}
	default:
	}
	return nil
}
