package wire

import "tronio/ecs"

// Kind says what a request asks for.
type Kind uint8

// Kinds of request.
const (
	KindLogin Kind = iota + 1
	KindSteer
	KindRespawn
	KindLogout
	KindResync
	KindPing
	KindAction
	KindWatch
	KindReady
	KindChat
	KindStart
	KindStop
	KindConfigure
	KindKick
	KindWire
	KindDatagrams
)

// Request is a client's message, decoded and checked. It is a plain value, so
// passing one to a room allocates nothing.
type Request struct {
	Kind Kind

	// For KindLogin. Name is as typed.
	Spectate, Redirects bool
	Name, Token         string
	// For KindLogin and KindWire: the version of the binary codec to use, or 0 for JSON.
	Binary int

	// For KindSteer and KindAction. Tick counts only if Stamped.
	Steering ecs.Steering
	Action   ecs.Action
	Stamped  bool
	Tick     int64

	// For KindPing: the client's own clock, echoed in the pong.
	Time float64

	Ready  bool        // for KindReady
	Text   string      // for KindChat, as typed; for KindDatagrams, a WebRTC offer if any
	Target string      // for KindWatch and KindKick: a player's ID
	Change *RoomChange // for KindConfigure
}

// IsInput reports whether it steers or acts, and so has a tick and a binary form.
func (r *Request) IsInput() bool { return r.Kind == KindSteer || r.Kind == KindAction }
