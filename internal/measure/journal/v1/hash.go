// Package v1 works out, from today's world, the hash that a journal of format version 1 has for it.
// It is frozen with that format, and must never change its results.
package v1

import (
	"encoding/binary"
	"hash/fnv"
	"slices"

	"tronio/ecs"
	stored "tronio/internal/v1"
	"tronio/systems"
)

// Hasher follows one simulation, from before its first rider. Version 1 kept the ticks of a rider's
// moves and pickup after they had passed, and hashed them. Today's components go when they run
// out, so the hasher must see every tick to remember those.
type Hasher struct {
	world      *ecs.World
	components []*ecs.Declaration
	riders     map[ecs.Slot]*memory
	row        []ecs.Word
}

// memory is what version 1 had of a rider beside today's core components.
type memory struct {
	stored.Powers
	size float32
	// reloadsAt is the latest tick seen in a reload component, which outlasts the zeroing of FireReady.
	reloadsAt int64
}

// NewHasher returns one for a simulation that has no riders yet.
func NewHasher(sim *systems.Simulation) *Hasher {
	return &Hasher{world: sim.World, components: sim.Components(), riders: map[ecs.Slot]*memory{}}
}

// Forget notes that the rider in a slot has been added or removed.
func (h *Hasher) Forget(slot ecs.Slot) { delete(h.riders, slot) }

// Stepped notes that a tick has run.
func (h *Hasher) Stepped() {
	w := h.world
	for _, spawn := range w.Delta.Spawns {
		if spawn.Tick == w.Tick {
			h.Forget(spawn.Slot)
		}
	}
	for r := range w.Riders() {
		h.remember(r)
	}
}

func (h *Hasher) memoryOf(slot ecs.Slot) *memory {
	if h.riders[slot] == nil {
		h.riders[slot] = new(memory)
	}
	return h.riders[slot]
}

func (h *Hasher) remember(r *ecs.Rider) {
	m := h.memoryOf(r.Slot)
	if field := h.read(r, "jump"); field != nil {
		m.JumpUntil = field("Until").Int()
		m.JumpReady = field("Ready").Int()
	}
	if field := h.read(r, "dash"); field != nil {
		m.DashUntil = field("Until").Int()
		m.DashReady = field("Ready").Int()
	}
	if field := h.read(r, "slide"); field != nil {
		m.SlideUntil = field("Until").Int()
	}
	if field := h.read(r, "length"); field != nil {
		m.size = float32(field("Size").Float())
	}
	if field := h.read(r, "reload"); field != nil && field("Ready").Int() != m.reloadsAt {
		m.reloadsAt = field("Ready").Int()
		m.FireReady = m.reloadsAt
	}

	// Within a tick, taking a pickup came after firing, and zeroed FireReady.
	m.Holds = 0
	if field := h.read(r, "held"); field != nil {
		key := ecs.Key(field("Kind"))
		m.Holds = uint8(slices.IndexFunc(stored.ItemKinds, func(kind string) bool { return ecs.KeyOf(kind) == key }))
		if until := field("Until").Int(); until != m.HoldsUntil {
			m.HoldsUntil = until
			m.FireReady = 0
		}
	}
}

// read returns a way to get the fields of a rider's component until the next call, or nil if it has
// none. Components and their fields go by their names in saves, which outlast a release.
func (h *Hasher) read(r *ecs.Rider, component string) func(field string) ecs.Word {
	i := slices.IndexFunc(h.components, func(d *ecs.Declaration) bool { return d.Name == component })
	if i < 0 {
		return nil
	}
	var has bool
	h.row, has = h.components[i].Read(h.world, r, h.row[:0])
	if !has {
		return nil
	}
	return func(field string) ecs.Word {
		return h.row[slices.IndexFunc(h.components[i].Fields, func(f ecs.Field) bool { return f.Name == field })]
	}
}

// Hash returns what World.Hash did in version 1.
func (h *Hasher) Hash() uint64 {
	w := h.world
	digest := fnv.New64a()
	write := func(value any) {
		_ = binary.Write(digest, binary.LittleEndian, value) // Every value has a fixed size, and a hash takes all.
	}

	write(headerOf(w))
	var walls []stored.Wall
	for r := range w.Riders() {
		rider := h.riderOf(r)
		write(rider)
		walls = walls[:0]
		for n := rider.First; n < rider.Count; n++ {
			wall := w.StoredWall(r.Slot, n)
			walls = append(walls, stored.Wall{Segment: ends(wall.Segment), Ridden: wall.Ridden, Owner: int32(wall.Owner), Piece: wall.Piece})
		}
		write(walls)
	}
	for _, item := range w.Items() {
		write(stored.Item{
			ID: item.ID, Kind: uint8(slices.Index(stored.ItemKinds, item.Kind)), At: pair(item.At), From: pair(item.From),
			Heading: uint16(item.Heading), Owner: int32(item.Owner), Since: item.Since, Until: item.Until,
		})
	}
	return digest.Sum64()
}

func headerOf(w *ecs.World) stored.Header {
	m := &w.Match
	return stored.Header{
		Round: stored.Round{
			Tick: w.Tick, Phase: uint8(m.Phase), Decided: m.Decided, Round: m.Round, Draws: m.Draws, Winner: int32(m.Winner),
			Since: m.Since, Until: m.Until, Safe: w.Edge.Safe, Warned: w.Edge.Warned, FallsAt: w.Edge.FallsAt,
		},
		Random: [20]byte(w.RandomState()),
		Riders: uint32(w.RiderCount()), Items: uint32(w.ItemCount()), LastItem: w.LastItemID(),
	}
}

func (h *Hasher) riderOf(r *ecs.Rider) stored.Rider {
	m := h.memoryOf(r.Slot)
	numbering := h.world.Numbering(r.Slot)
	// A rider that has yet to spawn has no speed.
	dashing := r.Speed != 0 && r.Speed != h.world.Settings.PlayerSpeed
	return stored.Rider{
		Slot: int32(r.Slot), Alive: r.Alive, WantsRespawn: r.WantsRespawn, Airborne: r.Airborne, Age: r.Age, RespawnAt: r.RespawnAt,
		Aim: uint16(r.Aim), MaxTurn: r.MaxTurn,
		Heading: uint16(r.Heading), Dashing: dashing, Step: pair(r.Step), Length: r.Length,
		Open: ends(r.Open), Ridden: r.Ridden, Turned: r.Turned,
		Score:  [4]uint32{r.Points, r.Best, r.Kills, r.Wins},
		Powers: m.Powers, Size: m.size, Tail: r.Tail,
		First: numbering.First, Emitted: numbering.Emitted, Count: numbering.Count,
	}
}

func pair(p ecs.Point) [2]float32 { return [2]float32{p.X, p.Y} }

func ends(s ecs.Segment) [4]float32 { return [4]float32{s.A.X, s.A.Y, s.B.X, s.B.Y} }
