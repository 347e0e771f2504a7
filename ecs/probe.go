package ecs

import (
	"iter"
	"math"
)

// harmlessTurn is 135°. A stretch of trail that turns no more than this in all
// keeps its headings within 67.5° of one line, so a point a neck (three radii)
// back along it is at least 3·cos 67.5° = 1.15 radii from the head.
const harmlessTurn = fullTurn * 3 / 8

// Touch returns the wall that is closer to a rider's head than its radius: the
// nearest, then that of the lowest slot. Failing a wall, or for a rider in the air,
// it tries the border.
func (w *World) Touch(r *Rider) (Hit, bool) {
	if w.mayTouchWall(r) {
		return w.touchAnything(r)
	}
	return w.touchBorder(r.Head(), w.Settings.PlayerSize)
}

// mayTouchWall is false for most riders, and reads no cell, pass or wall.
func (w *World) mayTouchWall(r *Rider) bool {
	t := &w.grid.ends[r.Slot]
	return !w.grid.alone(t, r.Head(), w.Settings.PlayerSize) || r.Turned-t.turned > harmlessTurn
}

// touchAnything is Touch with no short cut.
func (w *World) touchAnything(r *Rider) (Hit, bool) {
	if hit := w.touchWall(r); hit.Owner != Nobody && !r.Airborne {
		return hit, true
	}
	return w.touchBorder(r.Head(), w.Settings.PlayerSize)
}

func (w *World) touchWall(r *Rider) Hit {
	head := r.Head()
	radius := w.Settings.PlayerSize
	radiusSq := float64(radius) * float64(radius)
	hit := Hit{Owner: Nobody}
	nearestSq := radiusSq
	for c := range w.grid.near(Segment{head, head}, radius) {
		for p := range w.grid.through(c) {
			if p.owner == r.Slot && r.Turned-p.turned <= harmlessTurn || p.beyond(head, radius) {
				continue
			}
			for _, wall := range w.solid(p, r.Slot) {
				distanceSq := wall.distanceSq(head)
				if distanceSq > nearestSq || distanceSq == radiusSq {
					continue
				}
				if h := (Hit{Owner: p.owner, Contact: wall.nearest(head)}); distanceSq < nearestSq || h.precedes(hit) {
					hit = h
					nearestSq = distanceSq
				}
			}
		}
	}
	return hit
}

// precedes orders hits at equal distances, so that the grid's order never shows.
func (h Hit) precedes(other Hit) bool {
	if h.Owner != other.Owner {
		return h.Owner < other.Owner
	}
	if h.Contact.X != other.Contact.X {
		return h.Contact.X < other.Contact.X
	}
	return h.Contact.Y < other.Contact.Y
}

func (w *World) clearOfBorder(p Point, radius float32) bool {
	near, far := w.Edge.Safe, w.Settings.ArenaSize-w.Edge.Safe
	return p.X-near >= radius && p.Y-near >= radius && far-p.X >= radius && far-p.Y >= radius
}

func (w *World) touchBorder(p Point, radius float32) (Hit, bool) {
	near, far := w.Edge.Safe, w.Settings.ArenaSize-w.Edge.Safe
	switch {
	case w.clearOfBorder(p, radius):
		return Hit{}, false
	case min(p.X, p.Y) < near || max(p.X, p.Y) > far:
		return Hit{Owner: Nobody, Contact: p}, true // The floor has gone from under the rider.
	case p.X-near < radius:
		return Hit{Owner: Nobody, Contact: Point{near, p.Y}}, true
	case p.Y-near < radius:
		return Hit{Owner: Nobody, Contact: Point{p.X, near}}, true
	case far-p.X < radius:
		return Hit{Owner: Nobody, Contact: Point{far, p.Y}}, true
	}
	return Hit{Owner: Nobody, Contact: Point{p.X, far}}, true
}

// HeadsNear yields, in no fixed order, the living riders whose heads are within
// margin of s.
func (w *World) HeadsNear(s Segment, margin float32) iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for c := range w.grid.headedNear(s, margin+1) {
			for p := range w.grid.through(c) {
				if p.last != stillInside {
					continue
				}
				if r := w.Rider(p.owner); r.Alive && s.distanceSq(r.Head()) <= float64(margin)*float64(margin) && !yield(r) {
					return
				}
			}
		}
	}
}

// solid yields what stands of the walls of a pass, open or finished, less the
// viewer's neck, with their numbers. A mate's walls are not solid. It may yield a wall twice.
func (w *World) solid(p *pass, viewer Slot) iter.Seq2[int32, Wall] {
	return func(yield func(int32, Wall) bool) {
		if w.Mates(p.owner, viewer) {
			return
		}
		walls := &w.slots[p.owner].walls
		owner := w.Rider(p.owner)
		neck := math.Inf(1)
		if p.owner == viewer {
			neck = owner.Ridden - w.Settings.Neck()
		}
		for laid := max(p.first, walls.first); laid <= min(p.last, walls.count); laid++ {
			for n, more := laid, true; more; {
				var wall Wall
				if n < walls.count {
					wall = *walls.at(n)
				} else {
					wall = Wall{Segment: owner.Open, Ridden: owner.Ridden, Owner: p.owner}
				}
				if wall.Owner != Nobody && wall.cutBefore(owner.Tail) && wall.cutAfter(neck) && !yield(n, wall) {
					return
				}
				n = wall.Piece
				more = n != 0
			}
		}
	}
}
