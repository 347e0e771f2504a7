package transport

import (
	"cmp"
	"net/url"
	"strings"

	"tronio/internal/net/invite"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// destination is the room that a socket's URL asks for.
type destination struct {
	kind room.Kind
	code string // A room.Hosted has the code as it was typed, which may also be a quick match's.
	mode string // The other kinds have a mode.
}

func (o *options) destinationOf(query url.Values) destination {
	mode := strings.ToLower(strings.Clone(query.Get("mode")))
	switch {
	case query.Get("room") != "":
		return destination{kind: room.Hosted, code: strings.Clone(query.Get("room"))} // A substring would keep the whole request in memory.
	case query.Has("quick"):
		return destination{kind: room.Quick, mode: cmp.Or(mode, o.modes[0].Name)}
	}
	return destination{kind: room.DropIn, mode: cmp.Or(mode, o.Mode)}
}

// includes reports whether a room, by its name and kind, is one that was asked for.
func (to destination) includes(name string, kind room.Kind) bool {
	if to.kind == room.Hosted {
		return name == invite.ReadCode(to.code)
	}
	return kind == to.kind
}

// matches is includes, but for a drop-in arena or a quick match it also asks for the mode.
func (to destination) matches(name string, kind room.Kind, l *room.Listing) bool {
	return to.includes(name, kind) && (to.kind == room.Hosted || l.Mode == to.mode)
}

// takes reports whether a drop-in arena or a quick match has room for one more.
func (to destination) takes(l *room.Listing, spectator bool) bool {
	free := spectator && l.Places > 0 || !spectator && l.Seats > 0
	return free && to.fits(l)
}

// fits is takes for a room that may be full.
func (to destination) fits(l *room.Listing) bool {
	return l.Mode == to.mode && (to.kind == room.DropIn || l.Phase == wire.PhaseLobby)
}

// query is the reverse of destinationOf.
func (to destination) query() url.Values {
	switch to.kind {
	case room.Hosted:
		return url.Values{"room": {to.code}}
	case room.Quick:
		return url.Values{"quick": {"1"}, "mode": {to.mode}}
	}
	return url.Values{"mode": {to.mode}}
}
