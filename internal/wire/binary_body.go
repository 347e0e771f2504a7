package wire

import (
	"math"
	"slices"

	"tronio/ecs"
)

// snakeBody is the part of a track that predicts where a shortening trail ends.
type snakeBody struct {
	// walls starts with the wall that has the tail, which is kept uncut.
	walls []bodyWall
	tail  Tail
	moved bool // The tail has moved. Updates have a tail only from then on.
}

// bodyWall is a wall whose Ridden has no fixed origin, so only differences of Ridden mean anything.
type bodyWall struct {
	ecs.Wall
	length float64 // This is the length as the wall's rider counted it.
}

func (b *snakeBody) begin(rules *Rules, p *Full) {
	*b = snakeBody{walls: slices.Grow(b.walls[:0], len(p.Walls)/4), tail: Tail{p.FirstWall, p.OpenX, p.OpenY}}
	b.add(rules, p.Walls, 0, 0)
	if len(b.walls) > 0 {
		b.tail.X, b.tail.Y = p.Walls[0], p.Walls[1]
	}
}

// add takes walls that were laid at the usual speed, or at one of two others.
func (b *snakeBody) add(rules *Rules, flat []float32, speed, otherSpeed float32) {
	for ; len(flat) >= 4; flat = flat[4:] {
		b.walls = append(b.walls, b.next(rules, SegmentOf(flat), speed, otherSpeed))
	}
}

// next returns a segment as the next wall.
func (b *snakeBody) next(rules *Rules, s ecs.Segment, speed, otherSpeed float32) bodyWall {
	length := ridden(rules, s, speed, otherSpeed)
	wall := bodyWall{ecs.Wall{Segment: s, Ridden: length}, length}
	if n := len(b.walls); n > 0 {
		wall.Ridden += b.walls[n-1].Ridden
	}
	return wall
}

// ridden returns the length of a wall as its rider counted it, step by rounded step.
// Sums of these are exact, so it does not matter where they start.
func ridden(rules *Rules, s ecs.Segment, speed, otherSpeed float32) float64 {
	length := s.A.Distance(s.B)
	for _, speed := range [...]float32{speed, otherSpeed, rules.PlayerSpeed} {
		if speed == 0 {
			continue
		}
		if steps := math.Round(length / float64(speed)); steps >= 1 && math.Abs(length/steps-float64(speed)) < 0.01 {
			step := ecs.Point{X: rules.Snap(float64(s.B.X-s.A.X) / steps), Y: rules.Snap(float64(s.B.Y-s.A.Y) / steps)}
			return float64(steps * float64(float32(step.Distance(ecs.Point{}))))
		}
	}
	return float64(math.Round(length*lattice) / lattice)
}

// body writes what a snakeBody has that begin cannot work out from a full player: the uncut start of
// its oldest wall, and the lengths of those that were not laid at the usual speed.
func (w *writer) body(rules *Rules, b *snakeBody) {
	if len(b.walls) == 0 {
		return
	}
	w.near(b.walls[0].A, b.walls[0].B)
	for i := 1; i < len(b.walls); i++ {
		if wall := b.walls[i]; wall.length != ridden(rules, wall.Segment, 0, 0) {
			w.uint(uint64(i))
			w.float64(wall.length)
		}
	}
	w.uint(0)
}

func (r *reader) body(b *snakeBody) {
	if len(b.walls) == 0 {
		return
	}
	b.walls[0].A = r.near(b.walls[0].B) // Only differences of Ridden count, so that can stay.
	for i := r.below(len(b.walls)); i > 0; i = r.below(len(b.walls)) {
		b.walls[i].length = r.float64()
	}
	for i := 1; i < len(b.walls); i++ {
		b.walls[i].Ridden = b.walls[i-1].Ridden + b.walls[i].length
	}
}

// follow returns the tail at a length behind the end of the open wall, or the present
// one if that is further on, and whether updates have it.
func (b *snakeBody) follow(open ecs.Wall, length float64) (Tail, bool) {
	target := open.Ridden - length
	i := slices.IndexFunc(b.walls, func(wall bodyWall) bool { return wall.Ridden > target })
	wall := open
	if i >= 0 {
		wall = b.walls[i].Wall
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
func (b *snakeBody) lengthTo(tail Tail, open ecs.Wall) int64 {
	wall := open
	if i := int(tail.Wall - b.tail.Wall); i >= 0 && i < len(b.walls) {
		wall = b.walls[i].Wall
	}
	return max(0, int64(math.Round(open.Ridden-wall.Ridden+wall.B.Distance(ecs.Point{X: tail.X, Y: tail.Y}))))
}

func (b *snakeBody) setTail(tail Tail, moved bool) {
	b.moved = moved
	if moved {
		b.walls = slices.Delete(b.walls, 0, max(0, min(int(tail.Wall-b.tail.Wall), len(b.walls))))
		b.tail = tail
	}
}
