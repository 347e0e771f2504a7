package game

import (
	"errors"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// Scores is all of a game but its world and who its players are. The clients of a relay room report it.
type Scores struct {
	Tick    int64                  `json:"tick"`
	Endless bool                   `json:"endless"`
	Rounds  ecs.Match              `json:"rounds"`
	Match   match                  `json:"match"`
	Players map[string]PlayerScore `json:"players"`
}

// PlayerScore is one player's part of Scores.
type PlayerScore struct {
	SavedPlayer
	Alive      bool  `json:"alive,omitempty"`
	Holds      bool  `json:"holds,omitempty"`
	LastActive int64 `json:"lastActive"`
}

// Scores returns them as they are between two updates. They share storage with the game.
func (g *Referee) Scores() Scores {
	a := &g.arena
	s := Scores{Tick: a.World.Tick, Endless: g.endless, Rounds: a.World.Match, Match: g.match, Players: map[string]PlayerScore{}}
	for _, e := range a.entrants {
		score := PlayerScore{SavedPlayer: SavedPlayer{e.progress, e.slot}, Holds: e.Holds, LastActive: e.lastActive}
		score.Score = a.score(e)
		score.Alive = e.slot != ecs.Nobody && a.World.Rider(e.slot).Alive
		s.Players[e.ID] = score
	}
	return s
}

var errSenseless = errors.New("the scores are not those of this game")

// vet readies scores that a client has reported of the game under way. Clients supply only numbers:
// every text is replaced with the server's own, so that none gets round the cleaning of names.
func (s *Start) vet(reported *Scores) error {
	rounds := &reported.Rounds
	m := &reported.Match
	switch {
	case reported.Endless != s.Scores.Endless, rounds.Phase > ecs.MatchOver:
		return errSenseless
	case reported.Endless != (rounds.Phase == ecs.Waiting), reported.Endless && m.Result != nil:
		return errSenseless
	case rounds.Phase == ecs.MatchOver && m.Result == nil:
		return errSenseless
	case rounds.Until < 0 || rounds.Until > s.Scores.Tick+ecs.Minute:
		return errSenseless
	case !isTeam(m.WinnerTeam) || len(m.Departed) > maxDeparted:
		return errSenseless
	}

	m.Scoring = s.Scores.Match.Scoring
	m.Target = s.Scores.Match.Target
	if s.player(m.WinnerID) == nil {
		m.WinnerID = ""
	}
	m.Departed = slices.DeleteFunc(m.Departed, func(gone departure) bool { return s.player(gone.Player.ID) == nil })
	for i := range m.Departed {
		m.Departed[i].Player = *s.player(m.Departed[i].Player.ID)
	}
	if m.Result == nil {
		return nil
	}
	return s.vetResult(m.Result)
}

var endings = []string{wire.EndedByTarget, wire.EndedByDraws, wire.EndedByWalkover, wire.EndedByServer}

func (s *Start) vetResult(result *wire.Result) error {
	if !slices.Contains(endings, result.Ending) || !isTeam(result.WinnerTeam) || len(result.Sides) > wire.MaxTeams {
		return errSenseless
	}
	for _, side := range result.Sides {
		if !isTeam(side.Team) || side.Place < 1 || side.Place > len(result.Sides) {
			return errSenseless
		}
	}
	result.Mode = s.Settings.Mode
	result.Scoring = s.Scores.Match.Scoring
	result.Target = s.Scores.Match.Target

	lines := []wire.PlayerResult{}
	listed := map[string]bool{}
	for _, line := range result.Players {
		if listed[line.ID] || line.Place < 1 || line.Place > len(result.Players)+wire.MaxTeams {
			return errSenseless
		}
		if p := s.player(line.ID); p != nil {
			p.describe(&line)
			lines = append(lines, line)
			listed[line.ID] = true
		}
	}
	result.Players = lines
	if !listed[result.WinnerID] {
		result.WinnerID = ""
	}
	return nil
}

// describe says whose a line of a result is.
func (p *Player) describe(line *wire.PlayerResult) {
	line.ID = p.ID
	line.Name = p.Name
	line.Color = p.Color
	line.Shape = p.Shape
	line.Bot = p.Bot
	line.Team = p.Team
}
