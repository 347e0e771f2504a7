package ecs

import "iter"

// FinishWall makes a rider's open wall an entity, and opens the next at its head.
// The grid needs no change: it has held the wall since it was open. It must not be
// called during an arche query.
func (w *World) FinishWall(r *Rider) {
	*w.walls.add(&w.slots[r.Slot].walls) = Wall{Segment: r.Open, Ridden: r.Ridden, Owner: r.Slot, Heading: r.Heading}
	r.Open.A = r.Open.B
}

// WallCount returns the number of finished walls in the world.
func (w *World) WallCount() int { return w.walls.count }

// Walls yields a rider's finished walls, oldest first.
func (w *World) Walls(slot Slot) iter.Seq[Wall] {
	return func(yield func(Wall) bool) {
		walls := &w.slots[slot].walls
		for n := range walls.count {
			if !yield(*walls.at(n)) {
				return
			}
		}
	}
}

// EmitWalls appends to Delta.Walls those of a rider's finished walls that no
// delta has carried yet, and returns their number.
func (w *World) EmitWalls(slot Slot) int32 {
	s := &w.slots[slot]
	first := s.emitted
	for ; s.emitted < s.walls.count; s.emitted++ {
		w.Delta.Walls = append(w.Delta.Walls, s.walls.at(s.emitted).Segment)
	}
	return s.emitted - first
}

// IndexStep enters a rider's latest step in the grid.
func (w *World) IndexStep(r *Rider) {
	if head := r.Head(); w.grid.leavesCell(r.Slot, head) {
		w.grid.extend(r.Slot, stretch{
			Segment: Segment{Point{head.X - r.Step.X, head.Y - r.Step.Y}, head},
			wall:    w.slots[r.Slot].walls.count,
			from:    r.Ridden - float64(r.Length),
			to:      r.Ridden,
			turned:  r.Turned,
		})
	}
}

// ClearTrail removes the trail of a dead rider.
func (w *World) ClearTrail(slot Slot) {
	w.walls.clear(&w.slots[slot].walls)
	w.slots[slot].emitted = 0
	w.grid.erase(slot)
}
