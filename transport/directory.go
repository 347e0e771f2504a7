package transport

import (
	"context"
	"crypto/rand"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"tronio/client"
	"tronio/internal/cluster"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/invite"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// arenaPrefix starts the name of a drop-in arena. A code is in upper case, so none can be taken for one.
const arenaPrefix = "arena-"

// directory holds the rooms that run on this node.
type directory struct {
	options        *options
	placement      cluster.Placement
	running, hooks sync.WaitGroup
	quit           chan struct{}
	opening        sync.Mutex // It is taken before mu, and held while the cluster is asked.

	mu      sync.Mutex
	byName  map[string]*runner        // A room's name is its code, if it has one.
	byKind  [room.Quick + 1][]*runner // Each list has its oldest room first.
	started uint64                    // This counts all the rooms that were ever started here.
	stopped bool
}

func newDirectory(options *options, placement cluster.Placement) *directory {
	return &directory{
		options:   options,
		placement: placement,
		quit:      make(chan struct{}),
		byName:    map[string]*runner{},
	}
}

func (d *directory) find(name string) *runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byName[name]
}

// all returns the rooms that run here.
func (d *directory) all() []*runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Concat(d.byKind[:]...)
}

// create opens a room with a host on this node.
func (d *directory) create(ctx context.Context, settings wire.RoomSettings) (*runner, *wire.Error) {
	d.opening.Lock()
	defer d.opening.Unlock()
	return d.open(ctx, room.Hosted, settings)
}

func (d *directory) allowCreation(from netip.Prefix) *wire.Error {
	if !d.options.budget.Rooms.Spend(from, 1) {
		return wire.Errorf(wire.RateLimited, "Too many new rooms from your address. Wait a few seconds and try again.")
	}
	return nil
}

// vacant returns this node's best room for somebody, and opens one if need be. It passes over the rooms in except.
func (d *directory) vacant(ctx context.Context, from netip.Prefix, to destination, spectator bool, except []*runner) (*runner, *wire.Error) {
	if best := d.busiest(to, spectator, except); best != nil {
		return best, nil
	}
	d.opening.Lock()
	defer d.opening.Unlock()
	if best := d.busiest(to, spectator, except); best != nil {
		return best, nil
	}
	// A spectator may only wake a server on which there is nothing to watch.
	if spectator && d.hasAny(to) {
		return nil, wire.Errorf(wire.RoomFull, "No more people can watch just now. Try again later, or play.")
	}
	if to.kind == room.DropIn {
		return d.open(ctx, to.kind, d.options.arena(d.options.modes.Find(to.mode)))
	}
	if refusal := d.allowCreation(from); refusal != nil {
		return nil, refusal
	}
	return d.open(ctx, to.kind, d.options.quickMatch(d.options.modes.Find(to.mode)))
}

// hasAny reports whether some node has a room of the kind and mode that a destination asks for.
func (d *directory) hasAny(to destination) bool {
	for r := range d.placement.Elsewhere {
		if r.Kind == to.kind && to.fits(&r.Listing) {
			return true
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.byKind[to.kind], func(r *runner) bool { return to.fits(r.listing.Load()) })
}

// busiest returns the fullest room that takes somebody, so that people meet, or nil.
func (d *directory) busiest(to destination, spectator bool, except []*runner) (best *runner) {
	d.mu.Lock()
	defer d.mu.Unlock()
	most := -1
	for _, r := range d.byKind[to.kind] {
		if l := r.listing.Load(); l.Players > most && to.takes(l, spectator) && !slices.Contains(except, r) {
			best = r
			most = l.Players
		}
	}
	return best
}

// open starts a new room. The caller holds d.opening.
func (d *directory) open(ctx context.Context, kind room.Kind, settings wire.RoomSettings) (*runner, *wire.Error) {
	for {
		config := room.Config{Kind: kind, Settings: settings}
		name := arenaPrefix + strings.ToLower(rand.Text()[:8])
		if kind != room.DropIn {
			config.Code = invite.NewCode()
			name = config.Code
		}
		if r, err := d.start(ctx, name, config, nil); !errors.Is(err, cluster.ErrTaken) {
			return r, refusalFor(err)
		}
	}
}

// adopt runs a room that another node has saved, or this one before a restart.
func (d *directory) adopt(ctx context.Context, name string, saved []byte) error {
	// All of a room's people ask at once, and only the first needs to read it.
	d.opening.Lock()
	defer d.opening.Unlock()
	if d.find(name) != nil {
		return nil
	}
	config, saved, err := d.options.readSaved(saved)
	if err != nil {
		d.options.Logger.Error("a saved room cannot be read at all", "room", name, "error", err)
		return nil
	}
	_, err = d.start(ctx, name, config, saved)
	return err
}

// refusalFor returns nil for no error.
func refusalFor(err error) *wire.Error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errNoRoom):
		return wire.Errorf(wire.ServerFull, "The server has all the rooms that it allows. Join one of those, or try again in a minute.")
	case errors.Is(err, errDraining):
		return drainRefusal()
	}
	return unavailable()
}

func unavailable() *wire.Error {
	return wire.Errorf(wire.Unavailable, "The servers cannot reach each other just now, so nobody can open or join a game. Try again in a moment.")
}

// start claims a room and runs it, from a saved state if there is one. The caller holds d.opening.
func (d *directory) start(ctx context.Context, name string, config room.Config, saved []byte) (*runner, error) {
	d.mu.Lock()
	full := d.stopped || d.isFull(config.Kind)
	nth := d.started
	d.mu.Unlock()
	if full {
		return nil, errNoRoom
	}
	if saved == nil && d.options.draining() {
		return nil, errDraining
	}
	// A claim that was given up halfway could keep the room from every node until it lapsed.
	ctx = context.WithoutCancel(ctx)
	claim := d.placement.Reserve
	if saved != nil {
		claim = d.placement.Claim
	}
	lease, err := claim(ctx, name, config.Kind)
	if err != nil {
		return nil, err
	}
	config.Modes = d.options.modes
	config.Recipe = d.options.recipe(config)
	config.Seed = *d.options.Seed + nth
	config.JSONOnly = d.options.Wire == wireJSON
	config.Relays = room.RelaysFor(client.SimBuild())
	config.NewID = uuid.NewString
	// A token starts with the name of its room, so no table of tokens is needed.
	config.NewToken = func() string { return name + "." + rand.Text() }
	r := newRunner(name, nth, d.options, config, saved)
	r.lease = lease

	d.mu.Lock()
	defer d.mu.Unlock()
	d.byName[name] = r
	d.byKind[r.kind] = append(d.byKind[r.kind], r)
	d.started++
	d.running.Go(func() { r.run(d.quit, func() { d.remove(r) }) })
	d.running.Go(func() {
		stopwatch.Checkpoint.Apply()
		defer close(r.released)
		d.placement.Keep(ctx, lease, runningRoom{r})
	})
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

// stop ends every room, or saves it to go on later or elsewhere, and waits for that. The channel is
// closed once their hooks have run too, and their journals are written.
func (d *directory) stop() <-chan struct{} {
	d.opening.Lock()
	d.mu.Lock()
	first := !d.stopped
	d.stopped = true
	if first {
		close(d.quit)
	}
	d.mu.Unlock()
	d.opening.Unlock()
	d.running.Wait()
	if first && d.options.journals != nil {
		d.hooks.Go(d.options.journals.Close)
	}
	hooksRan := make(chan struct{})
	go func() {
		d.hooks.Wait()
		close(hooksRan)
	}()
	return hooksRan
}
