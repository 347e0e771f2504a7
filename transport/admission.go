package transport

import (
	"cmp"
	"context"
	"net/netip"

	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// join gives a connection a new seat or place, if the room and the hooks agree.
func (r *runner) join(c *conn, login wire.Request) *wire.Error {
	vet := r.options.Hooks.AllowLateJoin
	var refusal *wire.Error
	var late bool
	enter := func() bool {
		refusal = r.room.Refusal(login)
		if refusal != nil {
			return false
		}
		late = vet != nil && r.room.InMatch()
		if late {
			return false
		}
		refusal = r.seat(c, login)
		return refusal == nil
	}
	if _, failure := r.admit(c, enter); failure != nil || !late {
		return cmp.Or(failure, refusal)
	}
	newcomer := Newcomer{Name: lobby.CleanName(login.Name), Spectator: login.Spectate}
	if refusal := r.consult("AllowLateJoin", func(ctx context.Context) error { return vet(ctx, r.handle, newcomer) }); refusal != nil {
		return refusal
	}
	_, failure := r.admit(c, func() bool {
		refusal = r.seat(c, login)
		return refusal == nil
	})
	return cmp.Or(failure, refusal)
}

// refuseNewcomer says why the server, whatever the room, has no new seat or place for an address.
func (o *options) refuseNewcomer(address netip.Prefix, login wire.Request) *wire.Error {
	if !login.Spectate && o.budget.Seats.Full(address) {
		return tooManySeats()
	}
	return o.refuseIfBusy()
}

func tooManySeats() *wire.Error {
	return wire.Errorf(wire.ServerFull, "Too many seats are taken from your address. Try again in a minute.")
}

// seat is room.Join, with the seat counted against the connection's address until it has gone.
func (r *runner) seat(c *conn, login wire.Request) *wire.Error {
	if login.Spectate {
		return r.room.Join(c.id, login)
	}
	seats := r.options.budget.Seats
	if !seats.Take(c.address) {
		return tooManySeats()
	}
	if refusal := r.room.Join(c.id, login); refusal != nil {
		seats.Return(c.address)
		return refusal
	}
	r.seatHolders[r.room.PlayerID(c.id)] = c.address
	return nil
}

// freeSeat stops counting a player's seat. One that came with a room from another node was never counted.
func (r *runner) freeSeat(playerID string) {
	if address, counted := r.seatHolders[playerID]; counted {
		r.options.budget.Seats.Return(address)
		delete(r.seatHolders, playerID)
	}
}

// resume gives a connection the seat of a login's token, if there is one and the hooks agree,
// and then returns the runner.
func (r *runner) resume(c *conn, login wire.Request) (in *runner, refusal *wire.Error) {
	if vet := r.options.Hooks.AllowReconnect; vet != nil {
		var member wire.Member
		var held bool
		if !r.do(func() { member, _, held = r.room.Holder(login) }) || !held {
			return nil, r.absence()
		}
		refusal = r.consult("AllowReconnect", func(ctx context.Context) error { return vet(ctx, r.handle, playerOf(member)) })
		if refusal != nil {
			return nil, refusal
		}
	}
	resumed, failure := r.admit(c, func() bool { return r.room.Resume(c.id, login) })
	if resumed {
		return r, nil
	} else if failure != nil && failure.Code != wire.RoomNotFound {
		return nil, failure
	}
	return nil, nil
}

// admit runs enter on the room's goroutine, and keeps the connection if that says so. It
// fails if the room has ended, or may be another node's by now.
func (r *runner) admit(c *conn, enter func() bool) (entered bool, failure *wire.Error) {
	alive := r.do(func() {
		if !r.lease.Valid() {
			failure = unavailable()
			return
		}
		// Listed first, so that a login that makes the room panic is closed with it
		// and cannot go on to the next.
		r.conns[c.id] = c
		entered = enter()
		if !entered {
			delete(r.conns, c.id)
		}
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
