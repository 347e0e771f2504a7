package transport

import (
	"cmp"
	"context"
	"net/url"
	"strings"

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

func (to destination) includes(r *runner) bool {
	if to.kind == room.Hosted {
		return r.name == invite.ReadCode(to.code)
	}
	return r.kind == to.kind
}

// login seats the connection and returns its room, or says why it cannot. It
// returns neither if the connection closes meanwhile.
func (c *conn) login(request wire.Request) (*runner, *wire.Error) {
	rooms, to := c.server.rooms, c.destination
	// A token that holds a seat is proof enough, so the throttle on codes never costs one.
	name, _, _ := strings.Cut(request.Token, ".")
	if r := rooms.find(name); r != nil && to.includes(r) {
		if resumed, refusal := r.resume(c, request); resumed {
			return r, nil
		} else if refusal != nil {
			return nil, refusal
		}
	}
	if to.kind == room.Hosted {
		r, refusal := rooms.lookUp(c.address, to.code)
		if refusal == nil {
			refusal = r.join(c, request)
		}
		if refusal != nil {
			return nil, refusal
		}
		return r, nil
	}
	if to.kind == room.DropIn && dropInSizes[to.mode] == 0 {
		return nil, wire.Errorf(wire.RoomNotFound, "There is no drop-in mode %.20q. Ask for classic or snake.", to.mode)
	}
	// Another login may take the last seat first, or the room may end. Either way the
	// directory has changed by the next try, so this does not spin.
	for c.closing.Load() == nil {
		r, refusal := rooms.vacant(c.address, to, request.Spectate)
		if refusal != nil {
			return nil, refusal
		}
		if refusal = r.join(c, request); refusal == nil {
			return r, nil
		} else if refusal.Code != wire.RoomFull && refusal.Code != wire.RoomNotFound {
			return nil, refusal
		}
	}
	return nil, nil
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
	if _, alive := r.admit(c, enter); !alive {
		return notFound()
	} else if !late {
		return refusal
	}
	newcomer := Newcomer{Name: room.CleanName(login.Name), Spectator: login.Spectate}
	if refusal := r.consult("AllowLateJoin", func(ctx context.Context) error { return vet(ctx, r.handle, newcomer) }); refusal != nil {
		return refusal
	}
	if _, alive := r.admit(c, func() bool { refusal = r.room.Join(c.id, login); return refusal == nil }); !alive {
		return notFound()
	}
	return refusal
}

// resume gives a connection the seat of a login's token, if there is one and the hooks agree.
func (r *runner) resume(c *conn, login wire.Request) (resumed bool, refusal *wire.Error) {
	if vet := r.options.Hooks.AllowReconnect; vet != nil {
		var member wire.Member
		var held bool
		if !r.do(func() { member, held = r.room.Holder(login.Token) }) || !held {
			return false, nil
		}
		if refusal = r.consult("AllowReconnect", func(ctx context.Context) error { return vet(ctx, r.handle, playerOf(member)) }); refusal != nil {
			return false, refusal
		}
	}
	resumed, _ = r.admit(c, func() bool { return r.room.Resume(c.id, login) })
	return resumed, nil
}

// admit runs enter on the room's goroutine, and keeps the connection if that says so.
func (r *runner) admit(c *conn, enter func() bool) (entered, alive bool) {
	alive = r.do(func() {
		// Listed first, so that a login that makes the room panic is closed with it
		// and cannot go on to the next.
		r.conns[c.id] = c
		if entered = enter(); !entered {
			delete(r.conns, c.id)
		}
		r.publish()
	})
	return entered && alive, alive
}
