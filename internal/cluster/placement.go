// Package cluster decides which node runs each room, keeps rooms alive when nodes come and go, and
// forwards sockets to them. A server sees a [Placement], and shows its own rooms as a [Local].
//
// The nodes share a [Directory], which is kept in a [Store]: in memory or in a file for one process,
// or on NATS for several.
package cluster

import (
	"context"
	"net/http"

	"tronio/internal/room"
	"tronio/internal/wire"
)

// Placement is what a server asks about where rooms run. A server that is alone has one too, to which
// no room is ever elsewhere.
type Placement interface {
	// Reserve returns the lease for a new room, and Claim the one for a room that was saved. Both fail
	// with ErrTaken.
	Reserve(ctx context.Context, name string, kind room.Kind) (*Lease, error)
	Claim(ctx context.Context, name string, kind room.Kind) (*Lease, error)
	// Keep renews a lease and writes checkpoints until its room ends, and then hands the room on if that is why it ended.
	Keep(ctx context.Context, lease *Lease, running Running)

	// Locate finds a room that does not run here. If the room has lost its node, this one adopts it.
	// The Room has no Node if it was adopted, or does not exist.
	Locate(ctx context.Context, name string) (Room, error)
	// Elsewhere yields the rooms on other nodes.
	Elsewhere(yield func(*Room) bool)
	// Summary describes a room on another node, with its last result.
	Summary(ctx context.Context, remote Room) wire.Summary

	// BetterNode returns the ID of another node if somebody who asks for no room in particular should go
	// there: it has a suitable room with more players than the best one here, or no node has any and it has
	// the least load. With no suitable room here, playersHere is -1.
	BetterNode(playersHere int, suits func(*Room) bool) (id string)
	// CreateElsewhere opens a room on the node with the least load. It returns "" if this node should.
	CreateElsewhere(ctx context.Context, settings wire.RoomSettings) (code string)
	// Forward passes a login to another node. It returns nil and false if it could not, and nil and
	// true if it pointed the client at that node's own page.
	Forward(ctx context.Context, nodeID string, client Client, login wire.Request) (forward *Forward, done bool)
}

// Local is the server on this node.
type Local interface {
	// Listing returns that of a room which runs here, or nil.
	Listing(name string) *room.Listing
	// Adopt runs a saved room, unless it runs already or cannot be read at all.
	Adopt(ctx context.Context, name string, saved []byte) error
	// Create opens a room with the settings in another node's request.
	Create(r *http.Request) (code string, refusal *wire.Error)
	// Load returns the number of open sockets, and whether newcomers are being refused.
	Load() (sockets int, busy bool)
}

// Running is a room on this node.
type Running interface {
	// Describe returns how the room looks from outside, and whose seats and places it has.
	Describe() (room.Listing, Devices)
	// AskForCheckpoint has the room call its lease's Offer soon. It does not wait, since the room may be
	// waiting for its keeper.
	AskForCheckpoint()
	// Evict ends the room without saving it.
	Evict()
	// Done is closed when the room has ended. From then on Parting returns its state if it ended in order
	// to move, and SendAway tells its clients to resume it wherever it is now.
	Done() <-chan struct{}
	Parting() *room.Saving
	SendAway()
}
