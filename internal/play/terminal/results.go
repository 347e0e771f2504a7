package terminal

import (
	"fmt"
	"slices"

	"tronio/internal/wire"
)

// podium has the colours of the first places: gold, silver and bronze.
var podium = [...]color{gold, 0xd5deeb, 0xe0955a}

func placeColumn(place int) line {
	paint := dim
	if place >= 1 && place <= len(podium) {
		paint = podium[place-1]
	}
	return say(fmt.Sprintf("%2d ", place), paint)
}

// numberColumns sets numbers, or their headings, in columns.
func numberColumns(paint color, values ...any) (l line) {
	for _, value := range values {
		l = append(l, span{fmt.Sprintf("%8v", value), paint})
	}
	return l
}

// playerColumn is a name, with a word on whose it is.
func playerColumn(s *scene, id string, name span, bot, left bool) line {
	l := line{name}
	switch {
	case id == s.world.Me:
		l = append(l, span{" you", white})
	case left:
		l = append(l, span{" left", dim})
	case bot:
		l = append(l, span{" bot", dim})
	}
	return l.padded(playerColumns)
}

const playerColumns = nameColumns + len(" left ")

// resultSheet has the teams and each player's line in the last match. It has no name if there was none.
func resultSheet(s *scene) (sh sheet) {
	result := s.room.Result
	if result == nil {
		return sh
	}
	sh.name = "Result"
	indent := placeColumn(0).width() + playerColumns
	if len(result.Sides) > 0 {
		indent += teamColumns
	}
	sh.heading = []line{slices.Concat(line{}.padded(indent), numberColumns(dim, "points", "wins", "kills"))}
	for _, side := range result.Sides {
		name := append(placeColumn(side.Place), teamName(side.Team))
		sh.heading = append(sh.heading, slices.Concat(name.padded(indent), numberColumns(white, side.Points, side.Wins)))
	}
	if len(result.Sides) > 0 {
		sh.heading = append(sh.heading, nil)
	}

	for _, p := range result.Players {
		place := placeColumn(p.Place)
		if p.Team != 0 {
			place = line{}.padded(place.width()) // It is the team's, which is above.
		}
		sh.rows = append(sh.rows, sheetRow{p.ID, slices.Concat(
			place, playerColumn(s, p.ID, named(p.Name, p.Color), p.Bot, p.Left), teamColumn(p.Team),
			numberColumns(white, p.Points, p.Wins, p.Kills), say("  ", dim), readiness(s.member(p.ID)),
		)})
	}
	return sh
}

// standingsSheet adds up the room's matches. It has no name before the first.
func standingsSheet(s *scene) (sh sheet) {
	if len(s.room.Standings) == 0 {
		return sh
	}
	sh.name = "Standings"
	sh.heading = []line{slices.Concat(line{}.padded(placeColumn(0).width()+playerColumns), numberColumns(dim, "points", "won", "played"))}
	place := 0
	for i, p := range s.room.Standings {
		if i == 0 || p.Points != s.room.Standings[i-1].Points || p.Wins != s.room.Standings[i-1].Wins {
			place = i + 1
		}
		sh.rows = append(sh.rows, sheetRow{p.ID, slices.Concat(
			placeColumn(place), playerColumn(s, p.ID, named(p.Name, p.Color), p.Bot, p.ID == "" && !p.Bot),
			numberColumns(white, p.Points, p.Wins, p.Matches),
		)})
	}
	return sh
}

func teamName(team int) span { return span{wire.TeamLabel(team), parseColor(wire.TeamColors[team])} }

// endings explain those of a match that nobody took to its target.
var endings = map[string]string{
	wire.EndedByDraws:    "three draws in a row",
	wire.EndedByWalkover: "no rival was left",
	wire.EndedByServer:   "the server ended it",
}

// matchHeading says who won, and why.
func matchHeading(s *scene) line {
	result := s.room.Result
	if result == nil {
		return victory(s, s.room.WinnerID, s.room.WinnerTeam, "the match")
	}
	why, early := endings[result.Ending]
	if !early {
		why = "first to " + wire.Goal(result.Scoring, result.Target)
	}
	return append(victory(s, result.WinnerID, result.WinnerTeam, "the match"), span{"  (" + why + ")", dim})
}

// victory names the winner of a round or a match.
func victory(s *scene, id string, team int, what string) line {
	switch me := s.member(s.world.Me); {
	case team != 0 && me != nil && s.teamInMatch(me) == team:
		return say("Your team wins "+what+"!", gold)
	case team != 0:
		return line{teamName(team), {" wins " + what, white}}
	case id == "":
		return say("Nobody wins "+what, white)
	case id == s.world.Me:
		return say("You win "+what+"!", gold)
	}
	return line{s.nameOf(id), {" wins " + what, white}}
}

// teamInMatch returns the team that a member rode for, which after the result it may have left.
func (s *scene) teamInMatch(m *wire.Member) int {
	if s.room.Result == nil {
		return m.Team
	}
	if rode := s.resultLine(m.ID); rode != nil {
		return rode.Team
	}
	return 0
}

// resultLine returns a player's in the last match, or nil.
func (n *news) resultLine(id string) *wire.PlayerResult {
	if n.room == nil || n.room.Result == nil {
		return nil
	}
	players := n.room.Result.Players
	if i := slices.IndexFunc(players, func(p wire.PlayerResult) bool { return p.ID == id }); i >= 0 {
		return &players[i]
	}
	return nil
}

// nameOf returns the name of a player or a spectator, in its colour.
func (s *scene) nameOf(id string) span {
	if m := s.member(id); m != nil {
		return named(m.Name, m.Color)
	}
	if rider := s.world.Rider(id); rider != nil {
		return named(rider.Name, rider.Color)
	}
	if rode := s.resultLine(id); rode != nil {
		return named(rode.Name, rode.Color)
	}
	if s.room != nil {
		if i := slices.IndexFunc(s.room.Spectators, func(watcher wire.Spectator) bool { return watcher.ID == id }); i >= 0 {
			return named(s.room.Spectators[i].Name, "")
		}
	}
	return span{"Somebody", dim}
}
