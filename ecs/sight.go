package ecs

import "math"

// Clearance returns how far, up to limit, the rider in a slot could go straight
// from a point before it touched the border or a wall that is solid to it now.
// Pass Nobody as the slot to count every wall.
func (w *World) Clearance(slot Slot, from Point, heading Heading, limit float64) float64 {
	return w.Reach(slot, from, heading, limit, w.Settings.PlayerSize)
}

// Reach is Clearance for a disc of any size.
func (w *World) Reach(slot Slot, from Point, heading Heading, limit float64, size float32) float64 {
	unit := heading.unit()
	radius := float64(size)
	near := float64(w.Edge.Safe) + radius
	far := float64(w.Settings.ArenaSize) - near
	if _, outside := w.touchBorder(from, size); outside {
		return 0
	}
	for _, axis := range [2]struct{ at, speed float64 }{{float64(from.X), unit.x}, {float64(from.Y), unit.y}} {
		if axis.speed > 0 {
			limit = min(limit, (far-axis.at)/axis.speed)
		} else if axis.speed < 0 {
			limit = min(limit, (near-axis.at)/axis.speed)
		}
	}

	r := ray{slot: slot, from: from, unit: unit, radius: radius, limit: limit}
	if limit <= shortRay {
		w.castIn(&r, Segment{from, from.vec().plus(unit.scale(limit)).point()}, size+slack)
	} else {
		w.cast(&r)
	}
	return r.limit
}

// ray is a disc on its way along a straight line.
type ray struct {
	slot   Slot
	from   Point
	unit   vec
	radius float64
	limit  float64 // This is how far the disc gets, by the walls tried so far.
}

// shortRay is the length up to which a ray's bounding box has about as few cells as lie along the ray.
const shortRay = cellSize

// slack widens the tests that only rule walls out, to cover rounding.
const slack = 0.125

// cast shortens a ray to the first wall. It crosses the grid a column at a time, or a row at a time
// if the ray is steep, so it reads each cell once and none beyond that wall.
func (w *World) cast(r *ray) {
	start := r.from.vec()
	unit := r.unit
	steep := math.Abs(unit.y) > math.Abs(unit.x)
	if steep {
		start = vec{start.y, start.x}
		unit = vec{unit.y, unit.x}
	}
	margin := r.radius + slack
	forward := math.Copysign(1, unit.x)
	pace := 1 / math.Abs(unit.x) // This is the distance along the ray for each unit across the columns.
	lastMiddle := float64(w.Settings.ArenaSize) + cellSize

	first := w.grid.line(float32(start.x - float64(forward*margin)))
	for middle := float64(first*cellSize + cellSize/2); middle > 0 && middle < lastMiddle; middle += float64(forward * cellSize) {
		// The disc overlaps the column between these distances.
		ahead := float64((middle - start.x) * forward)
		enters := float64((ahead - cellSize/2 - margin) * pace)
		leaves := float64((ahead + cellSize/2 + margin) * pace)
		if enters >= r.limit {
			return
		}
		top := start.y + float64(unit.y*max(enters, 0))
		bottom := start.y + float64(unit.y*min(leaves, r.limit))
		if unit.y < 0 {
			top, bottom = bottom, top
		}
		strip := Segment{vec{middle, top - margin}.point(), vec{middle, bottom + margin}.point()}
		if steep {
			strip = Segment{Point{strip.A.Y, strip.A.X}, Point{strip.B.Y, strip.B.X}}
		}
		w.castIn(r, strip, 0)
	}
}

// castIn shortens a ray to the walls in the cells that are within a margin of the box around s.
func (w *World) castIn(r *ray, s Segment, margin float32) {
	for c := range w.grid.near(s, margin) {
		for p := range w.grid.through(c) {
			if p.last == stillInside || !r.misses(&p.chord, r.radius+slack+float64(p.stray)) {
				w.castAt(r, p)
			}
		}
	}
}

// castAt shortens a ray to the walls that [World.solid] yields for a pass. It has a loop of its own so
// as to rule most of them out before cutting them to the tail and the neck, which takes square roots.
func (w *World) castAt(r *ray, p *pass) {
	if w.Mates(p.owner, r.slot) {
		return
	}
	walls := &w.slots[p.owner].walls
	for laid := max(p.first, walls.first); laid <= min(p.last, walls.count); laid++ {
		if laid == walls.count {
			owner := w.Rider(p.owner)
			if !r.misses(&owner.Open, r.radius+slack) {
				w.stopAt(r, Wall{Segment: owner.Open, Ridden: owner.Ridden, Owner: p.owner})
			}
			return
		}
		for wall := walls.at(laid); ; wall = walls.at(wall.Piece) {
			if wall.Owner != Nobody && !r.misses(&wall.Segment, r.radius+slack) {
				w.stopAt(r, *wall)
			}
			if wall.Piece == 0 {
				break
			}
		}
	}
}

// stopAt shortens a ray to what stands of a wall, less the neck of the ray's own rider.
func (w *World) stopAt(r *ray, wall Wall) {
	owner := w.Rider(wall.Owner)
	if !wall.cutBefore(owner.Tail) || wall.Owner == r.slot && !wall.cutAfter(owner.Ridden-w.Settings.Neck()) {
		return
	}
	r.limit = min(r.limit, wall.sweep(r.from, r.unit, r.radius))
}

// misses reports whether all of s is over a margin to one side of the ray, behind it or beyond it.
func (r *ray) misses(s *Segment, margin float64) bool {
	a, b := s.A.vec().minus(r.from.vec()), s.B.vec().minus(r.from.vec())
	sideA, sideB := r.unit.cross(a), r.unit.cross(b)
	if sideA > margin && sideB > margin || sideA < -margin && sideB < -margin {
		return true
	}
	alongA, alongB := r.unit.dot(a), r.unit.dot(b)
	return alongA < -margin && alongB < -margin || alongA > r.limit+margin && alongB > r.limit+margin
}
