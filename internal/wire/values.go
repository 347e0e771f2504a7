package wire

import (
	"math"

	"tronio/ecs"
)

// These limit what a server says, in either codec.
const (
	// maxCoordinate is four times the side of the largest arena.
	maxCoordinate = 1 << 20
	// maxTick is 148,000 years. A float64 up to there still has a tick's fraction.
	maxTick = 1 << 48
)

func isTick(tick int64) bool { return tick >= -maxTick && tick <= maxTick }

// isSpeed keeps a step finite. It is false for NaN.
func isSpeed(speed float32) bool { return speed >= 0 && speed <= 1000 }

func areCoordinates(values ...float32) bool {
	for _, v := range values {
		if !(v >= -maxCoordinate && v <= maxCoordinate) { // This refuses NaN too.
			return false
		}
	}
	return true
}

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
