package transport

import (
	"context"
	"slices"

	"tronio/internal/wire"
)

// returnByDevice resumes a seat that is kept for the login's device, on this node or another.
func (e *entrant) returnByDevice(ctx context.Context) (done bool, refusal *wire.Error) {
	if done, refusal := e.returnHere(ctx, e.login); done {
		return true, refusal
	}
	if e.conn.fromPeer || e.login.Device == "" {
		return false, nil
	}
	// A browser keeps a device for each origin, so it would lose this one at another node's page.
	node := e.rooms.nodeOf(e.login.Device, e.conn.destination)
	return node != "" && e.forward(ctx, node, false), nil
}

// returnHere is returnByDevice for this node's rooms. A login that AllowReconnect refuses may still
// come in as a newcomer, since it did not ask for that seat.
func (e *entrant) returnHere(ctx context.Context, login wire.Request) (done bool, refusal *wire.Error) {
	for _, r := range e.rooms.roomsOf(login.Device) {
		if !e.conn.destination.matches(r.name, r.kind, r.listing.Load()) || slices.Contains(e.vetoed, r) {
			continue
		}
		done, refusal := e.resumeIn(ctx, r, login)
		if refusal != nil && refusal.Code == wire.Refused {
			e.vetoed = append(e.vetoed, r)
		} else if done {
			return true, refusal
		}
	}
	return false, nil
}

// ownSeatOvercomes reports whether a refusal is one that only newcomers get.
func ownSeatOvercomes(refusal *wire.Error) bool {
	switch refusal.Code {
	case wire.RoomFull, wire.RoomLocked, wire.ServerFull, wire.Busy, wire.RateLimited, wire.Refused:
		return true
	}
	return false
}

// displace takes the seat of another socket of the login's device.
func (e *entrant) displace(ctx context.Context) (done bool, refusal *wire.Error) {
	login := e.login
	login.Displaces = true
	return e.returnHere(ctx, login)
}

// makeWay gives up a socket or a seat that the device has in some other room, where that is what fills
// a limit. It reports whether the login is worth another try.
func (e *entrant) makeWay() bool {
	c := e.conn
	madeWay := false
	if c.connectionRefusal() != nil {
		if c.caller.OverLimit || !c.server.conns.replaceOwn(c) {
			return false
		}
		madeWay = true
	}
	if !e.login.Spectate && c.server.options.budget.Seats.Full(c.address) {
		return e.releaseOwnSeat(false) || e.releaseOwnSeat(true)
	}
	return madeWay
}

// releaseOwnSeat gives up one of the device's seats that counts against its address, and reports
// whether there was one.
func (e *entrant) releaseOwnSeat(evenIfConnected bool) bool {
	own := wire.Request{Device: e.login.Device, Displaces: evenIfConnected}
	return slices.ContainsFunc(e.rooms.roomsOf(own.Device), func(r *runner) (released bool) {
		r.do(func() {
			member, _, held := r.room.Holder(own)
			released = held && r.seatHolders[member.ID] == e.conn.address
			if released {
				r.room.Release(own)
			}
		})
		return released
	})
}
