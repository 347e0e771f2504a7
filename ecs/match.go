package ecs

// Phase is where a match has got to.
type Phase uint8

// These are the phases, in order. Countdown, Round and RoundOver repeat.
const (
	Waiting Phase = iota
	Countdown
	Round
	RoundOver
	MatchOver
)

// Match is the state of play in rounds. A mode with no rounds leaves it zero.
type Match struct {
	Phase Phase
	// Decided is set in the RoundOver that is the match's last.
	Decided bool
	// Round counts from 1.
	Round uint32
	// Draws is how many rounds in a row nobody has won.
	Draws uint32
	// Winner won the round in RoundOver, and the match in MatchOver. It may be Nobody.
	Winner Slot
	// Since is the tick on which the phase began. Until is the one on which it will
	// end, or 0 if that is not known.
	Since, Until int64
}

// Playing reports whether a match has begun and is not over.
func (m *Match) Playing() bool { return m.Phase != Waiting && m.Phase != MatchOver }

// Edge is how much of the floor has gone, as distances from the arena's sides.
type Edge struct {
	// Safe is where the border is now.
	Safe float32 `json:"safe"`
	// Warned is where it will be from the tick FallsAt.
	Warned  float32 `json:"warned"`
	FallsAt int64   `json:"fallsTick"`
}
