package transport

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"slices"

	"tronio/internal/cluster"
	"tronio/internal/net/invite"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// maxListed bounds the list of public rooms.
const maxListed = 100

// place is where a room is: on this node, on another, or nowhere.
type place struct {
	local  *runner
	remote cluster.Room // its Node is set if local is not, and the room exists
}

func (p place) exists() bool { return p.local != nil || p.remote.Node != "" }

func (p place) summary() wire.Summary {
	if p.local != nil {
		return p.local.listing.Load().Summary
	}
	summary := p.remote.Listing.Summary
	summary.Code = p.remote.Name // The name is known before the room has its first listing.
	return summary
}

var errUnsettled = errors.New("the room's node may yet renew its lease")

// locate finds a room. If it has lost its node, this one takes it.
func (d *directory) locate(ctx context.Context, name string) (place, error) {
	if r := d.find(name); r != nil || !d.cluster.Shared() || name == "" || len(name) > 32 {
		return place{local: r}, nil
	}
	if remote, err := d.cluster.Room(ctx, name); !errors.Is(err, cluster.ErrNotFound) {
		return place{remote: remote}, err
	}
	saved, writer, err := d.cluster.Checkpoint(ctx, name)
	if errors.Is(err, cluster.ErrNotFound) && d.cluster.Settled() {
		return place{}, nil
	} else if err != nil || !d.cluster.Settled() {
		return place{}, cmp.Or(err, errUnsettled)
	}
	// Its node may have lost only NATS, and still have people playing in it.
	if writer.ID != d.cluster.ID && askNode(ctx, writer, http.MethodGet, peerRooms+"/"+name, nil, nil) == nil {
		return place{}, errUnsettled
	}
	config, err := room.Peek(d.options.modes, saved)
	if err != nil {
		d.options.Logger.Error("a saved room cannot be read at all", "room", name, "error", err)
		return place{}, nil
	}
	d.opening.Lock()
	defer d.opening.Unlock()
	r := d.find(name)
	if r == nil {
		r, err = d.start(ctx, name, config, saved)
	}
	if errors.Is(err, cluster.ErrTaken) {
		remote, err := d.cluster.Room(ctx, name)
		return place{remote: remote}, err
	}
	return place{local: r}, err
}

// lookUp finds the room with a code that somebody typed. An address that has guessed
// too often is refused right codes too, or the refusals would tell them apart.
func (d *directory) lookUp(ctx context.Context, from netip.Prefix, typed string) (place, *wire.Error) {
	// The throttle is asked first, so that guesses cost the cluster nothing, and again
	// afterwards, so that many at once gain nothing.
	if !d.mayGuess(from) {
		return place{}, guessedTooOften()
	}
	found, err := d.locate(ctx, invite.ReadCode(typed)) // upper case, so never the name of an arena
	switch {
	case err != nil:
		return found, refusalFor(err)
	case found.exists() && d.mayGuess(from):
		return found, nil
	case !found.exists() && d.options.budget.Guesses.Spend(from, 1):
		return found, notFound()
	}
	return place{}, guessedTooOften()
}

func (d *directory) mayGuess(from netip.Prefix) bool { return d.options.budget.Guesses.Covers(from, 1) }

func guessedTooOften() *wire.Error {
	return wire.Errorf(wire.RateLimited, "Too many wrong codes. Wait a few seconds, check the code and try again.")
}

func notFound() *wire.Error {
	return wire.Errorf(wire.RoomNotFound, "No room has that code. Check it with the host; a room closes two minutes after it empties.")
}

// elsewhere yields the rooms on other nodes.
func (d *directory) elsewhere(yield func(*cluster.Room) bool) {
	if d.cluster.Shared() {
		rooms := d.cluster.Rooms()
		for i := range rooms {
			if rooms[i].Node != d.cluster.ID && !yield(&rooms[i]) {
				return
			}
		}
	}
}

// public returns the rooms that anyone may join, fullest first.
func (d *directory) public() []wire.Summary {
	rooms := []wire.Summary{}
	add := func(listing *room.Listing) {
		if listing.Listed {
			rooms = append(rooms, listing.Summary)
		}
	}
	d.mu.Lock()
	for _, r := range d.byKind[room.Hosted] {
		add(r.listing.Load())
	}
	d.mu.Unlock()
	for r := range d.elsewhere {
		add(&r.Listing)
	}
	slices.SortStableFunc(rooms, func(a, b wire.Summary) int { return cmp.Compare(b.Players, a.Players) })
	return rooms[:min(len(rooms), maxListed)]
}

// betterNode returns the ID of another node if somebody who asks for no room in particular
// should go there: it has a fuller room for them, or nobody has one and it has the least load.
func (d *directory) betterNode(to destination, spectator bool) (id string) {
	most := -1
	if local := d.busiest(to, spectator); local != nil && !d.options.governor.Status().Busy {
		most = local.listing.Load().Players
	}
	for r := range d.elsewhere {
		if r.Kind == to.kind && r.Listing.Players > most && to.takes(&r.Listing, spectator) && !d.cluster.Busy(r.Node) {
			id, most = r.Node, r.Listing.Players
		}
	}
	if most < 0 {
		return d.lighterNode().ID
	}
	return id
}

// lighterNode returns the node with the least load, unless that is this one.
func (d *directory) lighterNode() cluster.Node {
	if d.cluster.Shared() {
		if nodes := d.cluster.Nodes(); len(nodes) > 0 && nodes[0].ID != d.cluster.ID {
			return nodes[0]
		}
	}
	return cluster.Node{}
}
