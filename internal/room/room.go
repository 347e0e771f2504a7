// Package room joins a lobby, a game and a feed into one pure state machine. It has no goroutine,
// clock or socket: its owner hands it requests, ticks and the time, and sends what it returns.
package room

import (
	"time"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game"
	"tronio/internal/lobby"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// emptyGrace is how long a room with a code outlasts its last connection.
const emptyGrace = 2 * time.Minute

// Kind says how people come to a room, and who runs it.
type Kind = lobby.Kind

// The kinds of room, which package lobby describes.
const (
	DropIn = lobby.DropIn
	Hosted = lobby.Hosted
	Quick  = lobby.Quick
)

// ConnID is the owner's name for one connection.
type ConnID = feed.ConnID

// Config describes a room.
type Config struct {
	Kind Kind
	Code string
	// Modes are those that the room can play. The default is the built-in ones.
	Modes systems.Modes
	// Settings must have passed package setup's checks.
	Settings wire.RoomSettings
	// Recipe is the owner's note of what it made the settings from. It is only saved, and returned by Peek.
	Recipe string
	// JSONOnly refuses the binary codec.
	JSONOnly bool
	// Seed decides spawns, colours and the bots' choices.
	Seed uint64
	// NewID and NewToken make a public ID and a secret token. They must not follow from Seed.
	NewID, NewToken func() string

	// Instrument, Journal and BotTimer may be nil, and are as in game.Config.
	Instrument func(*systems.Simulation)
	Journal    game.Journal
	BotTimer   game.BotTimer
	// Relays is nil if the room cannot be a relay room.
	Relays *Relays
	// Bots is nil if the server has no cap on them.
	Bots lobby.BotShare
	// Observe, if set, is told what happens to people. It must not call the room.
	Observe func(Event)
}

// Room belongs to one goroutine.
type Room struct {
	config Config
	lobby  *lobby.Lobby
	game   game.Game
	feed   *feed.Feed
	// One of these two is the game, and the other is nil.
	referee *game.Referee
	hub     hub

	byConn  map[ConnID]*login
	byGuest map[*lobby.Guest]*login
	joining []*login // These wait for the answer to their login.

	watchers map[ConnID]bool // These are the operator's. The value is whether one has been greeted.

	next     move
	ending   *Event // This is the match's MatchEnded, once it is decided.
	reported bool   // The observer has been told of that.

	draft         wire.Room // This is the storage in which the room message is drafted.
	lastConnected time.Time
	resumesAt     time.Time // It is zero unless the world has moved here, and waits for its people.
}

// New returns an empty room.
func New(config Config) *Room {
	r := assemble(config)
	r.showArena()
	return r
}

// showArena gives a new room's feed the arena, if the game has one.
func (r *Room) showArena() {
	if r.referee != nil {
		r.feed = feed.New(r.arena(), r.config.JSONOnly)
	}
}

// assemble returns a room whose feed has no arena yet.
func assemble(config Config) *Room {
	if config.Modes == nil {
		config.Modes = builtin.Modes()
	}
	r := &Room{config: config, byConn: map[ConnID]*login{}, byGuest: map[*lobby.Guest]*login{}}
	r.lobby = lobby.New(lobby.Config{
		Kind: config.Kind, Modes: config.Modes, Seed: config.Seed, NewID: config.NewID, NewToken: config.NewToken, Room: forLobby{r}, Bots: config.Bots,
	}, config.Settings)
	r.feed = feed.New(nil, config.JSONOnly)
	r.newGame(0)
	return r
}

// Tick advances the room by 1/60 s. With nobody connected only the seats age, and
// a call every second or so is enough.
func (r *Room) Tick(now time.Time) {
	r.lobby.Age(now)
	if r.Active() || r.lastConnected.IsZero() {
		r.lastConnected = now
	}
	if !r.Active() {
		return
	}
	if !r.resumesAt.IsZero() && now.Before(r.resumesAt) {
		r.pause(now)
		return
	}
	r.resumesAt = time.Time{}

	if r.BetweenUpdates() {
		r.advanceFlow()
	}
	if r.Relayed() {
		r.stepRelayed()
	} else if delta := r.game.Step(); delta != nil {
		r.refreshMessage()
		r.feed.Broadcast(delta)
		r.greet(nil)
		r.feed.ServeSnapshots(delta)
	}
}

// pause serves those who come back to a world that has yet to resume.
func (r *Room) pause(now time.Time) {
	r.refreshMessage()
	r.feed.BroadcastRoom()
	r.greet(&wire.Resuming{Type: wire.TypeResuming, Tick: r.now(), InMs: r.resumesAt.Sub(now).Milliseconds()})
	r.feed.ServeSnapshots(&ecs.Delta{Tick: r.now()})
}

// now returns the latest tick.
func (r *Room) now() int64 { return r.game.Now() }

// Active reports whether anybody is connected.
func (r *Room) Active() bool { return len(r.byConn) > 0 }

// BetweenUpdates reports whether everybody who is connected has been told of the latest tick.
func (r *Room) BetweenUpdates() bool { return !r.Active() || r.now()%ecs.TicksPerUpdate == 0 }

// Abandoned reports whether the room can go: nobody is connected, no seat is kept,
// and nobody can still be on the way with its code.
func (r *Room) Abandoned(now time.Time) bool {
	if r.Active() || r.lobby.People() > 0 {
		return false
	}
	return r.config.Kind == DropIn || !r.lastConnected.IsZero() && now.Sub(r.lastConnected) >= emptyGrace
}

// Flush returns what to send, in order. The messages share storage with the room,
// so flush after every Tick, and call only Stall and Drained while using them.
func (r *Room) Flush() []feed.Send { return r.feed.Flush() }

// Stall stops a connection's updates, because it missed one.
func (r *Room) Stall(conn ConnID) { r.feed.Stall(conn) }

// Drained restarts a stalled connection, with a snapshot.
func (r *Room) Drained(conn ConnID) { r.feed.Drained(conn) }

// SetLanes starts or ends a connection's getting the arena in lanes, for datagrams.
func (r *Room) SetLanes(conn ConnID, on bool) { r.feed.SetLanes(conn, on) }

// Announce sends a message to everyone who is connected. Those who still wait for
// their login get it after that. In a relay room an event goes in the stream of inputs.
func (r *Room) Announce(message wire.Message) {
	if event, isEvent := message.(*wire.Event); isEvent && r.Relayed() && r.Active() {
		r.hub.Announce(event)
	} else {
		r.feed.Announce(message)
	}
}

// LongestConnected returns the connection that logged in first, or 0 if there is none.
func (r *Room) LongestConnected() ConnID { return r.feed.Longest() }
