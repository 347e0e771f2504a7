package game

import (
	"cmp"

	"tronio/ecs"
	"tronio/internal/wire"
)

var phaseNames = [...]string{
	ecs.Waiting: wire.PhaseLobby, ecs.Countdown: wire.PhaseCountdown, ecs.Round: wire.PhaseRound,
	ecs.RoundOver: wire.PhaseRoundOver, ecs.MatchOver: wire.PhaseMatchOver,
}

// Status implements Game.
func (g *Referee) Status() Status {
	w := g.arena.World
	s := g.match.status(w.Tick, g.endless, &w.Match)
	s.RoundIsDue = g.pauseIsEnding() && !s.Decided
	return s
}

// status returns all of one but RoundIsDue.
func (m *match) status(tick int64, endless bool, rounds *ecs.Match) Status {
	s := Status{
		Tick: tick, Phase: phaseNames[rounds.Phase], Endless: endless, InMatch: rounds.Playing(),
		Round: rounds.Round, EndsTick: rounds.Until,
		WinnerID: m.WinnerID, WinnerTeam: m.WinnerTeam, Target: m.Target, Decided: m.Result != nil,
	}
	if endless {
		s.Phase = wire.PhaseRound
	}
	return s
}

// Tally implements Game.
func (g *Referee) Tally(id string) Tally {
	e := g.arena.byID[id]
	if e == nil {
		return Tally{}
	}
	earned := e.progress
	earned.Score = g.arena.score(e)
	t := earned.tally(g.endless)
	t.Alive = e.slot != ecs.Nobody && g.arena.World.Rider(e.slot).Alive
	t.Autopilot = g.onAutopilot(e)
	t.Awaited = e.WantsRider && e.slot == ecs.Nobody
	return t
}

// tally returns the part of one that does not depend on a rider.
func (p *progress) tally(endless bool) Tally {
	t := Tally{Score: p.Score, RoundKills: p.Score.Kills - p.KillsBefore, Benched: p.Benched}
	if !endless {
		t.Points = p.Outlived + p.Score.Kills
	}
	return t
}

// Describe implements Game. In the lobby's part, EndsTick is when a match starts by itself, and Decided
// is set if there are too few players for another round.
func (g *Referee) Describe(room *wire.Room) {
	status := g.Status()
	room.Tick = status.Tick
	room.Phase = status.Phase
	room.Round = status.Round
	room.EndsTick = cmp.Or(status.EndsTick, room.EndsTick)
	room.WinnerID = status.WinnerID
	room.WinnerTeam = status.WinnerTeam
	room.Target = status.Target
	room.Decided = status.Phase == wire.PhaseRoundOver && (status.Decided || room.Decided)
	room.Again = g.match.Again
	room.Sides = g.sides(room.Sides[:0])
	if status.Decided || status.Playing() {
		room.Result = g.match.Result
	}
	for i := range room.Members {
		tally := g.Tally(room.Members[i].ID)
		tally.Describe(&room.Members[i])
	}
}

// Playing reports whether a match or endless play is on.
func (s Status) Playing() bool { return s.Endless || s.InMatch }
