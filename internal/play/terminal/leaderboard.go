package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"tronio/internal/wire"
)

// standing is a row of the leaderboard.
type standing struct {
	id, name, color string
	// score is the rider's points, or what it has toward the match.
	score    uint32
	rank     int // It counts from 1.
	bot, out bool
}

// standings returns the leaderboard, best first.
func standings(s *scene) (rows []standing) {
	switch {
	case s.board != nil:
		rows = knownLeaders(s)
	case s.ranksByMatch():
		for _, m := range s.room.Members {
			rider := s.world.Rider(m.ID)
			rows = append(rows, standing{id: m.ID, name: m.Name, color: m.Color, score: s.towardMatch(m.Wins, m.Points), bot: m.Bot, out: rider == nil || !rider.Alive()})
		}
	default:
		for _, r := range s.world.Riders {
			rows = append(rows, standing{id: r.ID, name: r.Name, color: r.Color, score: r.Score, bot: r.Bot, out: !r.Alive()})
		}
	}
	slices.SortStableFunc(rows, func(a, b standing) int { return cmp.Compare(b.score, a.score) })
	for i := range rows {
		rows[i].rank = i + 1
	}
	listed := slices.ContainsFunc(rows, func(row standing) bool { return row.id == s.world.Me })
	if s.board != nil && s.board.Rank > 0 && s.riding() && !listed {
		rank := max(s.board.Rank, len(rows)+1)
		rows = append(rows, standing{id: s.me.ID, name: s.me.Name, color: s.me.Color, score: s.me.Score, rank: rank})
	}
	return rows
}

// ranksByMatch reports whether the leaderboard shows how the match stands. It does in a match, but for
// during a round that points take.
func (s *scene) ranksByMatch() bool {
	racingForPoints := s.catalog.Target > 0 && s.phase() == wire.PhaseRound
	return s.room != nil && s.catalog.Rounds && !racingForPoints
}

// towardMatch returns whichever of the two takes the match.
func (s *scene) towardMatch(wins, points uint32) uint32 {
	if s.room.Scoring == wire.ByPoints {
		return points
	}
	return wins
}

// knownLeaders returns the top of a large arena, unsorted. The server's board is seconds
// old, so riders in view count with their present scores.
func knownLeaders(s *scene) (rows []standing) {
	// At or under the last leader's score, riders that are out of view may be ahead.
	cutOff := uint32(0)
	leaders := s.board.Leaders
	if len(leaders) > 0 && s.board.Riders > len(leaders) {
		cutOff = leaders[len(leaders)-1].Score
	}
	for _, l := range leaders {
		if r := s.world.Rider(l.ID); r != nil {
			if !r.Alive() || r.Score < cutOff {
				continue
			}
			l.Score = r.Score
		}
		rows = append(rows, standing{id: l.ID, name: l.Name, color: l.Color, score: l.Score, bot: l.Bot})
	}
	for _, r := range s.world.Riders {
		leads := slices.ContainsFunc(leaders, func(l wire.Leader) bool { return l.ID == r.ID })
		if r.Alive() && r.Score > cutOff && !leads {
			rows = append(rows, standing{id: r.ID, name: r.Name, color: r.Color, score: r.Score, bot: r.Bot})
		}
	}
	return rows
}

// topWithOwn returns at most count rows, at least one. The own takes the last place if it is not among them.
func topWithOwn[Row any](rows []Row, count int, isOwn func(Row) bool) []Row {
	top := slices.Clone(rows[:min(len(rows), max(count, 1))])
	if own := slices.IndexFunc(rows, isOwn); own >= len(top) {
		top[len(top)-1] = rows[own]
	}
	return top
}

// drawLeaderboard keeps to the top right corner, since it hides the arena.
func (c *client) drawLeaderboard(s *scene) {
	var sides []wire.Side
	if s.ranksByMatch() {
		sides = s.room.Sides
	}
	rows := topWithOwn(standings(s), min(c.canvas.rows/5, 10)-len(sides)/2, func(r standing) bool { return r.id == s.world.Me })
	if len(rows) == 0 || c.canvas.columns < 50 || c.helpPage > 0 || s.betweenMatches() {
		return
	}
	heading := clip(sentence(s.catalog.ScoreLabel), nameColumns)
	switch {
	case s.board != nil:
		heading += fmt.Sprintf(", of %d", s.board.Riders)
	case s.ranksByMatch():
		heading = "First to " + wire.Goal(s.room.Scoring, cmp.Or(s.room.Target, uint32(s.room.Rounds)))
	case s.catalog.Target > 0:
		heading += fmt.Sprintf(", to %.0f", s.catalog.Target)
	}
	columns := min(nameColumns+4, c.canvas.columns/6)
	digits := len(fmt.Sprint(rows[len(rows)-1].rank))
	lines := []line{say(heading, dim)}
	for _, side := range sides {
		team := line{teamName(side.Team)}.padded(digits + 1 + columns)
		lines = append(lines, append(team, span{fmt.Sprintf("%5d", s.towardMatch(side.Wins, side.Points)), white}))
	}
	for _, r := range rows {
		name := line{named(r.name, r.color)}
		ink := dim
		if r.id == s.world.Me {
			ink = white
		}
		name[0].text = clipName(name[0].text, columns)
		if r.bot {
			name = line{{clipName(name[0].text, columns-4), name[0].color}, {" bot", dim}}
		}
		rank := say(fmt.Sprintf("%*d ", digits, r.rank), ink)
		if r.out {
			rank = say(fmt.Sprintf("%*s ", digits, "x"), danger)
		}
		lines = append(lines, slices.Concat(rank, name.padded(columns), say(fmt.Sprintf("%5d", r.score), ink)))
	}
	c.canvas.block(c.canvas.columns-widest(lines)-2, 0, lines)
}
