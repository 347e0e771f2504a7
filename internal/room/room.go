// Package room is one arena and the people in it, as a pure state machine. It
// has no goroutine, clock or socket: its owner hands it requests, ticks and the
// time, and sends what it returns.
package room

import (
	"math/rand/v2"
	"time"

	"tronio/ecs"
	"tronio/internal/bot"
	"tronio/internal/wire"
	"tronio/systems"
)

// emptyGrace is how long a room with a code outlasts its last connection.
const emptyGrace = 2 * time.Minute

// Kind says how people come to a room, and who runs it.
type Kind uint8

const (
	// DropIn has no code, lobby or host. One bot leaves for each person after the first.
	DropIn Kind = iota
	// Hosted has a code, a lobby and a host.
	Hosted
	// Quick has a code and a lobby, no host, and starts its first match by itself.
	Quick
)

// Config describes a room.
type Config struct {
	Kind Kind
	Code string
	// Modes are those that the room can play. The default is the built-in ones.
	Modes systems.Modes
	// Settings must be valid, as those from Apply are. A drop-in arena may have
	// more seats and bots than Apply allows.
	Settings wire.RoomSettings
	// JSONOnly refuses the binary codec.
	JSONOnly bool
	// Seed decides spawns, colours and the bots' choices.
	Seed uint64
	// NewID and NewToken make a player's public ID and secret token. They must not
	// follow from Seed.
	NewID, NewToken func() string
	// Instrument, if set, is shown each new simulation, and may wrap its systems.
	Instrument func(*systems.Simulation)
	// Journal, if set, is told all that the room does to its worlds.
	Journal Journal
	// BotTimer, if set, limits the bots' thinking. Without one, play follows from Seed and the requests alone.
	BotTimer BotTimer
	// Observe, if set, is told what happens to people. It must not call the room.
	Observe func(Event)
}

// ConnID is the owner's name for one connection.
type ConnID uint64

// Room belongs to one goroutine.
type Room struct {
	config   Config
	settings wire.RoomSettings
	random   *rand.Rand // apart from the simulation's, so that looks never disturb it

	sim    *systems.Simulation
	world  *ecs.World // replaced for each match; its tick runs on
	rules  wire.Rules // The world's settings and catalog, as clients are told them.
	powers wire.PowerCodec
	guide  *bot.Guide
	inputs schedule
	flow   flow
	lobby  lobby

	players []*player // with a seat, and bots, in order of arrival
	riders  []*player // by slot; nil where free. May hold players who have just left
	viewers []*viewer // logged-in connections, in order of arrival
	byConn  map[ConnID]*viewer

	spectators, resyncs int
	firstThinker        int // the slot at which the bots' turns start
	lastConnected       time.Time
	resumesAt           time.Time // zero unless its world has moved here, and waits for its people
	journal             Journal

	out           []Send
	lastBroadcast broadcastBuffers
	binary        binaryCodec
	culling       *culling // nil unless the arena is large
}

// New returns an empty room.
func New(config Config) *Room {
	if config.Journal == nil {
		config.Journal = noJournal{}
	}
	if config.BotTimer == nil {
		config.BotTimer = noBotTimer{}
	}
	if config.Modes == nil {
		config.Modes = systems.Builtin()
	}
	r := &Room{config: config, settings: config.Settings, random: rand.New(rand.NewPCG(config.Seed, 1)), byConn: map[ConnID]*viewer{}}
	r.flow.endless = !r.nextMode().InRounds()
	r.replaceWorld(config.Seed)
	return r
}

// Receive handles a request other than a login, which is for Join or Resume.
func (r *Room) Receive(conn ConnID, request wire.Request) {
	v := r.byConn[conn]
	if v == nil {
		return // it has been sent away, and is being closed
	}
	var problem *wire.Error
	switch request.Kind {
	case wire.KindSteer, wire.KindAction:
		r.schedule(v, request)
	case wire.KindRespawn:
		r.respawn(v.player)
	case wire.KindResync:
		v.wantsResync = true
	case wire.KindPing:
		r.pong(v, request.Time)
	case wire.KindWire:
		r.chooseCodec(v, request.Binary)
		v.wantsResync = true
	case wire.KindWatch:
		v.toWatch = request.Target
	case wire.KindLogout:
		r.removeViewer(v)
		r.removePlayer(v.player, LoggedOut)
	case wire.KindLogin:
		problem = wire.Errorf(wire.BadMessage, "already logged in; send logout first")
	default:
		problem = r.receiveInLobby(v.player, request)
	}
	if problem != nil {
		r.reply(conn, problem)
	}
}

// Tick advances the room by 1/60 s. With nobody connected only the seats age, and
// a call every second or so is enough.
func (r *Room) Tick(now time.Time) {
	r.expireSeats(now)
	if r.Active() || r.lastConnected.IsZero() {
		r.lastConnected = now
	}
	if r.lobby.hostDue != (time.Time{}) && !now.Before(r.lobby.hostDue) {
		r.lobby.hostDue = time.Time{}
		r.electHost()
	}
	if !r.Active() {
		return
	} else if !r.resumesAt.IsZero() && now.Before(r.resumesAt) {
		r.pause(now)
		return
	}
	r.resumesAt = time.Time{}
	inputs := r.inputs.at(r.world.Tick + 1)
	// Riders and worlds come and go only between deltas, so every slot in a delta
	// has its player.
	if r.world.Tick%ecs.TicksPerUpdate == 0 {
		r.benchIdlePlayers()
		r.tendLobby()
		r.advanceFlow(inputs)
		r.syncRiders()
	}
	r.driveBots(inputs)
	r.journal.Stepping(inputs)
	delta := r.sim.Step(*inputs)
	inputs.Reset()
	if delta != nil {
		r.noteOutcomes(delta)
		r.broadcast(delta)
		r.serveSnapshots(delta)
	}
}

// Active reports whether anybody is connected.
func (r *Room) Active() bool { return len(r.viewers) > 0 }

// LongestConnected returns the connection that logged in first, or 0 if there is none.
func (r *Room) LongestConnected() ConnID {
	if !r.Active() {
		return 0
	}
	return r.viewers[0].conn
}

// PlayerID returns that of a connection that is logged in.
func (r *Room) PlayerID(conn ConnID) string { return r.byConn[conn].player.id }

// Abandoned reports whether the room can go: nobody is connected, no seat is kept,
// and nobody can still be on the way with its code.
func (r *Room) Abandoned(now time.Time) bool {
	if r.Active() || r.people() > 0 {
		return false
	}
	return r.config.Kind == DropIn || !r.lastConnected.IsZero() && now.Sub(r.lastConnected) >= emptyGrace
}
