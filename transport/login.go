package transport

import (
	"context"
	"errors"
	"strings"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/net/budget"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// A login waits so long for a room whose node does not answer: until its lease has lapsed.
const failoverWait, failoverPoll = 2 * cluster.LeaseTTL, 100 * time.Millisecond

// errRetry stands in for a refusal while a room is between nodes.
var errRetry = unavailable()

// answerLogin acts on a login from a connection that has none.
func (c *conn) answerLogin(request wire.Request) {
	refusal := c.login(request)
	if refusal != nil {
		c.reply(refusal)
	}
	switch {
	case c.room != nil || c.relay != nil: // The node that it is forwarded to has the same limit.
		c.loginDue.Store(0)
	case refusal != nil && refusal.Code == wire.Busy:
		c.close(closedBusy)
	}
}

// login seats the connection here or forwards it, or says why it cannot. It does none of
// these if the connection closes meanwhile.
func (c *conn) login(request wire.Request) *wire.Error {
	ctx, cancel := context.WithTimeout(context.Background(), failoverWait)
	defer cancel()
	for {
		refusal := c.tryLogin(ctx, request)
		if refusal != errRetry || ctx.Err() != nil {
			return refusal
		}
		time.Sleep(failoverPoll)
		if c.closing.Load() != nil {
			return nil
		}
	}
}

func (c *conn) tryLogin(ctx context.Context, request wire.Request) (refusal *wire.Error) {
	rooms := c.server.rooms
	to := c.destination
	// A token that holds a seat is proof enough, so the throttle on codes never costs one.
	// Only a room's own node can tell, so another forwards it whatever it is.
	name, _, _ := strings.Cut(request.Token, ".")
	switch found, err := rooms.locate(ctx, name); {
	case errors.Is(err, errUnsettled):
		return errRetry
	case err != nil:
		return refusalFor(err)
	case found.local != nil && to.includes(name, found.local.kind):
		c.room, refusal = found.local.resume(c, c.identify(request))
		if c.room != nil || refusal != nil {
			return refusal
		}
	case found.local == nil && found.exists() && to.includes(name, found.remote.Kind):
		return c.follow(ctx, found.remote, request)
	}
	if !c.server.options.budget.Work.Spend(c.address, budget.Login) {
		return tooMuchWork()
	}
	if to.kind != room.Hosted {
		return c.dropIn(ctx, request)
	} else if c.codesThrottled {
		return guessedTooOften()
	}
	found, refusal := rooms.lookUp(ctx, c.address, to.code)
	if refusal != nil {
		return refusal
	}
	if found.local == nil {
		return c.follow(ctx, found.remote, request)
	}
	c.room, refusal = found.local.resume(c, c.identify(request))
	if c.room != nil || refusal != nil {
		return refusal
	}
	if refusal := c.server.options.refuseNewcomer(c.address, request); refusal != nil {
		return refusal
	}
	if refusal := found.local.join(context.Background(), c, c.identify(request)); refusal != nil {
		return refusal
	}
	c.room = found.local
	return nil
}

// follow forwards a login to a room's node. One that has been forwarded already is sent
// back to try again instead, so that it cannot go round in circles.
func (c *conn) follow(ctx context.Context, remote cluster.Room, request wire.Request) *wire.Error {
	if c.forwarded {
		c.close(closedMoved)
	} else if !c.forward(ctx, remote.Node, request) {
		return errRetry
	}
	return nil
}

// dropIn finds a drop-in arena or a quick match.
func (c *conn) dropIn(ctx context.Context, request wire.Request) *wire.Error {
	rooms := c.server.rooms
	to := c.destination
	if to.kind == room.DropIn && rooms.options.modes.DropIn().Find(to.mode) == nil {
		return wire.Errorf(wire.RoomNotFound, "There is no drop-in mode %.20q. Ask for %v.", to.mode, rooms.options.modes.DropIn())
	}
	// Any node will do, so nobody is pointed at another's page for this.
	request.Redirects = false
	if !c.forwarded {
		if node := rooms.betterNode(to, request.Spectate); node != "" && c.forward(ctx, node, request) {
			return nil
		}
	}
	// This is asked first, so that no arena is opened for somebody who will be refused.
	if refusal := c.server.options.refuseNewcomer(c.address, request); refusal != nil {
		return refusal
	}
	// Another login may take the last seat first, or the room may end. Either way the
	// directory has changed by the next try, so this does not spin.
	for c.closing.Load() == nil {
		r, refusal := rooms.vacant(ctx, c.address, to, request.Spectate)
		if refusal != nil {
			return refusal
		}
		refusal = r.join(context.Background(), c, c.identify(request))
		if refusal == nil {
			c.room = r
			return nil
		}
		if refusal.Code != wire.RoomFull && refusal.Code != wire.RoomNotFound {
			return refusal
		}
	}
	return nil
}
