// Package budget says what one address may cost a server, so that one visitor cannot take it
// from the others. An address is an IPv4 address or an IPv6 /64. The invalid one stands for
// loopback, and has no limits.
//
// Two things are rationed where they are measured instead: the memory of HTTP connections in
// package gate, and the bots' thinking in package overload.
package budget

import "time"

// What things count for in Budget.Work. Each is the CPU time that it takes, rounded well up.
const (
	// Request is any HTTP request. A first visit makes about 150.
	Request = 200 * time.Microsecond
	// WastedConnection is one that ends without a whole request, perhaps after a TLS handshake.
	WastedConnection = 5 * time.Millisecond
	// ExtraFrame is one beyond the rate at which a socket's player can have made them.
	ExtraFrame = 50 * time.Microsecond
	// ExtraAnswer is such a frame that also wakes a room, or needs a write of its own.
	ExtraAnswer = 500 * time.Microsecond
	// Login is a new seat or place, with its snapshot and perhaps a new arena.
	Login = 5 * time.Millisecond
	// Restart is a host's start or stop, which makes a new world.
	Restart = 10 * time.Millisecond
	// DataChannel is the answer to a WebRTC offer.
	DataChannel = 20 * time.Millisecond
	// QRCode is an invitation that is not in the cache.
	QRCode = 50 * time.Millisecond
)

// DefaultSockets is the number of sockets from one address that the other limits are sized for.
const DefaultSockets = 256

// Budget holds every address's account. It is safe for concurrent use.
type Budget struct {
	// Sockets are open WebSockets.
	Sockets *Quota
	// Seats include those that are kept for a socket that has gone.
	Seats *Quota
	// Rooms are those with a code that the address has made.
	Rooms *Rate[int]
	// Guesses are wrong room codes.
	Guesses *Rate[int]
	// Work is the CPU time that the address has asked for, other than by playing.
	Work *Rate[time.Duration]
}

// New returns the budget of a server that takes some sockets from each address.
func New(sockets int) *Budget {
	// A tenth of a core, after a burst that lets a crowd of that size arrive at once.
	crowd := max(sockets, DefaultSockets)
	burst := time.Duration(crowd) * 60 * time.Millisecond
	refill := time.Duration(crowd) * 100 * time.Millisecond / DefaultSockets
	return &Budget{
		Sockets: NewQuota(sockets),
		Seats:   NewQuota(sockets),
		Rooms:   NewRate(10, 1, 6*time.Second),
		Guesses: NewRate(20, 1, 3*time.Second),
		Work:    NewRate(burst, refill, time.Second),
	}
}
