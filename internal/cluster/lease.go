package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"tronio/internal/room"
)

// leaseMargin is how much sooner a node stops trusting its lease than the store lets it lapse.
const leaseMargin = 500 * time.Millisecond

// ErrTaken is the error for a room that another node has.
var ErrTaken = errors.New("another node has the room")

// Lease is a node's right to run a room. Valid is safe from any goroutine, Offer is for the room's own, and
// the rest are for its keeper.
type Lease struct {
	directory *Directory
	room      Room
	revision  uint64
	renewedAt atomic.Pointer[time.Time] // This is when the latest renewal that worked was asked for.
	offers    chan offer                // This holds the latest checkpoint that the keeper has yet to take.
}

// offer is a checkpoint on its way from a room to its keeper.
type offer struct {
	saving  room.Saving
	handled chan struct{}
}

// Offer hands the keeper a checkpoint, in place of any that still waits. It never blocks. The channel is
// closed once this one has been written, or has failed.
func (l *Lease) Offer(saving room.Saving) <-chan struct{} {
	select {
	case <-l.offers:
	default:
	}
	handled := make(chan struct{})
	l.offers <- offer{saving, handled}
	return handled
}

// Claim returns the lease on a room that has none, or ErrTaken.
func (d *Directory) Claim(ctx context.Context, name string, kind room.Kind) (*Lease, error) {
	l := &Lease{directory: d, room: Room{Name: name, Node: d.ID, Kind: kind}, offers: make(chan offer, 1)}
	if err := l.write(ctx); errors.Is(err, ErrConflict) {
		return nil, ErrTaken
	} else if err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Lease) write(ctx context.Context) error {
	asked := time.Now()
	revision, err := l.directory.leases.Swap(ctx, roomPrefix+l.room.Name, l.revision, encode(l.room))
	if err == nil {
		l.revision = revision
		l.renewedAt.Store(&asked)
	}
	return err
}

// Valid reports whether no other node can have the room now.
func (l *Lease) Valid() bool {
	return !l.directory.Shared() || time.Since(*l.renewedAt.Load()) < LeaseTTL-leaseMargin
}

// Renew extends the lease, or takes it again if it has lapsed and is still free. After
// ErrTaken the room must be given up.
func (l *Lease) Renew(ctx context.Context, listing room.Listing) error {
	l.room.HasResult = listing.Result != nil
	l.room.Listing = listing
	l.room.Listing.Result = nil
	err := l.write(ctx)
	if !errors.Is(err, ErrConflict) {
		return err
	}
	// It has lapsed, or is another's, or the answer to the last renewal was lost.
	text, revision, err := l.directory.leases.Get(ctx, roomPrefix+l.room.Name)
	var now Room
	if err == nil && (json.Unmarshal(text, &now) != nil || now.Node != l.room.Node) {
		return ErrTaken
	} else if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	// A free room may have been another's meanwhile, whose state is then the newer.
	if _, writer, err := l.directory.Checkpoint(ctx, l.room.Name); err == nil && revision == 0 && writer.ID != l.room.Node {
		return ErrTaken
	} else if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	l.revision = revision
	return l.write(ctx)
}

// Save keeps a room's state for whichever node has it next.
func (l *Lease) Save(ctx context.Context, data []byte) error {
	if !l.Valid() {
		return errors.New("the lease has lapsed")
	}
	return l.directory.save(ctx, l.room.Name, data)
}

// Release lets another node have the room.
func (l *Lease) Release(ctx context.Context) error {
	l.renewedAt.Store(new(time.Time))
	return l.directory.leases.Delete(ctx, roomPrefix+l.room.Name, l.revision)
}

// End is Release for a room that is over, so that nobody starts it again.
func (l *Lease) End(ctx context.Context) error {
	if l.directory.SavesRooms() && l.Valid() {
		if err := Remove(ctx, l.directory.checkpoints, l.room.Name); err != nil {
			return err
		}
	}
	return l.Release(ctx)
}
