package wire

import "tronio/ecs"

// These are the parts of messages that only large arenas have. See docs/protocol-modes.md.

// Rect is a block of floor. Left and Top are in it; Right and Bottom are not.
type Rect struct {
	Left   int32 `json:"left"`
	Top    int32 `json:"top"`
	Right  int32 `json:"right"`
	Bottom int32 `json:"bottom"`
}

// Has reports whether a point is in the block.
func (r Rect) Has(p ecs.Point) bool {
	return p.X >= float32(r.Left) && p.X < float32(r.Right) && p.Y >= float32(r.Top) && p.Y < float32(r.Bottom)
}

// Corners returns the top left and the bottom right.
func (r Rect) Corners() (ecs.Point, ecs.Point) {
	return ecs.Point{X: float32(r.Left), Y: float32(r.Top)}, ecs.Point{X: float32(r.Right), Y: float32(r.Bottom)}
}

// MapSide is the number of squares along a side of Leaderboard.Map.
const MapSide = 16

// Leaderboard sums up the whole arena for a client that sees only part.
type Leaderboard struct {
	Type string `json:"type"`
	Tick int64  `json:"tick"`
	// Riders counts the living, and Rank is the client's own place among them, from 1.
	Riders  int      `json:"riders"`
	Rank    int      `json:"rank,omitempty"`
	Leaders []Leader `json:"leaders"`
	// Map has a digit for each square of the arena, row by row: 0 if no head is there,
	// up to 9 for the most crowded.
	Map string `json:"map"`
}

// Leader is one of the riders with the highest scores.
type Leader struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Score uint32 `json:"score"`
	Bot   bool   `json:"bot,omitempty"`
}
