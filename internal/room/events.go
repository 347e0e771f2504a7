package room

import (
	"slices"

	"tronio/internal/lobby"
	"tronio/internal/wire"
)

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

// Event is something that happened, for Config.Observe.
type Event struct {
	Kind   EventKind
	Member wire.Member

	// Device is the person's, if they have one. Conn is 0 unless their login has been answered.
	// Alive is set while the player's rider is. A saved room has no event with these.
	Device string `json:"-"`
	Conn   ConnID `json:"-"`
	Alive  bool   `json:"-"`

	// For Left: one of package lobby's reasons.
	Reason string

	// For Finished. Round is 0 in a mode with none.
	Round    uint32
	Won      bool
	Points   uint32
	KillerID string

	// For MatchEnded, with Round. All are as of the moment when the match was decided.
	WinnerID  string
	Members   []wire.Member
	Result    *wire.Result
	Standings []wire.Standing
}

func (r *Room) observe(kind EventKind, p *lobby.Player, event Event) {
	if r.config.Observe == nil || p.IsBot() {
		return
	}
	event.Kind = kind
	event.Member = r.member(p)
	tally := r.game.Tally(p.ID)
	event.Points = tally.Score.Points
	event.Alive = tally.Alive
	event.Device = p.Guest.Device
	if l := r.byGuest[p.Guest]; l != nil && !slices.Contains(r.joining, l) {
		event.Conn = l.conn
	}
	r.config.Observe(event)
}

// reportEnding tells the observer of a match that is decided, once.
func (r *Room) reportEnding() {
	if r.ending != nil && !r.reported && r.config.Observe != nil {
		r.config.Observe(*r.ending)
	}
	r.reported = r.ending != nil
}
