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
	KindSeat
	KindLook
	KindTeam
	KindGiveHost
	KindVote
	KindResetStandings
	KindSimulation
	KindHashes
	KindParcel
)

// MaxLocalSeats is how many players one connection may steer.
const MaxLocalSeats = 6

// The headers in which an HTTP request has what a login has in its password and its device. Both are percent-encoded.
const (
	PasswordHeader = "X-Tronio-Password"
	DeviceHeader   = "X-Tronio-Device"
)

// maxDeviceBytes bounds a login's device.
const maxDeviceBytes = 128

// Request is a client's message, decoded and checked. It is a plain value, so
// passing one to a room allocates nothing.
type Request struct {
	Kind Kind

	// Seat picks one of the connection's players. 0 is the login's own.
	Seat int

	// These are for KindLogin. Device is the secret that a browser keeps, if there is one.
	Spectate, Redirects, Hold, TV bool
	Token, Device, Password       string
	// The server sets these two. Address stands for where the login comes from. Displaces lets the
	// login take a seat on which its device is still connected, because it can get no other.
	Address   string
	Displaces bool

	// These are for KindLogin, KindSeat and KindLook, and are as the player typed them. A look has no name.
	Name, Color, Shape string
	// Binary is for KindLogin and KindWire: the version of the binary codec to use, or 0 for JSON.
	Binary int

	// Simulation is for KindLogin and KindSimulation: the build with which the client can run a relay room's game.
	Simulation string
	// Parcel is for KindParcel: the bytes after ParcelMark.
	Parcel string

	// These are for KindSteer and KindAction. Tick counts only if Stamped.
	Steering ecs.Steering
	Action   ecs.Action
	Stamped  bool
	Tick     int64
	// Behind is for KindAction: the ticks from the client's latest update to Tick, or 0 if it does not say.
	Behind uint8

	// Time is for KindPing: the client's own clock, echoed in the pong.
	Time float64

	Ready  bool        // This is for KindReady.
	Text   string      // This is the line of a KindChat, as typed, or the WebRTC offer of a KindDatagrams.
	Target string      // This is a player's ID, for KindWatch, KindKick, KindGiveHost, KindVote and KindTeam.
	Change *RoomChange // This is for KindConfigure.

	BlocksAddress bool // This is for KindKick.
	Team          int  // This is for KindTeam, and counts from 1.
	Shuffles      bool // This is for KindTeam.
}

// EndsLogin reports whether it gives up all of the connection's seats.
func (r *Request) EndsLogin() bool { return r.Kind == KindLogout && r.Seat == 0 }

// Act returns a KindAction request as the input of a rider.
func (r *Request) Act(slot ecs.Slot) ecs.Act {
	return ecs.Act{Slot: slot, Action: r.Action, Behind: r.Behind}
}

// IsInput reports whether it steers or acts, and so has a tick and a binary form.
func (r *Request) IsInput() bool { return r.Kind == KindSteer || r.Kind == KindAction }
