package transport

import (
	"cmp"
	"context"
	"net/netip"

	"tronio/internal/room"
	"tronio/internal/wire"
)

// becomeWatcher makes a new connection the operator's, to watch one room. It has no address, so neither
// a limit nor a ban on the operator's own applies to it.
func (c *conn) becomeWatcher(roomName string) {
	c.isWatcher = true
	c.address = netip.Prefix{}
	c.behindProxy = false
	c.destination = destination{kind: room.Hosted, code: roomName}
}

// watch is try for a watcher, whose destination has the exact name of a room of any kind.
func (e *entrant) watch(ctx context.Context) *wire.Error {
	c := e.conn
	found, err := e.rooms.locate(ctx, c.destination.code)
	switch {
	case err != nil:
		return errRetry
	case !found.exists():
		return roomEnded()
	case found.local == nil:
		return e.follow(ctx, found.remote)
	}

	r := found.local
	var refusal *wire.Error
	entered, failure := r.admit(c, func() bool {
		if r.room.SimulationRefusal(e.login) != nil {
			refusal = cannotWatchRelay()
			return false
		}
		r.room.Watch(c.id)
		return true
	})
	if entered {
		c.room = r
	}
	return cmp.Or(failure, refusal)
}

// handleWatcher passes on only the requests that change nothing in the room.
func (c *conn) handleWatcher(request wire.Request, size int) {
	isHarmless := request.Kind == wire.KindWatch || request.Kind == wire.KindResync || request.Kind == wire.KindPing
	if c.room != nil && isHarmless {
		c.room.post(c, request, size)
	} else {
		c.reply(wire.Errorf(wire.BadMessage, "this socket only watches; send watch, resync or ping"))
	}
}

func roomEnded() *wire.Error { return wire.Errorf(wire.RoomClosed, "This room has ended.") }
