package ecs

import (
	"fmt"
	"iter"
	"math/rand/v2"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// maxSlots bounds the tables that are indexed by slot.
const maxSlots = 1 << 20

// World is one arena.
type World struct {
	// Settings must not change once the world exists.
	Settings Settings
	// Tick is the number of the tick being run, or else of the latest one.
	Tick int64
	// Inputs are those of the tick being run.
	Inputs Inputs
	// Delta is complete after each tick that TicksPerUpdate divides, and is
	// overwritten by the next.
	Delta Delta

	entities arche.World
	riders   generic.Map5[Life, Steering, Motion, Trail, Score]
	walls    generic.Map1[Wall]
	random   rand.PCG

	slots     []slotIndex
	wallLists pool[arche.Entity]
	wallCount int
	grid      grid
}

// slotIndex leads from a slot to its entities.
type slotIndex struct {
	rider   arche.Entity   // zero while the slot is free
	walls   []arche.Entity // oldest first; a wall's place here is its number
	emitted int32          // how many of the walls a delta has carried
}

// NewWorld returns an empty arena, or an error that names the invalid setting.
func NewWorld(settings Settings, seed uint64) (*World, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	w := &World{Settings: settings, entities: arche.NewWorld(), grid: newGrid(settings.ArenaSize)}
	w.riders = generic.NewMap5[Life, Steering, Motion, Trail, Score](&w.entities)
	w.walls = generic.NewMap1[Wall](&w.entities)
	w.random.Seed(seed, 0x74726f6e)
	return w, nil
}

// Entities returns the arche world, for queries. Riders and walls are created
// and removed only through the methods of World, which keep its indexes true.
func (w *World) Entities() *arche.World { return &w.entities }

// Random draws from the world's seeded stream, uniformly from 0 up to 1.
func (w *World) Random() float64 { return float64(w.random.Uint64()>>11) / (1 << 53) }

// AddRider puts a rider in a free slot. It spawns on the next tick.
func (w *World) AddRider(slot Slot) error {
	if slot < 0 || slot >= maxSlots || w.HasRider(slot) {
		return fmt.Errorf("slot %d is taken, or not from 0 to %d", slot, maxSlots-1)
	}
	for int(slot) >= len(w.slots) {
		w.slots = append(w.slots, slotIndex{})
		w.grid.tracks = append(w.grid.tracks, track{})
	}
	w.slots[slot].rider = w.riders.New()
	*w.Rider(slot).Life = Life{Slot: slot, WantsRespawn: true}
	return nil
}

// RemoveRider removes the rider in a slot, if there is one, and its trail.
func (w *World) RemoveRider(slot Slot) {
	if w.HasRider(slot) {
		w.ClearTrail(slot)
		w.entities.RemoveEntity(w.slots[slot].rider)
		w.slots[slot] = slotIndex{}
	}
}

// HasRider reports whether a slot holds a rider.
func (w *World) HasRider(slot Slot) bool {
	return uint(slot) < uint(len(w.slots)) && !w.slots[slot].rider.IsZero()
}

// Rider returns the components of the rider in a slot, which must hold one.
func (w *World) Rider(slot Slot) Rider {
	life, steering, motion, trail, score := w.riders.GetUnchecked(w.slots[slot].rider)
	return Rider{life, steering, motion, trail, score}
}

// Riders yields every rider in slot order.
func (w *World) Riders() iter.Seq[Rider] {
	return func(yield func(Rider) bool) {
		for slot := range Slot(len(w.slots)) {
			if w.HasRider(slot) && !yield(w.Rider(slot)) {
				return
			}
		}
	}
}

// Spawn starts a new life for a rider at a point inside the arena, and clears
// its trail and points. It must not be called during a query.
func (w *World) Spawn(slot Slot, at Point, heading Heading) {
	at = Point{w.Settings.Snap(float64(at.X)), w.Settings.Snap(float64(at.Y))}
	w.ClearTrail(slot)
	r := w.Rider(slot)
	*r.Life = Life{Slot: slot, Alive: true}
	*r.Steering = Steering{Aim: heading}
	*r.Motion = w.Settings.Motion(heading)
	*r.Trail = Trail{Open: Segment{at, at}}
	r.Points = 0
	w.grid.begin(slot, at)
}
