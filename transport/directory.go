package transport

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// directory holds the running rooms, and finds each login its place.
type directory struct {
	options *options
	running sync.WaitGroup
	quit    chan struct{}

	mu      sync.Mutex
	arenas  []*runner // oldest first
	byName  map[string]*runner
	started uint64 // rooms ever
	stopped bool
}

func newDirectory(options *options) *directory {
	return &directory{options: options, quit: make(chan struct{}), byName: map[string]*runner{}}
}

// login seats a connection and returns its room, or says why it cannot.
func (d *directory) login(c *conn, request wire.Request) (*runner, *wire.Error) {
	if c.roomCode != "" {
		return nil, wire.Errorf(wire.RoomNotFound, "there is no room %.16q", c.roomCode)
	}
	// A token starts with the name of its room, so no table of tokens is needed.
	name, _, _ := strings.Cut(request.Token, ".")
	if r := d.find(name); r != nil && r.resume(c, request.Token) {
		return r, nil
	}
	// Another login may take the last seat first. Each failure means that one
	// succeeded or a room ended, so this does not spin.
	for c.closing.Load() == nil {
		r := d.arenaFor(request.Spectate)
		if r == nil {
			return nil, wire.Errorf(wire.ServerFull, "every arena is full; try again in a moment")
		}
		if r.join(c, request) {
			return r, nil
		}
	}
	return nil, nil // closed meanwhile, with nobody left to tell
}

func (d *directory) find(name string) *runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byName[name]
}

// arenaFor returns the busiest arena with a vacancy, so that people meet. It opens
// one if need be, and returns nil if it may not.
func (d *directory) arenaFor(spectator bool) *runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	var best *runner
	for _, r := range d.arenas {
		vacancies := r.seats.Load()
		if spectator {
			vacancies = r.places.Load()
		}
		if vacancies > 0 && (best == nil || r.seats.Load() < best.seats.Load()) {
			best = r
		}
	}
	if best == nil && !d.stopped && len(d.byName) < maxRooms {
		best = d.openArena()
	}
	return best
}

func (d *directory) openArena() *runner {
	name := "arena-" + strings.ToLower(rand.Text()[:8])
	settings := ecs.Classic()
	settings.ArenaSize = float32(d.options.ArenaSize)
	r, err := newRunner(name, d.started, d.options, room.Config{
		Settings:   settings,
		Seed:       *d.options.Seed + d.started,
		MaxPlayers: d.options.MaxPlayers,
		Bots:       d.options.Bots,
		NewID:      uuid.NewString,
		NewToken:   func() string { return name + "." + rand.Text() },
	})
	if err != nil {
		panic(err) // the options were checked
	}
	d.arenas, d.byName[name] = append(d.arenas, r), r
	d.started++
	d.running.Go(func() { r.run(d.quit, func() { d.remove(r) }) })
	return r
}

func (d *directory) remove(r *runner) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.arenas = slices.DeleteFunc(d.arenas, func(other *runner) bool { return other == r })
	delete(d.byName, r.name)
}

// stop ends every room, and waits for that.
func (d *directory) stop() {
	d.mu.Lock()
	if !d.stopped {
		d.stopped = true
		close(d.quit)
	}
	d.mu.Unlock()
	d.running.Wait()
}
