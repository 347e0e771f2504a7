package ecs

import "math"

// Point is a place in the arena, or a step between two.
type Point struct{ X, Y float32 }

// Plus returns p moved by step.
func (p Point) Plus(step Point) Point { return Point{p.X + step.X, p.Y + step.Y} }

// Ahead returns the point at a distance from p along h.
func (p Point) Ahead(h Heading, distance float64) Point {
	return p.vec().plus(h.unit().scale(distance)).point()
}

// Distance returns the distance from p to q.
func (p Point) Distance(q Point) float64 { return q.vec().minus(p.vec()).length() }

// Segment is the straight line from A to B.
type Segment struct{ A, B Point }

// distanceSq returns the squared distance from p to the nearest point of s. It
// is exact at the ends, so two heads are always equally far from each other.
func (s Segment) distanceSq(p Point) float64 {
	line, fromA := s.B.vec().minus(s.A.vec()), p.vec().minus(s.A.vec())
	along, lengthSq := fromA.dot(line), line.dot(line)
	if along <= 0 {
		return fromA.dot(fromA)
	}
	if along >= lengthSq {
		fromB := fromA.minus(line)
		return fromB.dot(fromB)
	}
	across := fromA.cross(line)
	return across * across / lengthSq
}

// nearest returns the point of s that is nearest to p.
func (s Segment) nearest(p Point) Point {
	line := s.B.vec().minus(s.A.vec())
	along := p.vec().minus(s.A.vec()).dot(line)
	if along <= 0 {
		return s.A
	}
	return s.A.vec().plus(line.scale(min(1, along/line.dot(line)))).point()
}

// Distance returns the distance between the nearest points of s and t.
func (s Segment) Distance(t Segment) float64 {
	if s.separates(t.A, t.B) && t.separates(s.A, s.B) {
		return 0
	}
	return math.Sqrt(min(s.distanceSq(t.A), s.distanceSq(t.B), t.distanceSq(s.A), t.distanceSq(s.B)))
}

// separates reports whether p and q lie on opposite sides of the line through s.
func (s Segment) separates(p, q Point) bool {
	line := s.B.vec().minus(s.A.vec())
	return line.cross(p.vec().minus(s.A.vec()))*line.cross(q.vec().minus(s.A.vec())) < 0
}

// sweep returns how far a disc can move from a point along a unit vector before
// it touches s: 0 if it does already, +Inf if it never will.
func (s Segment) sweep(from Point, unit vec, radius float64) float64 {
	// In the disc's own frame it starts at the origin and moves along x.
	a := s.A.vec().minus(from.vec())
	b := s.B.vec().minus(from.vec())
	a, b = vec{unit.dot(a), unit.cross(a)}, vec{unit.dot(b), unit.cross(b)}
	if a.y >= radius && b.y >= radius || a.y <= -radius && b.y <= -radius {
		return math.Inf(1)
	}
	radiusSq := float64(radius * radius)
	if s.distanceSq(from) < radiusSq {
		return 0
	}
	reach := math.Inf(1)
	for _, end := range [2]vec{a, b} {
		if gap := radiusSq - float64(end.y*end.y); gap > 0 && end.x > 0 {
			reach = min(reach, end.x-math.Sqrt(gap))
		}
	}
	if line := b.minus(a); line.y != 0 {
		x := (a.cross(line) - math.Copysign(radius*line.length(), line.y)) / line.y
		if along := (vec{x, 0}).minus(a).dot(line); x >= 0 && along > 0 && along < line.dot(line) {
			reach = min(reach, x)
		}
	}
	return max(reach, 0)
}

// vec is a point at working precision. The conversions around its products keep
// the compiler from fusing them with a sum.
type vec struct{ x, y float64 }

func (p Point) vec() vec          { return vec{float64(p.X), float64(p.Y)} }
func (v vec) point() Point        { return Point{float32(v.x), float32(v.y)} }
func (v vec) plus(w vec) vec      { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec     { return vec{v.x - w.x, v.y - w.y} }
func (v vec) scale(k float64) vec { return vec{float64(v.x * k), float64(v.y * k)} }
func (v vec) dot(w vec) float64   { return float64(v.x*w.x) + float64(v.y*w.y) }
func (v vec) cross(w vec) float64 { return float64(v.x*w.y) - float64(v.y*w.x) }
func (v vec) length() float64     { return math.Sqrt(v.dot(v)) }

// DistanceTo returns the distance from the nearest point of s to p.
func (s Segment) DistanceTo(p Point) float64 { return math.Sqrt(s.distanceSq(p)) }

// Within reports whether s and t are less than a gap apart. It is quick where their boxes are not.
func (s Segment) Within(t Segment, gap float64) bool {
	margin := float32(gap + slack)
	if isApart(s.A.X, s.B.X, t.A.X, t.B.X, margin) || isApart(s.A.Y, s.B.Y, t.A.Y, t.B.Y, margin) {
		return false
	}
	return s.Distance(t) < gap
}

// isApart reports whether the span from a to b is over a margin from the span from c to d.
func isApart(a, b, c, d, margin float32) bool {
	return min(a, b)-max(c, d) > margin || min(c, d)-max(a, b) > margin
}
