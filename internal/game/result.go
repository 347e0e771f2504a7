package game

import (
	"cmp"
	"slices"

	"tronio/internal/order"
	"tronio/internal/wire"
)

// line is a player's in a result.
type line struct {
	wire.PlayerResult
	account string
}

// merit is what players and teams are ranked by: what takes the match, and then the other figure.
type merit struct{ first, second uint32 }

func (g *Referee) meritOf(wins, points uint32) merit {
	if g.match.Scoring == wire.ByPoints {
		return merit{points, wins}
	}
	return merit{wins, points}
}

func bestFirst(a, b merit) int {
	return cmp.Or(cmp.Compare(b.first, a.first), cmp.Compare(b.second, a.second))
}

// decide fixes the match's result, unless it has one.
func (g *Referee) decide(ending string) {
	if g.match.Result != nil {
		return
	}
	result := &wire.Result{
		Mode: g.arena.Mode.Name, Scoring: g.match.Scoring, Target: g.match.Target, Rounds: g.arena.World.Match.Round,
		Ending: ending, Sides: g.sides(nil), Players: []wire.PlayerResult{},
	}
	lines := g.rankedLines(result.Sides)
	accounts := make([]string, len(lines))
	for i := range lines {
		result.Players = append(result.Players, lines[i].PlayerResult)
		accounts[i] = lines[i].account
	}
	if leader, _ := g.leader(lines, result.Sides); leader != nil {
		result.WinnerID = leader.ID
		result.WinnerTeam = leader.Team
	}
	g.match.Result = result
	g.config.Observer.Decided(result, accounts)
}

// leadersPoints returns those of the player or team that leads alone, or 0.
func (g *Referee) leadersPoints() uint32 {
	sides := g.sides(nil)
	_, amount := g.leader(g.rankedLines(sides), sides)
	return amount
}

// leader returns the first of some ranked lines if its side alone has most of what takes the match,
// with that amount. Nobody leads with none, or after leaving.
func (g *Referee) leader(lines []line, sides []wire.Side) (leader *line, amount uint32) {
	if len(lines) == 0 || lines[0].Left {
		return nil, 0
	}
	leader = &lines[0]
	amount = g.sidesMerit(leader, sides).first
	for i := 1; i < len(lines); i++ {
		isRival := !lines[i].Left && (leader.Team == 0 || lines[i].Team != leader.Team)
		if isRival && g.sidesMerit(&lines[i], sides).first >= amount {
			return nil, 0
		}
	}
	if amount == 0 {
		return nil, 0
	}
	return leader, amount
}

// sidesMerit returns that of a player's team, or without teams the player's own.
func (g *Referee) sidesMerit(l *line, sides []wire.Side) merit {
	if side := sideOf(l, sides); side != nil {
		return g.meritOf(side.Wins, side.Points)
	}
	return g.meritOf(l.Wins, l.Points)
}

func sideOf(l *line, sides []wire.Side) *wire.Side {
	if i := slices.IndexFunc(sides, func(side wire.Side) bool { return side.Team == l.Team }); i >= 0 {
		return &sides[i]
	}
	return nil
}

// rankedLines returns those of all who have ridden in the match, best first and with their places.
func (g *Referee) rankedLines(sides []wire.Side) []line {
	lines := g.lines()
	byPlace := func(a, b line) int {
		return cmp.Or(trueFirst(!a.Left, !b.Left), bestFirst(g.sidesMerit(&a, sides), g.sidesMerit(&b, sides)))
	}
	order.Stable(lines, func(a, b line) int {
		return cmp.Or(byPlace(a, b), cmp.Compare(a.Team, b.Team), cmp.Compare(b.Points, a.Points), cmp.Compare(b.Kills, a.Kills))
	})
	for i := range lines {
		switch side := sideOf(&lines[i], sides); {
		case side != nil:
			lines[i].Place = side.Place
		case i > 0 && byPlace(lines[i-1], lines[i]) == 0:
			lines[i].Place = lines[i-1].Place
		default:
			lines[i].Place = i + 1
		}
	}
	return lines
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (g *Referee) lines() (lines []line) {
	add := func(p *Player, wins, kills, outlived uint32, left bool) {
		earned := wire.PlayerResult{Points: outlived + kills, Wins: wins, Kills: kills, Left: left}
		p.describe(&earned)
		lines = append(lines, line{earned, p.Account})
	}
	for _, e := range g.arena.entrants {
		if score := g.arena.score(e); e.Rode {
			add(&e.Player, score.Wins, score.Kills, e.Outlived, false)
		}
	}
	for _, gone := range g.match.Departed {
		if earned := gone.Progress; !gone.Player.Bot {
			add(&gone.Player, earned.Score.Wins, earned.Score.Kills, earned.Outlived, true)
		}
	}
	return lines
}

// sides appends the teams of the match under way, best first. A team keeps the points of players who have left it.
func (g *Referee) sides(sides []wire.Side) []wire.Side {
	if !g.arena.World.Match.Playing() && g.match.Result != nil {
		return append(sides, g.match.Result.Sides...)
	}
	var points [wire.MaxTeams + 1]uint32
	var plays, stays [wire.MaxTeams + 1]bool
	for _, e := range g.arena.entrants {
		points[e.Team] += g.points(e)
		plays[e.Team] = plays[e.Team] || e.Rode
		stays[e.Team] = true
	}
	for _, gone := range g.match.Departed {
		points[gone.Player.Team] += gone.Progress.Outlived + gone.Progress.Score.Kills
		plays[gone.Player.Team] = true
	}
	for team := 1; team <= wire.MaxTeams; team++ {
		if plays[team] {
			sides = append(sides, wire.Side{Team: team, Points: points[team], Wins: g.match.TeamWins[team]})
		}
	}

	byPlace := func(a, b wire.Side) int {
		return cmp.Or(trueFirst(stays[a.Team], stays[b.Team]), bestFirst(g.meritOf(a.Wins, a.Points), g.meritOf(b.Wins, b.Points)))
	}
	order.Stable(sides, byPlace)
	for i := range sides {
		sides[i].Place = i + 1
		if i > 0 && byPlace(sides[i-1], sides[i]) == 0 {
			sides[i].Place = sides[i-1].Place
		}
	}
	return sides
}
