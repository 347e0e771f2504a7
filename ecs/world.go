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
	// Match and Edge stay zero in a mode with no rounds.
	Match Match
	Edge  Edge

	entities   arche.World
	components generic.Map7[Life, Steering, Motion, Trail, Score, Powers, Body]
	walls      wallStore
	items      itemStore
	random     rand.PCG

	riders []Rider // in slot order
	slots  []slotIndex
	grid   grid
}

// slotIndex leads from a slot to its entities.
type slotIndex struct {
	rider   arche.Entity // zero while the slot is free
	place   int32        // in World.riders
	emitted int32        // how many of the walls a delta has carried
	walls   wallList
}

// NewWorld returns an empty arena, or an error that names the invalid setting.
func NewWorld(settings Settings, seed uint64) (*World, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	page := pageWalls(settings.ArenaSize)
	w := &World{Settings: settings, entities: arche.NewWorld(32, page), grid: newGrid(settings.ArenaSize)}
	w.components = generic.NewMap7[Life, Steering, Motion, Trail, Score, Powers, Body](&w.entities)
	w.walls = newWallStore(&w.entities, page)
	w.random.Seed(seed, 0x74726f6e)
	return w, nil
}

// Entities returns the arche world, for queries. Riders and walls are created,
// removed and given components only by World, which keeps pointers to them. A
// wall entity whose Owner is [Nobody] is not in use.
func (w *World) Entities() *arche.World { return &w.entities }

// Random draws from the world's seeded stream, uniformly from 0 up to 1.
func (w *World) Random() float64 { return float64(w.random.Uint64()>>11) / (1 << 53) }

// AddRider puts a rider in a free slot. It spawns on the next tick, or with the
// next round.
func (w *World) AddRider(slot Slot) error {
	if slot < 0 || slot >= maxSlots || w.HasRider(slot) {
		return fmt.Errorf("slot %d is taken, or not from 0 to %d", slot, maxSlots-1)
	}
	for int(slot) >= len(w.slots) {
		w.slots = append(w.slots, slotIndex{})
		w.grid.tracks = append(w.grid.tracks, track{})
	}
	w.slots[slot].rider = w.components.New()
	r := w.lookUp(slot)
	*r.Life = Life{Slot: slot, WantsRespawn: true}
	if n := len(w.riders); n > 0 && w.lookUp(w.riders[0].Slot) == w.riders[0] && w.riders[n-1].Slot < slot {
		// Nothing has moved, which spares a world that fills up from quadratic work.
		w.slots[slot].place, w.riders = int32(n), append(w.riders, r)
	} else {
		w.listRiders()
	}
	return nil
}

// RemoveRider removes the rider in a slot, if there is one, and its trail.
func (w *World) RemoveRider(slot Slot) {
	if w.HasRider(slot) {
		w.ClearTrail(slot)
		w.disown(slot)
		w.entities.RemoveEntity(w.slots[slot].rider)
		w.slots[slot] = slotIndex{}
		w.listRiders()
	}
}

// listRiders finds every rider's components again, after arche has moved some.
func (w *World) listRiders() {
	w.riders = w.riders[:0]
	for slot := range Slot(len(w.slots)) {
		if w.HasRider(slot) {
			w.slots[slot].place, w.riders = int32(len(w.riders)), append(w.riders, w.lookUp(slot))
		}
	}
}

func (w *World) lookUp(slot Slot) Rider {
	life, steering, motion, trail, score, powers, body := w.components.Get(w.slots[slot].rider)
	return Rider{life, steering, motion, trail, score, powers, body}
}

// HasRider reports whether a slot holds a rider.
func (w *World) HasRider(slot Slot) bool {
	return uint(slot) < uint(len(w.slots)) && !w.slots[slot].rider.IsZero()
}

// RiderCount returns the number of riders, living or dead.
func (w *World) RiderCount() int { return len(w.riders) }

// Rider returns the rider in a slot, which must hold one. It goes stale when any
// rider is added or removed.
func (w *World) Rider(slot Slot) *Rider { return &w.riders[w.slots[slot].place] }

// Riders yields every rider in slot order. It is a query whose result is kept from
// tick to tick: riders seldom come or go, and finding their components through
// arche costs more than most systems do with them.
func (w *World) Riders() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for i := range w.riders {
			if !yield(&w.riders[i]) {
				return
			}
		}
	}
}

// Living yields the riders that are alive, in slot order.
func (w *World) Living() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for i := range w.riders {
			if r := &w.riders[i]; r.Alive && !yield(r) {
				return
			}
		}
	}
}

// Acting yields a living rider each time that this tick's inputs ask it for an action.
func (w *World) Acting(action Action) iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for _, act := range w.Inputs.Acts {
			if act.Action == action && w.HasRider(act.Slot) && w.Rider(act.Slot).Alive && !yield(w.Rider(act.Slot)) {
				return
			}
		}
	}
}

// Inset returns how far a point is inside the arena's nearest side.
func (w *World) Inset(p Point) float32 {
	return min(p.X, p.Y, w.Settings.ArenaSize-p.X, w.Settings.ArenaSize-p.Y)
}

// Spawn starts a new life for a rider at a point inside the arena, and clears
// its trail and points.
func (w *World) Spawn(slot Slot, at Point, heading Heading) {
	at = Point{w.Settings.Snap(float64(at.X)), w.Settings.Snap(float64(at.Y))}
	w.ClearTrail(slot)
	r := w.Rider(slot)
	*r.Life = Life{Slot: slot, Alive: true}
	*r.Steering = Steering{Aim: heading}
	*r.Motion = w.Settings.Motion(heading, false)
	*r.Trail = Trail{Open: Segment{at, at}}
	*r.Powers, *r.Body, r.Points = Powers{}, Body{Size: w.Settings.StartLength}, 0
	w.grid.begin(slot, at)
}
