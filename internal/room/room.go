// Package room is one arena and the people in it, as a pure state machine. It
// has no goroutine, clock or socket: its owner hands it requests, ticks and the
// time, and sends what it returns.
package room

import (
	"math/rand/v2"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// Config describes a room.
type Config struct {
	Settings ecs.Settings
	// Seed decides spawns, colours and the bots' choices.
	Seed uint64
	// MaxPlayers is the number of seats for people. Bots take none.
	MaxPlayers int
	// Bots is the number of bots beside one person. One leaves for each further person.
	Bots int
	// NewID and NewToken make a player's public ID and secret token. They must not
	// follow from Seed.
	NewID, NewToken func() string
	// Instrument, if set, is shown each new simulation, and may wrap its systems.
	Instrument func(*systems.Simulation)
}

// ConnID is the owner's name for one connection.
type ConnID uint64

// Room is a drop-in arena. It belongs to one goroutine.
type Room struct {
	config Config
	sim    *systems.Simulation
	world  *ecs.World
	random *rand.Rand // for looks, so that they never disturb the simulation

	players []*player // with a seat, and bots, in order of arrival
	riders  []*player // by slot; nil where free. May hold players who have just left
	viewers []*viewer // logged-in connections, in order of arrival
	byConn  map[ConnID]*viewer

	spectators, resyncs int

	inputs   schedule
	out      []Send
	audience []ConnID       // reused by each update
	messages []wire.Message // likewise
	update   wire.Update    // likewise
	segments []float32      // likewise
}

// New returns an empty room, or an error that names the invalid setting.
func New(config Config) (*Room, error) {
	world, err := ecs.NewWorld(config.Settings, config.Seed)
	if err != nil {
		return nil, err
	}
	sim := systems.Classic(world)
	if config.Instrument != nil {
		config.Instrument(sim)
	}
	return &Room{
		config: config,
		sim:    sim,
		world:  world,
		random: rand.New(rand.NewPCG(config.Seed, 1)),
		byConn: map[ConnID]*viewer{},
	}, nil
}

// Receive handles a request other than a login, which is for Join or Resume.
func (r *Room) Receive(conn ConnID, request wire.Request) {
	v := r.byConn[conn]
	if v == nil {
		return // it has been replaced, and is being closed
	}
	switch request.Kind {
	case wire.KindSteer:
		r.steer(v, request)
	case wire.KindRespawn:
		r.respawn(v.player)
	case wire.KindResync:
		v.wantsResync = true
	case wire.KindPing:
		r.pong(v, request.Time)
	case wire.KindLogout:
		r.removeViewer(v)
		r.removePlayer(v.player)
	case wire.KindLogin:
		r.reply(conn, wire.Errorf(wire.BadMessage, "already logged in; send logout first"))
	}
}

// Tick advances the room by 1/60 s. With nobody connected only the seats age, and
// a call every second or so is enough.
func (r *Room) Tick(now time.Time) {
	r.expireSeats(now)
	if !r.Active() {
		return
	}
	// Riders come and go only between deltas, so every slot in a delta has its player.
	if r.world.Tick%ecs.TicksPerUpdate == 0 {
		r.benchIdlePlayers()
		r.balanceBots()
		r.syncRiders()
	}
	inputs := r.inputs.at(r.world.Tick + 1)
	for _, p := range r.riders {
		if p != nil && p.bot != nil {
			p.bot.Drive(r.world, inputs)
		}
	}
	delta := r.sim.Step(*inputs)
	inputs.Reset()
	if delta != nil {
		r.broadcast(delta)
		r.serveSnapshots(delta)
	}
}

// Active reports whether anybody is connected.
func (r *Room) Active() bool { return len(r.viewers) > 0 }

// Abandoned reports whether nobody is connected and no seat is kept for anybody.
func (r *Room) Abandoned() bool { return !r.Active() && r.people() == 0 }
