package wire

import "tronio/ecs"

// These are the parts of messages that classic does not have. See docs/protocol-modes.md.

// Tail says that the walls numbered below Wall are gone, and where that one starts.
type Tail struct {
	Wall int32   `json:"wall"`
	X    float32 `json:"x"`
	Y    float32 `json:"y"`
}

// Item is an ecs.Item. The catalog says how its kind is drawn.
type Item struct {
	ID   uint32  `json:"id"`
	Kind string  `json:"kind"`
	X    float32 `json:"x"`
	Y    float32 `json:"y"`
	// FromX and FromY are for what flies. No rider is ever at 0.
	FromX float32 `json:"fromX,omitempty"`
	FromY float32 `json:"fromY,omitempty"`
	// Tick and UntilTick are for one whose time is limited.
	Tick      int64 `json:"tick,omitempty"`
	UntilTick int64 `json:"untilTick,omitempty"`
	// FromSize and Size are the radius on those two ticks, for one that has its own.
	FromSize float32 `json:"fromSize,omitempty"`
	Size     float32 `json:"size,omitempty"`
}

// ItemOf describes an item.
func ItemOf(item ecs.Item) Item {
	d := Item{
		ID: item.ID, Kind: item.Kind, X: item.At.X, Y: item.At.Y,
		FromX: item.From.X, FromY: item.From.Y, FromSize: item.FromSize, Size: item.Size,
	}
	if item.Until != 0 {
		d.Tick, d.UntilTick = item.Since, item.Until
	}
	return d
}

// Items is every item, in a snapshot.
type Items struct {
	Type  string `json:"type"`
	Items []Item `json:"items"`
}

// Effect is a moment to show. It changes no state.
type Effect struct {
	Kind     string  `json:"kind"`
	Tick     int64   `json:"tick"`
	X        float32 `json:"x"`
	Y        float32 `json:"y"`
	Radius   float32 `json:"radius,omitempty"`
	PlayerID string  `json:"playerId,omitempty"`
}
