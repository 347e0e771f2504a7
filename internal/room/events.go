package room

import "tronio/internal/wire"

// EventKind says what an Event is.
type EventKind uint8

// Kinds of event. All but MatchEnded are about one person, never a bot or a spectator.
const (
	Joined EventKind = iota
	Reconnected
	Left
	Finished // a life, by a crash or by winning the round
	MatchEnded
)

// Reasons for leaving.
const (
	LoggedOut = "logout"
	TimedOut  = "timeout"
	WasKicked = "kicked"
)

// Event is something that happened, for Config.Observe.
type Event struct {
	Kind   EventKind
	Member wire.Member

	// For Left.
	Reason string

	// For Finished. Round is 0 in a mode with none.
	Round    uint32
	Won      bool
	Points   uint32
	KillerID string

	// For MatchEnded, with Round.
	WinnerID string
	Members  []wire.Member
}

func (r *Room) observe(kind EventKind, p *player, event Event) {
	if r.config.Observe == nil || p != nil && p.role != person {
		return
	}
	event.Kind = kind
	if p != nil {
		event.Member = r.member(p)
		event.Points = r.score(p).Points
	}
	r.config.Observe(event)
}
