package game

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/bounded"
	"tronio/internal/wire"
	"tronio/systems"
)

// pointsPerRival times a side's pairings with its rivals is the points that take a match.
const pointsPerRival = 5

// maxDeparted bounds the players who are remembered after they have left a match.
const maxDeparted = 64

// match is what the game knows of a match beyond the world's own ecs.Match.
type match struct {
	// Scoring and Target are fixed when it begins.
	Scoring string `json:"scoring"`
	Target  uint32 `json:"target"`
	// TeamWins outlast the players who won them.
	TeamWins [wire.MaxTeams + 1]uint32 `json:"teamWins"`
	Departed []departure               `json:"departed,omitempty"`

	// The winner is noted at once, since a slot can change hands.
	WinnerID   string       `json:"winnerId,omitempty"`
	WinnerTeam int          `json:"winnerTeam,omitempty"`
	Result     *wire.Result `json:"result,omitempty"`
	EndsNow    bool         `json:"endsNow,omitempty"`
	// Again is set in the pause before a round that is played again.
	Again bool `json:"again,omitempty"`

	phase ecs.Phase // This is the one that notePhase last saw.
}

// departure is a player who has left in mid-match, with what they had earned.
type departure struct {
	Player   Player   `json:"player"`
	Progress progress `json:"progress"`
}

// newMatch returns one among some players. With teams, its target of points is for the sum of a
// team's, and the largest team sets it.
func newMatch(settings *wire.RoomSettings, players []Player) match {
	m := match{Scoring: settings.Scoring, Target: uint32(settings.Rounds)}
	if m.Scoring != wire.ByPoints {
		return m
	}
	var sizes [wire.MaxTeams + 1]int
	for i := range players {
		sizes[players[i].Team]++
	}
	side := max(1, slices.Max(sizes[1:]))
	m.Target = uint32(pointsPerRival * side * (len(players) - side))
	return m
}

// points returns a player's in the match: one for each rival outlived, and one for each kill.
func (g *Referee) points(e *entrant) uint32 {
	if g.endless {
		return 0
	}
	return e.Outlived + g.arena.score(e).Kills
}

// deathIsFinal reports whether the dead stay out of a round. Where they do not, riders outlive
// those whom they finish ahead of.
func (g *Referee) deathIsFinal() bool { return !slices.Contains(g.arena.Rules, systems.Comeback) }

// noteDeaths follows up those of the latest tick.
func (g *Referee) noteDeaths() {
	a := &g.arena
	for death := range systems.Crashed(a.World) {
		victim := a.riders[death.Slot]
		victim.lastActive = death.Tick
		if !g.endless && g.deathIsFinal() {
			g.payRivals(victim, func(r *ecs.Rider) bool { return r.Alive })
		}
		g.config.Observer.Finished(victim.ID, Finish{Round: a.World.Match.Round, KillerID: a.IDOf(death.Owner)})
	}
}

// payRivals gives a point to each of a player's rivals that has outlived them.
func (g *Referee) payRivals(beaten *entrant, outlives func(*ecs.Rider) bool) {
	for r := range g.arena.World.Riders() {
		if rival := g.arena.riders[r.Slot]; rival.opposes(beaten) && outlives(r) {
			rival.Outlived++
		}
	}
}

// notePhase follows up a change of phase on the latest tick.
func (g *Referee) notePhase() {
	phase := g.arena.World.Match.Phase
	if phase == g.match.phase {
		return
	}
	g.match.phase = phase
	g.match.Again = false
	g.match.WinnerID = ""
	g.match.WinnerTeam = 0
	switch phase {
	case ecs.Countdown:
		for _, e := range g.arena.entrants {
			e.KillsBefore = g.arena.score(e).Kills
		}
	case ecs.RoundOver:
		g.closeRound()
	case ecs.MatchOver:
		g.decide(wire.EndedByWalkover) // A match that ends in any other way is decided already.
		g.match.WinnerID = g.match.Result.WinnerID
		g.match.WinnerTeam = g.match.Result.WinnerTeam
		g.config.Observer.Ended()
	}
}

func (g *Referee) closeRound() {
	w := g.arena.World
	if !g.deathIsFinal() {
		for beaten := range w.Riders() {
			g.payRivals(g.arena.riders[beaten.Slot], func(r *ecs.Rider) bool { return r.Points > beaten.Points })
		}
	}
	if w.Match.Winner != ecs.Nobody {
		g.awardRound(w.Match.Winner)
	}

	switch {
	case g.match.Scoring == wire.ByPoints && g.leadersPoints() >= g.match.Target:
		g.decide(wire.EndedByTarget)
	case w.Match.Decided && w.Match.Winner == ecs.Nobody:
		g.decide(wire.EndedByDraws)
	case w.Match.Decided:
		g.decide(wire.EndedByTarget)
	}
}

func (g *Referee) awardRound(slot ecs.Slot) {
	w := g.arena.World
	winner := g.arena.riders[slot]
	g.match.WinnerID = winner.ID
	g.match.WinnerTeam = winner.Team
	g.match.TeamWins[winner.Team]++
	for r := range w.Riders() {
		if r.Slot == slot || r.Alive && w.Mates(slot, r.Slot) {
			g.config.Observer.Finished(g.arena.IDOf(r.Slot), Finish{Round: w.Match.Round, Won: true})
		}
	}
}

// noteDeparture keeps what a player who leaves an open match has earned in it.
func (m *match) noteDeparture(rounds *ecs.Match, gone departure) {
	if !rounds.Playing() || m.Result != nil || !gone.Progress.Rode {
		return
	}
	gone.Player.Holds = false // A relay room's server does not know this, and every client must end up with the same.
	m.Departed = bounded.Append(m.Departed, gone, maxDeparted)
}

// welcomeBack gives a player what they had earned before they left this match.
func (m *match) welcomeBack(account string, earned *progress) {
	i := slices.IndexFunc(m.Departed, func(gone departure) bool { return gone.Player.Account == account })
	if i < 0 || m.Result != nil {
		return
	}
	*earned = m.Departed[i].Progress
	m.Departed = slices.Delete(m.Departed, i, i+1)
}
