// Package interest decides what each viewer of a large arena is told of.
//
// The floor is cut into tiles. A viewer has a window of them, and sees the items in
// its window and the riders that have a head or a wall there.
package interest

import (
	"slices"

	"tronio/ecs"
)

// tileSize is the side of a tile, in arena units.
const tileSize = 256

// Index lists the riders in each tile. It is derived from the world.
type Index struct {
	world  *ecs.World
	side   int32
	trails [][]visit // by slot, oldest first

	// Each tile's list, rebuilt for every update. An entry of 0 ends one.
	first   []int32
	entries []entry

	looks  uint64
	marked []uint64 // by slot: the look that last found it
	born   []int64  // by slot: the tick of the delta with its latest spawn
}

// visit is a trail's stay in a tile, up to a distance along it.
type visit struct {
	tile   int32
	ridden float64
}

type entry struct {
	slot       ecs.Slot
	tile, next int32
}

// NewIndex returns the index of a new world, whose trails will have no gaps.
func NewIndex(w *ecs.World) *Index {
	side := int32(w.Settings.ArenaSize/tileSize) + 1
	return &Index{world: w, side: side, first: make([]int32, side*side), entries: []entry{{}}}
}

// Update brings the index up to the end of a delta. It must see every one.
func (x *Index) Update(delta *ecs.Delta) {
	for _, spawn := range delta.Spawns {
		x.makeRoom(spawn.Slot)
		x.trails[spawn.Slot] = x.trails[spawn.Slot][:0]
		x.born[spawn.Slot] = delta.Tick
	}
	for _, e := range x.entries {
		x.first[e.tile] = 0
	}
	x.entries = x.entries[:1]
	for r := range x.world.Riders() {
		// Only the ends of updates are noted. What a trail cuts off the corner of another
		// tile between two is far less than a window's margin.
		x.visit(r.Slot, r.Head(), r.Ridden)
		trail := x.trails[r.Slot]
		standing := slices.IndexFunc(trail, func(v visit) bool { return v.ridden >= r.Tail })
		x.trails[r.Slot] = slices.Delete(trail, 0, standing)
		for _, v := range x.trails[r.Slot] {
			x.entries = append(x.entries, entry{r.Slot, v.tile, x.first[v.tile]})
			x.first[v.tile] = int32(len(x.entries) - 1)
		}
	}
}

func (x *Index) makeRoom(slot ecs.Slot) {
	for int(slot) >= len(x.trails) {
		x.trails = append(x.trails, nil)
		x.marked = append(x.marked, 0)
		x.born = append(x.born, 0)
	}
}

func (x *Index) visit(slot ecs.Slot, at ecs.Point, ridden float64) {
	x.makeRoom(slot)
	trail := x.trails[slot]
	tile := x.line(at.Y)*x.side + x.line(at.X)
	n := len(trail)
	if n > 0 {
		trail[n-1].ridden = ridden // it may have stayed until just now
	}
	if n == 0 || trail[n-1].tile != tile {
		x.trails[slot] = append(trail, visit{tile, ridden})
	}
}

// line returns the row or column of a coordinate, clamped to the arena.
func (x *Index) line(v float32) int32 { return max(0, min(int32(v)/tileSize, x.side-1)) }
