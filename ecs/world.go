package ecs

import (
	"math/rand/v2"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// World is one arena.
type World struct {
	// Settings must not change once a simulation has started on the world, but by Resize.
	Settings Settings
	// Tick is the number of the tick being run, or else of the latest one.
	Tick int64
	// Inputs is what was asked for on the tick being run.
	Inputs Inputs
	// Delta is complete after each tick that TicksPerUpdate divides, and is
	// overwritten by the next.
	Delta Delta
	// Match and Edge stay zero in a mode with no rounds.
	Match Match
	Edge  Edge
	// Crew, if set, shares the work of a large arena among cores. No result depends on it.
	Crew Crew

	entities arche.World
	random   rand.PCG
	grid     grid
	walls    wallStore
	items    itemStore
	batches  batches

	riderComponents generic.Map5[Life, Steering, Motion, Trail, Score]
	riders          []Rider // This list and slots are indexed by slot.
	slots           []slotIndex
	riderCount      int

	livesBegun int
	stores     []store // These hold the components that rules declare, sorted by name.
	storeByID  []store // This is indexed by Declaration.id. An entry is nil until the world has used that component.
}

// slotIndex leads from a slot to its entities.
type slotIndex struct {
	rider   arche.Entity
	emitted int32 // Deltas have carried the walls that are numbered below this.
	team    Team
	walls   wallList
}

// NewWorld returns an empty arena, or an error that names the invalid setting.
func NewWorld(settings Settings, seed uint64) (*World, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	w := &World{Settings: settings, entities: arche.NewWorld(32), grid: newGrid(settings.ArenaSize)}
	w.riderComponents = generic.NewMap5[Life, Steering, Motion, Trail, Score](&w.entities)
	w.walls = wallStore{pageWalls: pageWalls(settings.ArenaSize)}
	w.random.Seed(seed, 0x74726f6e)
	return w, nil
}

func (w *World) lookUp(rider arche.Entity) Rider {
	life, steering, motion, trail, score := w.riderComponents.Get(rider)
	return Rider{life, steering, motion, trail, score}
}

// Random draws from the world's seeded stream, uniformly from 0 up to 1.
func (w *World) Random() float64 { return float64(w.random.Uint64()>>11) / (1 << 53) }

// RandomPoint draws a point that is at least a margin inside the arena's sides.
func (w *World) RandomPoint(margin float64) Point {
	span := float64(w.Settings.ArenaSize) - margin - margin
	x := w.Settings.Snap(margin + float64(w.Random()*span))
	y := w.Settings.Snap(margin + float64(w.Random()*span))
	return Point{x, y}
}

// Inset returns how far a point is inside the arena's nearest side.
func (w *World) Inset(p Point) float32 {
	return min(p.X, p.Y, w.Settings.ArenaSize-p.X, w.Settings.ArenaSize-p.Y)
}

func (w *World) snap(p Point) Point {
	return Point{w.Settings.Snap(float64(p.X)), w.Settings.Snap(float64(p.Y))}
}
