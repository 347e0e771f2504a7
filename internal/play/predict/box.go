package predict

import (
	"math"

	"tronio/ecs"
)

// box is an upright rectangle. Its methods use plain comparisons, because min and max
// on floats are function calls in WebAssembly.
type box struct{ low, high ecs.Point }

// noBox holds no point yet.
var noBox = box{ecs.Point{X: math.MaxFloat32, Y: math.MaxFloat32}, ecs.Point{X: -math.MaxFloat32, Y: -math.MaxFloat32}}

func (b *box) add(p ecs.Point) {
	if p.X < b.low.X {
		b.low.X = p.X
	}
	if p.X > b.high.X {
		b.high.X = p.X
	}
	if p.Y < b.low.Y {
		b.low.Y = p.Y
	}
	if p.Y > b.high.Y {
		b.high.Y = p.Y
	}
}

func (b box) grown(by float32) box {
	return box{b.low.Plus(ecs.Point{X: -by, Y: -by}), b.high.Plus(ecs.Point{X: by, Y: by})}
}

// meets reports whether the box overlaps the box around a segment.
func (b box) meets(s ecs.Segment) bool {
	return (s.A.X >= b.low.X || s.B.X >= b.low.X) && (s.A.X <= b.high.X || s.B.X <= b.high.X) &&
		(s.A.Y >= b.low.Y || s.B.Y >= b.low.Y) && (s.A.Y <= b.high.Y || s.B.Y <= b.high.Y)
}
