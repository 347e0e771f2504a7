package transport

import (
	"cmp"
	"context"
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
	remote cluster.Room // Its Node is set if the room exists and is not local.
}

func (p place) exists() bool { return p.local != nil || p.remote.Node != "" }

// name is for a room that exists.
func (p place) name() string {
	if p.local != nil {
		return p.local.name
	}
	return p.remote.Name
}

// locate finds a room. If it has lost its node, this one takes it.
func (d *directory) locate(ctx context.Context, name string) (place, error) {
	if r := d.find(name); r != nil {
		return place{local: r}, nil
	}
	remote, err := d.placement.Locate(ctx, name)
	if err != nil {
		return place{}, err
	}
	return place{local: d.find(name), remote: remote}, nil
}

func (d *directory) summary(ctx context.Context, p place) wire.Summary {
	if p.local != nil {
		return p.local.listing.Load().Summary
	}
	return d.placement.Summary(ctx, p.remote)
}

// lookUp finds the room with a code that somebody typed. An address that has guessed
// too often is refused right codes too, or the refusals would tell them apart.
func (d *directory) lookUp(ctx context.Context, from netip.Prefix, typed string) (place, *wire.Error) {
	// The throttle is asked first, so that guesses cost the cluster nothing, and again
	// afterwards, so that many at once gain nothing.
	if !d.mayGuess(from) {
		return place{}, guessedTooOften()
	}
	found, err := d.locate(ctx, invite.ReadCode(typed)) // A code is in upper case, so it never names an arena.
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

// public returns the rooms that anyone may join, fullest first.
func (d *directory) public() []wire.Summary {
	rooms := []wire.Summary{}
	add := func(listing *room.Listing) {
		if listing.Listed {
			summary := listing.Summary
			summary.Result = nil
			rooms = append(rooms, summary)
		}
	}
	d.mu.Lock()
	for _, r := range d.byKind[room.Hosted] {
		add(r.listing.Load())
	}
	d.mu.Unlock()
	for r := range d.placement.Elsewhere {
		add(&r.Listing)
	}
	slices.SortStableFunc(rooms, func(a, b wire.Summary) int { return cmp.Compare(b.Players, a.Players) })
	return rooms[:min(len(rooms), maxListed)]
}

// betterNode returns the ID of another node if somebody who asks for no room in particular should go there.
func (d *directory) betterNode(to destination, spectator bool) (id string) {
	playersHere := -1
	if local := d.busiest(to, spectator, nil); local != nil && !d.options.refusesNewcomers() {
		playersHere = local.listing.Load().Players
	}
	return d.placement.BetterNode(playersHere, func(r *cluster.Room) bool { return r.Kind == to.kind && to.takes(&r.Listing, spectator) })
}

// roomsOf returns this node's rooms in which a device may have a seat or a place.
func (d *directory) roomsOf(device string) (rooms []*runner) {
	if device == "" {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, ofKind := range d.byKind {
		for _, r := range ofKind {
			if r.devices.Load().MayHave(device) {
				rooms = append(rooms, r)
			}
		}
	}
	return rooms
}

// nodeOf returns the ID of another node on which a device may have a seat or a place at a destination.
func (d *directory) nodeOf(device string, to destination) (id string) {
	for r := range d.placement.Elsewhere {
		if r.Devices.MayHave(device) && to.matches(r.Name, r.Kind, &r.Listing) {
			return r.Node
		}
	}
	return ""
}
