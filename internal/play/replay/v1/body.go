package v1

import (
	"math"
	"slices"

	"tronio/internal/wire"
)

// body is the part of a track that foresees a snake's tail.
type body struct {
	// walls are those from the tail's on, whole. Their ridden counts from anywhere.
	walls []wall
	tail  wire.Tail
	moved bool // Updates have a tail only once it has moved.
}

func tailOf(number int32, at point) wire.Tail { return wire.Tail{Wall: number, X: at.X, Y: at.Y} }

func (b *body) begin(rules *rules, p *wire.Full) {
	*b = body{walls: slices.Grow(b.walls[:0], len(p.Walls)/4), tail: tailOf(p.FirstWall, point{p.OpenX, p.OpenY})}
	b.add(rules, p.Walls)
	if len(b.walls) > 0 {
		b.tail = tailOf(p.FirstWall, b.walls[0].A)
	}
}

func (b *body) add(rules *rules, flat []float32) {
	for ; len(flat) >= 4; flat = flat[4:] {
		b.walls = append(b.walls, b.next(rules, segmentOf(flat)))
	}
}

// next returns a segment as the wall after the last.
func (b *body) next(rules *rules, s segment) wall {
	w := wall{s, ridden(rules, s)}
	if n := len(b.walls); n > 0 {
		w.ridden += b.walls[n-1].ridden
	}
	return w
}

// ridden returns the length of a wall as its rider counted it, step by rounded step.
// Sums of these are exact, so it does not matter where they start.
func ridden(rules *rules, s segment) float64 {
	length := s.A.distance(s.B)
	for _, dashing := range [...]bool{false, true} {
		speed := float64(rules.speed(dashing))
		if steps := math.Round(length / speed); steps >= 1 && math.Abs(length/steps-speed) < 0.01 {
			step := point{rules.snap(float64(s.B.X-s.A.X) / steps), rules.snap(float64(s.B.Y-s.A.Y) / steps)}
			return float64(steps * float64(float32(step.distance(point{}))))
		}
	}
	return float64(math.Round(length*lattice) / lattice)
}

// follow returns the tail at a length behind the end of the open wall, or the present
// one if that is further on, and whether updates have it.
func (b *body) follow(open wall, length float64) (wire.Tail, bool) {
	target := open.ridden - length
	i := slices.IndexFunc(b.walls, func(w wall) bool { return w.ridden > target })
	w := open
	if i >= 0 {
		w = b.walls[i]
	} else {
		i = len(b.walls)
	}

	rest := w.ridden - target
	if w.A == w.B || i == 0 && rest >= w.B.distance(point{b.tail.X, b.tail.Y}) {
		return b.tail, b.moved
	}
	at := w.A
	if rest < w.A.distance(w.B) {
		at = w.at(target)
	}
	return tailOf(b.tail.Wall+int32(i), at), true
}

func (b *body) setTail(tail wire.Tail, moved bool) {
	b.moved = moved
	if moved {
		passed := max(0, min(int(tail.Wall-b.tail.Wall), len(b.walls)))
		b.walls = slices.Delete(b.walls, 0, passed)
		b.tail = tail
	}
}
