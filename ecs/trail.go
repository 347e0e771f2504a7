package ecs

import (
	"iter"
	"tronio/internal/memory"
)

// Turn faces a rider another way, which finishes its open wall.
func (w *World) Turn(r *Rider, heading Heading) {
	w.FinishWall(r)
	r.Turned += uint64(r.Heading.Gap(heading))
	*r.Motion = w.Settings.Motion(heading, r.Speed)
}

// SetSpeed makes a rider cover another distance in each tick, up to Settings.TopSpeed. A change
// finishes its open wall, since steps of two speeds round differently.
func (w *World) SetSpeed(r *Rider, speed float32) {
	const slowest = 0.25     // A slower step could round to nothing.
	if !(speed >= slowest) { // The test also catches NaN, which would spread to the rider's place.
		speed = slowest
	}
	speed = min(speed, w.Settings.TopSpeed())
	if speed != r.Speed {
		r.Speed = speed
		w.Turn(r, r.Heading)
	}
}

// Teleport puts a rider's head somewhere else, with no wall between. Like CutHole, it must not be
// called between the movement and spatial-index systems.
func (w *World) Teleport(r *Rider, to Point) {
	w.FinishWall(r)
	to = w.snap(to)
	here := stretch{Segment: r.Open, wall: w.NextWall(r.Slot), from: r.Ridden, to: r.Ridden}
	w.grid.leave(r.Slot, here)

	// The rider can now meet its own trail without having turned, which Touch must not rule out.
	r.Turned += fullTurn
	r.Open = Segment{to, to}
	here.Segment = r.Open
	here.turned = r.Turned
	w.grid.enter(r.Slot, w.grid.cellOf(to), here)
}

// LayWall gives a rider that has spawned a finished wall, and leaves the rider at its end.
func (w *World) LayWall(r *Rider, wall Segment) {
	if wall.A != r.Head() {
		w.Teleport(r, wall.A)
	}
	laid := stretch{Segment: Segment{r.Head(), wall.B}, wall: w.NextWall(r.Slot), from: r.Ridden, turned: r.Turned}
	r.Open.B = wall.B
	r.Ridden += laid.A.Distance(laid.B)
	laid.to = r.Ridden
	w.grid.extend(r.Slot, laid)
	w.FinishWall(r)
}

// FinishWall makes a rider's open wall an entity, if it has any length, and opens
// the next at its head. The grid needs no change: it has held the wall since it was open.
func (w *World) FinishWall(r *Rider) {
	if r.Open.A != r.Open.B {
		*w.walls.add(&w.slots[r.Slot].walls) = Wall{Segment: r.Open, Ridden: r.Ridden, Owner: r.Slot}
		r.Open.A = r.Open.B
	}
}

// WallCount returns the number of finished walls in the world. It adds up every trail's, since
// one counter could not be shared among cores.
func (w *World) WallCount() int {
	count := 0
	for i := range w.slots {
		walls := &w.slots[i].walls
		count += int(walls.count - walls.first - walls.removed)
	}
	return count
}

// Walls yields what stands of a rider's finished walls, with their numbers, ascending.
func (w *World) Walls(slot Slot) iter.Seq2[int32, Wall] {
	return func(yield func(int32, Wall) bool) {
		walls := &w.slots[slot].walls
		tail := w.Rider(slot).Tail
		for n := max(walls.first, walls.standsFrom); n < walls.count; n++ {
			if wall := *walls.at(n); wall.Owner != Nobody && wall.cutBefore(tail) && !yield(n, wall) {
				return
			}
		}
	}
}

// NextWall returns the number that a rider's next finished wall will have.
func (w *World) NextWall(slot Slot) int32 { return w.slots[slot].walls.count }

// emit appends to Delta.Walls those of a rider's finished walls that no
// delta has carried yet, and returns their number. They are as they were made:
// Delta.Removed and the tail say what has become of them.
func (s *slotIndex) emit(delta *Delta) int32 {
	first := s.emitted
	for ; s.emitted < s.walls.count; s.emitted++ {
		delta.Walls = append(delta.Walls, s.walls.at(s.emitted).Segment)
	}
	return s.emitted - first
}

// indexStep enters a rider's latest step in the grid.
func (w *World) indexStep(r *Rider) {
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

// MoveTail brings the end of a rider's trail up to a distance along it. It never
// moves back.
func (w *World) MoveTail(r *Rider, ridden float64) {
	r.Tail = max(r.Tail, ridden)
	// A wall stays until a delta has carried it, so that clients can count it.
	s := &w.slots[r.Slot]
	for s.walls.first < s.emitted && s.walls.at(s.walls.first).Ridden <= r.Tail {
		w.walls.dropFirst(&s.walls)
	}
	w.grid.eraseBefore(r.Slot, s.walls.first)
}

// PrefetchTails asks for the memory that MoveTail will read for the riders some slots after r. It
// changes nothing. The nearer step reads what the further one has fetched for that rider.
func (w *World) PrefetchTails(r *Rider) {
	const nearer, further = 8, 16
	if int(r.Slot)+further >= len(w.slots) {
		return
	}
	if walls := &w.slots[r.Slot+further].walls; len(walls.blocks) > 0 {
		memory.Prefetch(&walls.blocks[0])
	}
	memory.Prefetch(w.grid.pass(w.grid.ends[r.Slot+further].oldest))
	if walls := &w.slots[r.Slot+nearer].walls; walls.first < walls.count {
		memory.Prefetch(walls.at(walls.first))
	}
}

// TailOf returns where a rider's trail starts: the number of its oldest standing
// wall, which may be the open one, and the start of what is left of it.
func (w *World) TailOf(r *Rider) (wall int32, at Point) {
	for n, oldest := range w.Walls(r.Slot) {
		return n, oldest.A
	}
	return w.NextWall(r.Slot), w.OpenWall(r).A
}

// OpenWall returns what stands of a rider's open wall. It may have no length.
func (w *World) OpenWall(r *Rider) Segment {
	if open := (Wall{Segment: r.Open, Ridden: r.Ridden}); open.cutBefore(r.Tail) {
		return open.Segment
	}
	return Segment{r.Head(), r.Head()}
}

// At returns the point of the wall at a distance along its trail.
func (wall *Wall) At(ridden float64) Point {
	p, _ := wall.locate(ridden)
	return p
}

// locate is At, and also reports whether the point is past the wall's start.
func (wall *Wall) locate(ridden float64) (Point, bool) {
	back := wall.A.vec().minus(wall.B.vec())
	share := (wall.Ridden - ridden) / back.length()
	return wall.B.vec().plus(back.scale(share)).point(), share < 1
}

// cutAfter drops the part of the wall beyond a distance along its trail, and
// reports whether any of it is left.
func (wall *Wall) cutAfter(ridden float64) (left bool) {
	if wall.Ridden <= ridden {
		return true
	}
	wall.B, left = wall.locate(ridden)
	return left
}

// cutBefore drops the part of the wall before a distance along its trail, and
// reports whether any of it is left. A distance of 0 cuts nothing.
func (wall *Wall) cutBefore(ridden float64) (left bool) {
	if ridden >= wall.Ridden {
		return false
	}
	if ridden > 0 && wall.A != wall.B {
		if start, inside := wall.locate(ridden); inside {
			wall.A = start
		}
	}
	return wall.A != wall.B
}
