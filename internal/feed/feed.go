// Package feed decides what each viewer of a room is sent: descriptions of the arena, snapshots,
// views of a large one, and the codec. What several viewers share is made once.
package feed

import (
	"maps"
	"slices"

	"tronio/ecs"
	"tronio/internal/feed/interest"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// ConnID is the name that a room's owner has for one connection.
type ConnID uint64

// Feed follows one game's arena, through all of its worlds.
type Feed struct {
	arena    *game.Arena // It is nil in a relay room.
	jsonOnly bool

	world  *ecs.World // This is the arena's, as of the latest call.
	rules  wire.Rules // These are the world's settings and catalog, as clients are told them.
	powers wire.PowerCodec

	room        *wire.Room // It is nil for a drop-in arena.
	roomChanged bool

	viewers []*viewer // They are in order of arrival.
	byConn  map[ConnID]*viewer
	resyncs int

	out     []Send
	last    broadcastBuffers
	sent    []*riderBuffers // by slot
	binary  binaryCodec
	culling *culling // It is nil unless the arena is large.
}

// New returns a feed with no viewers. With jsonOnly it refuses the binary codec.
func New(arena *game.Arena, jsonOnly bool) *Feed {
	f := &Feed{arena: arena, jsonOnly: jsonOnly, byConn: map[ConnID]*viewer{}}
	if arena == nil {
		return f
	}
	f.follow()
	f.last.rulesChanged = false

	// A world that has been restored is served before its first update.
	f.last.update = wire.Update{Tick: f.world.Tick, Edge: &f.world.Edge}
	for rider := range f.world.Riders() {
		f.sent[rider.Slot].open = rider.Open.A
	}
	return f
}

// follow catches up with the arena's world and slots.
func (f *Feed) follow() {
	if f.world != f.arena.World {
		f.world = f.arena.World
		f.rules = wire.RulesOf(f.arena.Simulation)
		f.powers = wire.PowerCodec{Catalog: &f.rules.Catalog, Components: f.arena.Components()}
		f.last.rulesChanged = true
		f.culling = nil
		if setup.Culled(int(f.world.Settings.ArenaSize)) {
			f.culling = &culling{Index: interest.NewIndex(f.world)}
		}
	}
	for len(f.sent) < f.arena.Slots() {
		f.sent = append(f.sent, new(riderBuffers))
	}
}

// followSize gives everybody a snapshot if a rule has resized the arena.
func (f *Feed) followSize() {
	if f.rules.ArenaSize == f.world.Settings.ArenaSize {
		return
	}
	f.rules.Settings = f.world.Settings
	for _, v := range f.viewers {
		v.wantsResync = true
		v.resyncAt = 0
	}
}

// OfferRoom gives the feed a draft of a room's message, of which it keeps a copy for snapshots. The next broadcast
// has it if anything in it has changed. Comparing, where flags would be cheaper, means that no change can be forgotten.
func (f *Feed) OfferRoom(draft *wire.Room) {
	if f.room != nil && sameRoom(f.room, draft) {
		f.room.Tick = draft.Tick
		return
	}
	room := *draft
	room.Members = append([]wire.Member{}, draft.Members...)
	room.Sides = slices.Clone(draft.Sides)
	room.Spectators = append([]wire.Spectator{}, draft.Spectators...)
	room.Standings = append([]wire.Standing{}, draft.Standings...)
	f.room = &room
	f.roomChanged = true
}

// sameRoom reports whether two messages differ in no more than their ticks.
func sameRoom(a, b *wire.Room) bool {
	return a.RoomState == b.RoomState && a.Result == b.Result && maps.Equal(a.Options, b.Options) &&
		slices.Equal(a.Members, b.Members) && slices.Equal(a.Sides, b.Sides) &&
		slices.Equal(a.Spectators, b.Spectators) && slices.Equal(a.Standings, b.Standings)
}

// Resyncs counts the snapshots ever served other than for a login.
func (f *Feed) Resyncs() int { return f.resyncs }
