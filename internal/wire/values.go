package wire

import (
	"math"

	"tronio/ecs"
)

// AppendWall appends a wall to a flat list such as Full.Walls.
func AppendWall(flat []float32, s ecs.Segment) []float32 {
	return append(flat, s.A.X, s.A.Y, s.B.X, s.B.Y)
}

// SegmentOf returns the first wall of a flat list.
func SegmentOf(flat []float32) ecs.Segment {
	return ecs.Segment{A: ecs.Point{X: flat[0], Y: flat[1]}, B: ecs.Point{X: flat[2], Y: flat[3]}}
}

// StateOf returns the Brief.State of a rider.
func StateOf(alive bool) string {
	if alive {
		return Alive
	}
	return Dead
}

// Milliseconds returns the Update.Time of a tick.
func Milliseconds(tick int64) float64 { return math.Round(float64(tick)*1e6/ecs.TickRate) / 1e3 }

// OpenStart returns where the open wall starts, given where it did before the update.
func (m *Moving) OpenStart(before ecs.Point) ecs.Point {
	if m.OpenX != nil && m.OpenY != nil {
		return ecs.Point{X: *m.OpenX, Y: *m.OpenY}
	}
	if n := len(m.NewSegments); n >= 4 {
		return SegmentOf(m.NewSegments[n-4:]).B
	}
	return before
}
