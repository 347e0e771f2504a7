package ecs

import (
	"cmp"
	"math"
	"slices"

	"tronio/internal/order"
)

// shortestPiece is the least that a hole leaves of a wall. Less would be deadly and
// all but invisible.
const shortestPiece = 2

// CutHole removes all wall within a radius of a point, and reports whether there was
// any. Each wall that it touches is removed, and what lies outside comes back as new
// walls. The walls that reach into the neck of the rider in a slot are spared.
//
// It must not be called between the movement and spatial-index systems, when the
// latest step is not yet listed under its wall's number.
func (w *World) CutHole(centre Point, radius float32, spared Slot) bool {
	radiusSq := float64(float64(radius) * float64(radius))
	hit := make([]WallRef, 0, 64)
	for c := range w.grid.near(Segment{centre, centre}, radius+1) {
		for p := range w.grid.through(c) {
			if p.beyond(centre, radius) {
				continue
			}
			for n, wall := range w.solid(p, Nobody) {
				inNeck := p.owner == spared && wall.Ridden > w.Rider(spared).Ridden-w.Settings.Neck()
				// The margin keeps the end of a piece, rounded, from being cut again.
				if !inNeck && wall.distanceSq(centre) < radiusSq-1 {
					hit = append(hit, WallRef{p.owner, n})
				}
			}
		}
	}
	order.Sort(hit, func(a, b WallRef) int { return cmp.Or(cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.Number, b.Number)) })
	for _, ref := range slices.Compact(hit) {
		w.split(ref, centre, radiusSq)
	}
	return len(hit) > 0
}

// RemoveWalls removes all that stands of a rider's trail, whether or not the rider is alive.
// Like CutHole, it must not be called between the movement and spatial-index systems.
func (w *World) RemoveWalls(r *Rider) {
	w.FinishWall(r)
	walls := &w.slots[r.Slot].walls
	for n := range w.Walls(r.Slot) {
		walls.remove(n)
		w.Delta.Removed = append(w.Delta.Removed, WallRef{r.Slot, n})
	}
	walls.standsFrom = walls.count
	w.grid.eraseBefore(r.Slot, walls.count)
}

// split removes a wall that a hole touches, and adds its parts outside the hole as new walls.
func (w *World) split(ref WallRef, centre Point, radiusSq float64) {
	// The grid knows the open wall by the next number, which a piece must not take.
	w.FinishWall(w.Rider(ref.Slot))
	walls := &w.slots[ref.Slot].walls
	cut := walls.at(ref.Number)
	whole := *cut
	walls.remove(ref.Number)
	w.Delta.Removed = append(w.Delta.Removed, ref)

	// The wall's line enters the hole at along-half from A, and leaves it at along+half.
	line := whole.B.vec().minus(whole.A.vec())
	toCentre := centre.vec().minus(whole.A.vec())
	length := line.length()
	along, across := toCentre.dot(line)/length, toCentre.cross(line)/length
	half := math.Sqrt(max(0, radiusSq-float64(across*across)))
	pointAt := func(distance float64) Point { return whole.A.vec().plus(line.scale(distance / length)).point() }

	addPiece := func(piece Segment, ridden float64) {
		*w.walls.add(walls) = Wall{Segment: piece, Ridden: ridden, Owner: ref.Slot, Piece: cut.Piece}
		cut.Piece = walls.count - 1
	}
	if enters := along - half; enters >= shortestPiece {
		addPiece(Segment{whole.A, pointAt(enters)}, whole.Ridden-(length-enters))
	}
	if leaves := along + half; length-leaves >= shortestPiece {
		addPiece(Segment{pointAt(leaves), whole.B}, whole.Ridden)
	}
}
