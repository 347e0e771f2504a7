package room

import (
	"tronio/ecs"
	"tronio/systems"
)

// settle reports whether the match is over, decided or about to be concluded. The
// first time that holds it fixes the result, so that nobody changes it by leaving.
func (r *Room) settle() bool {
	m := r.world.Match
	ending := r.InMatch() && (m.Decided || r.flow.next == conclude)
	if !ending && m.Phase != ecs.MatchOver {
		return false
	}
	if r.flow.result == nil {
		if ending {
			m.Winner = systems.Leader(r.world)
		}
		r.flow.result = &Event{Round: m.Round, WinnerID: r.idOf(m.Winner), Members: r.Members()}
	}
	return true
}

// reportResult tells the observer of the settled result, once for each match.
func (r *Room) reportResult() {
	if !r.flow.reported {
		r.flow.reported = true
		r.observe(MatchEnded, nil, *r.flow.result)
	}
}
