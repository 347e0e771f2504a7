package wire

// These are the parts of messages that only party and snake have. See
// docs/protocol-modes.md.

// Powers is a rider's moves and pickup. Each tick is in the future, or left out.
type Powers struct {
	JumpUntil  int64  `json:"jumpUntil,omitempty"`
	JumpReady  int64  `json:"jumpReady,omitempty"`
	DashUntil  int64  `json:"dashUntil,omitempty"`
	DashReady  int64  `json:"dashReady,omitempty"`
	Holds      string `json:"holds,omitempty"`
	HoldsUntil int64  `json:"holdsUntil,omitempty"`
	FireReady  int64  `json:"fireReady,omitempty"`
	SlideUntil int64  `json:"slideUntil,omitempty"`
}

// Tail says that the walls numbered below Wall are gone, and where that one starts.
type Tail struct {
	Wall int32   `json:"wall"`
	X    float32 `json:"x"`
	Y    float32 `json:"y"`
}

// Item is fruit, a pickup, a shot or a charge.
type Item struct {
	ID   uint32  `json:"id"`
	Kind string  `json:"kind"`
	X    float32 `json:"x"`
	Y    float32 `json:"y"`
	// FromX and FromY are for what flies. No rider is ever at 0.
	FromX float32 `json:"fromX,omitempty"`
	FromY float32 `json:"fromY,omitempty"`
	// Tick and UntilTick are for all but fruit.
	Tick      int64 `json:"tick,omitempty"`
	UntilTick int64 `json:"untilTick,omitempty"`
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
