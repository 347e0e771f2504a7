package wire

import (
	"math"
	"slices"

	"tronio/ecs"
)

// body is the part of a track that foresees a snake's tail.
type body struct {
	// walls are those from the tail's on, whole. Their Ridden counts from anywhere.
	walls []ecs.Wall
	tail  Tail
	moved bool // updates have a tail only once it has
}

func (b *body) begin(rules *Rules, p *Full) {
	*b = body{walls: slices.Grow(b.walls[:0], len(p.Walls)/4), tail: Tail{p.FirstWall, p.OpenX, p.OpenY}}
	if b.add(rules, p.Walls); len(b.walls) > 0 {
		b.tail.X, b.tail.Y = p.Walls[0], p.Walls[1]
	}
}

func (b *body) add(rules *Rules, flat []float32) {
	for ; len(flat) >= 4; flat = flat[4:] {
		b.walls = append(b.walls, b.wall(rules, SegmentOf(flat)))
	}
}

// wall returns a segment as the next wall.
func (b *body) wall(rules *Rules, s ecs.Segment) ecs.Wall {
	wall := ecs.Wall{Segment: s, Ridden: ridden(rules, s)}
	if n := len(b.walls); n > 0 {
		wall.Ridden += b.walls[n-1].Ridden
	}
	return wall
}

// ridden returns the length of a wall as its rider counted it, step by rounded step.
// Sums of these are exact, so it does not matter where they start.
func ridden(rules *Rules, s ecs.Segment) float64 {
	length := s.A.Distance(s.B)
	for _, speed := range [2]float32{rules.PlayerSpeed, rules.PlayerSpeed * rules.DashFactor} {
		if steps := math.Round(length / float64(speed)); steps >= 1 && math.Abs(length/steps-float64(speed)) < 0.01 {
			step := ecs.Point{X: rules.Snap(float64(s.B.X-s.A.X) / steps), Y: rules.Snap(float64(s.B.Y-s.A.Y) / steps)}
			return float64(steps * float64(float32(step.Distance(ecs.Point{}))))
		}
	}
	return float64(math.Round(length*lattice) / lattice)
}

// follow returns the tail at a length behind the end of the open wall, or the present
// one if that is further on, and whether updates have it.
func (b *body) follow(open ecs.Wall, length float64) (Tail, bool) {
	target := open.Ridden - length
	i := slices.IndexFunc(b.walls, func(wall ecs.Wall) bool { return wall.Ridden > target })
	wall := open
	if i >= 0 {
		wall = b.walls[i]
	} else {
		i = len(b.walls)
	}
	rest := wall.Ridden - target
	if wall.A == wall.B || i == 0 && rest >= wall.B.Distance(ecs.Point{X: b.tail.X, Y: b.tail.Y}) {
		return b.tail, b.moved
	}
	at := wall.A
	if rest < wall.A.Distance(wall.B) {
		at = wall.At(target)
	}
	return Tail{b.tail.Wall + int32(i), at.X, at.Y}, true
}

// lengthTo returns the whole length nearest to that from a tail to the end of the open wall.
func (b *body) lengthTo(tail Tail, open ecs.Wall) uint32 {
	wall := open
	if i := int(tail.Wall - b.tail.Wall); i >= 0 && i < len(b.walls) {
		wall = b.walls[i]
	}
	return uint32(math.Round(open.Ridden - wall.Ridden + wall.B.Distance(ecs.Point{X: tail.X, Y: tail.Y})))
}

func (b *body) setTail(tail Tail, moved bool) {
	if b.moved = moved; moved {
		b.walls = slices.Delete(b.walls, 0, max(0, min(int(tail.Wall-b.tail.Wall), len(b.walls))))
		b.tail = tail
	}
}
