package transport

import (
	"cmp"
	"crypto/rand"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"tronio/internal/invite"
	"tronio/internal/room"
	"tronio/internal/throttle"
	"tronio/internal/wire"
)

const (
	// maxRooms bounds the rooms with a code and, apart from them, the drop-in arenas,
	// so that making rooms cannot shut people out of the arenas.
	maxRooms = 1000
	// maxListed bounds the list of public rooms.
	maxListed = 100
)

// directory holds the running rooms.
type directory struct {
	options           *options
	creations, misses *throttle.Throttle
	running, hooks    sync.WaitGroup
	quit              chan struct{}

	mu      sync.Mutex
	byName  map[string]*runner        // a room's name is its code, if it has one
	byKind  [room.Quick + 1][]*runner // oldest first
	started uint64                    // rooms ever
	stopped bool
}

func newDirectory(options *options) *directory {
	return &directory{
		options:   options,
		creations: throttle.New(10, 6*time.Second),
		misses:    throttle.New(20, 3*time.Second),
		quit:      make(chan struct{}),
		byName:    map[string]*runner{},
	}
}

func (d *directory) find(name string) *runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byName[name]
}

// lookUp finds the room with a code that somebody typed. An address that has guessed
// too often is refused right codes too, or the refusals would tell them apart.
func (d *directory) lookUp(from netip.Prefix, typed string) (r *runner, refusal *wire.Error) {
	code := invite.ReadCode(typed) // upper case, so never the name of an arena
	if !d.misses.Try(from, func() bool { r = d.find(code); return r == nil }) {
		return nil, wire.Errorf(wire.RateLimited, "Too many wrong codes. Wait a few seconds, check the code and try again.")
	}
	if r == nil {
		return nil, notFound()
	}
	return r, nil
}

func notFound() *wire.Error {
	return wire.Errorf(wire.RoomNotFound, "No room has that code. Check it with the host; a room closes two minutes after it empties.")
}

// public returns the rooms that anyone may join, fullest first.
func (d *directory) public() []wire.Summary {
	d.mu.Lock()
	defer d.mu.Unlock()
	rooms := []wire.Summary{}
	for _, r := range d.byKind[room.Hosted] {
		if listing := r.listing.Load(); listing.Listed {
			rooms = append(rooms, listing.Summary)
		}
	}
	slices.SortStableFunc(rooms, func(a, b wire.Summary) int { return cmp.Compare(b.Players, a.Players) })
	return rooms[:min(len(rooms), maxListed)]
}

// create opens a room with a host.
func (d *directory) create(from netip.Prefix, settings wire.RoomSettings) (*runner, *wire.Error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.open(from, room.Hosted, settings)
}

// vacant returns the busiest drop-in arena or gathering quick match that has room
// for one more, so that people meet. It opens one if need be.
func (d *directory) vacant(from netip.Prefix, to destination, spectator bool) (*runner, *wire.Error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var best *runner
	most := -1
	for _, r := range d.byKind[to.kind] {
		l := r.listing.Load()
		free := spectator && l.Places > 0 || !spectator && l.Seats > 0
		if free && l.Players > most && l.Mode == to.mode && (to.kind == room.DropIn || l.Phase == wire.PhaseLobby) {
			best, most = r, l.Players
		}
	}
	if best != nil {
		return best, nil
	}
	if to.kind == room.DropIn {
		return d.open(from, to.kind, d.options.arena(to.mode))
	}
	settings := room.DefaultSettings()
	settings.Bots = settings.MaxPlayers - 1
	return d.open(from, to.kind, settings)
}

// open starts a room. The caller holds d.mu.
func (d *directory) open(from netip.Prefix, kind room.Kind, settings wire.RoomSettings) (*runner, *wire.Error) {
	name, code, rivals := "arena-"+strings.ToLower(rand.Text()[:8]), "", len(d.byKind[room.DropIn])
	if kind != room.DropIn {
		for code == "" || d.byName[code] != nil {
			code = invite.NewCode()
		}
		name, rivals = code, len(d.byName)-rivals
	}
	if d.stopped || rivals >= maxRooms {
		return nil, wire.Errorf(wire.ServerFull, "The server has no room for another game. Try again in a minute.")
	}
	if kind != room.DropIn && !d.creations.Try(from, func() bool { return true }) {
		return nil, wire.Errorf(wire.RateLimited, "Too many new rooms from your address. Wait a few seconds and try again.")
	}
	r := newRunner(name, d.started, d.options, room.Config{
		Kind: kind, Code: code, Settings: settings, JSONOnly: d.options.Wire == wireJSON,
		Seed:  *d.options.Seed + d.started,
		NewID: uuid.NewString,
		// A token starts with the name of its room, so no table of tokens is needed.
		NewToken: func() string { return name + "." + rand.Text() },
	})
	d.byName[name], d.byKind[kind] = r, append(d.byKind[kind], r)
	d.started++
	d.running.Go(func() { r.run(d.quit, func() { d.remove(r) }) })
	if r.hooks != nil {
		d.hooks.Go(r.hooks.run)
	}
	return r, nil
}

func (d *directory) remove(r *runner) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.byKind[r.kind] = slices.DeleteFunc(d.byKind[r.kind], func(other *runner) bool { return other == r })
	delete(d.byName, r.name)
}

// stop ends every room, and waits for that. The channel is closed once their hooks
// have run too, and their journals are written.
func (d *directory) stop() <-chan struct{} {
	d.mu.Lock()
	first := !d.stopped
	if d.stopped = true; first {
		close(d.quit)
	}
	d.mu.Unlock()
	if d.running.Wait(); first && d.options.journals != nil {
		d.hooks.Go(d.options.journals.Close)
	}
	hooksRan := make(chan struct{})
	go func() { d.hooks.Wait(); close(hooksRan) }()
	return hooksRan
}
