package transport

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/invite"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// destination is the room that a socket's URL asks for.
type destination struct {
	kind room.Kind
	code string // as typed, for room.Hosted; it also finds a quick match
	mode string // for the other kinds
}

func (o *options) destinationOf(query url.Values) destination {
	switch {
	case query.Get("room") != "":
		return destination{kind: room.Hosted, code: strings.Clone(query.Get("room"))} // a slice would keep the request alive
	case query.Has("quick"):
		return destination{kind: room.Quick, mode: wire.Party}
	}
	return destination{kind: room.DropIn, mode: cmp.Or(strings.ToLower(strings.Clone(query.Get("mode"))), o.Mode)}
}

// includes reports whether a room, by its name and kind, is one that was asked for.
func (to destination) includes(name string, kind room.Kind) bool {
	if to.kind == room.Hosted {
		return name == invite.ReadCode(to.code)
	}
	return kind == to.kind
}

// takes reports whether a drop-in arena or a quick match has room for one more.
func (to destination) takes(l *room.Listing, spectator bool) bool {
	free := spectator && l.Places > 0 || !spectator && l.Seats > 0
	return free && l.Mode == to.mode && (to.kind == room.DropIn || l.Phase == wire.PhaseLobby)
}

// A login waits so long for a room whose node does not answer: until its lease has lapsed.
const failoverWait, failoverPoll = 2 * cluster.LeaseTTL, 100 * time.Millisecond

// errRetry stands in for a refusal while a room is between nodes.
var errRetry = unavailable()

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
		if time.Sleep(failoverPoll); c.closing.Load() != nil {
			return nil
		}
	}
}

func (c *conn) tryLogin(ctx context.Context, request wire.Request) (refusal *wire.Error) {
	rooms, to := c.server.rooms, c.destination
	// A token that holds a seat is proof enough, so the throttle on codes never costs one.
	// Only a room's own node can tell, so another forwards it whatever it is.
	name, _, _ := strings.Cut(request.Token, ".")
	switch found, err := rooms.locate(ctx, name); {
	case errors.Is(err, errUnsettled):
		return errRetry
	case err != nil:
		return refusalFor(err)
	case found.local != nil && to.includes(name, found.local.kind):
		if c.room, refusal = found.local.resume(c, request); c.room != nil || refusal != nil {
			return refusal
		}
	case found.local == nil && found.exists() && to.includes(name, found.remote.Kind):
		return c.follow(ctx, found.remote, request)
	}
	if to.kind != room.Hosted {
		return c.dropIn(ctx, request)
	} else if c.guesser {
		return guessedTooOften()
	}
	found, refusal := rooms.lookUp(ctx, c.address, to.code)
	if refusal != nil {
		return refusal
	} else if found.local == nil {
		return c.follow(ctx, found.remote, request)
	} else if refusal = found.local.join(c, request); refusal == nil {
		c.room = found.local
	}
	return refusal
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
	rooms, to := c.server.rooms, c.destination
	if to.kind == room.DropIn && dropInSizes[to.mode] == 0 {
		return wire.Errorf(wire.RoomNotFound, "There is no drop-in mode %.20q. Ask for classic or snake.", to.mode)
	}
	// Any node will do, so nobody is pointed at another's page for this.
	if request.Redirects = false; !c.forwarded {
		if node := rooms.betterNode(to, request.Spectate); node != "" && c.forward(ctx, node, request) {
			return nil
		}
	}
	// Another login may take the last seat first, or the room may end. Either way the
	// directory has changed by the next try, so this does not spin.
	for c.closing.Load() == nil {
		r, refusal := rooms.vacant(ctx, c.address, to, request.Spectate)
		if refusal != nil {
			return refusal
		}
		if refusal = r.join(c, request); refusal == nil {
			c.room = r
			return nil
		} else if refusal.Code != wire.RoomFull && refusal.Code != wire.RoomNotFound {
			return refusal
		}
	}
	return nil
}

// join gives a connection a new seat or place, if the room and the hooks agree.
func (r *runner) join(c *conn, login wire.Request) *wire.Error {
	vet := r.options.Hooks.AllowLateJoin
	var refusal *wire.Error
	var late bool
	enter := func() bool {
		if refusal = r.room.Refusal(login); refusal != nil {
			return false
		}
		if late = vet != nil && r.room.InMatch(); late {
			return false
		}
		return r.room.Join(c.id, login) == nil
	}
	if _, failure := r.admit(c, enter); failure != nil || !late {
		return cmp.Or(failure, refusal)
	}
	newcomer := Newcomer{Name: room.CleanName(login.Name), Spectator: login.Spectate}
	if refusal := r.consult("AllowLateJoin", func(ctx context.Context) error { return vet(ctx, r.handle, newcomer) }); refusal != nil {
		return refusal
	}
	_, failure := r.admit(c, func() bool { refusal = r.room.Join(c.id, login); return refusal == nil })
	return cmp.Or(failure, refusal)
}

// resume gives a connection the seat of a login's token, if there is one and the hooks agree,
// and then returns the runner.
func (r *runner) resume(c *conn, login wire.Request) (in *runner, refusal *wire.Error) {
	if vet := r.options.Hooks.AllowReconnect; vet != nil {
		var member wire.Member
		var held bool
		if !r.do(func() { member, held = r.room.Holder(login.Token) }) || !held {
			return nil, r.absence()
		}
		if refusal = r.consult("AllowReconnect", func(ctx context.Context) error { return vet(ctx, r.handle, playerOf(member)) }); refusal != nil {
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
		if entered = enter(); !entered {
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
