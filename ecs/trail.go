package ecs

import "iter"

// AddWall appends a finished wall to its owner's trail. It must not be called
// during a query. The grid needs no change: it has held the wall since it was open.
func (w *World) AddWall(wall Wall) {
	entity := w.walls.New()
	*w.walls.GetUnchecked(entity) = wall
	s := &w.slots[wall.Owner]
	s.walls = w.wallLists.append(s.walls, entity)
	w.wallCount++
}

// Finish returns the open wall as a finished one, and opens the next at the head.
func (t *Trail) Finish(owner Slot, heading Heading) Wall {
	wall := Wall{Segment: t.Open, Ridden: t.Ridden, Owner: owner, Heading: heading}
	t.Open.A = t.Open.B
	return wall
}

// WallCount returns the number of finished walls in the world.
func (w *World) WallCount() int { return w.wallCount }

// Walls yields a rider's finished walls, oldest first.
func (w *World) Walls(slot Slot) iter.Seq[Wall] {
	return func(yield func(Wall) bool) {
		for _, entity := range w.slots[slot].walls {
			if !yield(*w.walls.GetUnchecked(entity)) {
				return
			}
		}
	}
}

// EmitWalls appends to Delta.Walls those of a rider's finished walls that no
// delta has carried yet, and returns their number.
func (w *World) EmitWalls(slot Slot) int32 {
	s := &w.slots[slot]
	fresh := s.walls[s.emitted:]
	for _, entity := range fresh {
		w.Delta.Walls = append(w.Delta.Walls, w.walls.GetUnchecked(entity).Segment)
	}
	s.emitted = int32(len(s.walls))
	return int32(len(fresh))
}

// IndexStep enters a rider's latest step in the grid.
func (w *World) IndexStep(slot Slot, trail *Trail, motion *Motion) {
	if head := trail.Head(); w.grid.leavesCell(slot, head) {
		w.grid.extend(slot, stretch{
			Segment: Segment{Point{head.X - motion.Step.X, head.Y - motion.Step.Y}, head},
			wall:    int32(len(w.slots[slot].walls)),
			from:    trail.Ridden - float64(motion.Length),
			to:      trail.Ridden,
			turned:  trail.Turned,
		})
	}
}

// ClearTrail removes the trail of a dead rider. It must not be called during a query.
func (w *World) ClearTrail(slot Slot) {
	s := &w.slots[slot]
	for _, entity := range s.walls {
		w.entities.RemoveEntity(entity)
	}
	w.wallCount -= len(s.walls)
	w.wallLists.release(s.walls)
	s.walls, s.emitted = nil, 0
	w.grid.erase(slot)
}
