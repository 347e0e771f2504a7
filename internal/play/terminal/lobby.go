package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tronio/internal/wire"
)

// lobbyFrameRows is what the lobby needs besides its text: its frame and the status line.
const lobbyFrameRows = 3

// sheet is one of the tables that the lobby can show.
type sheet struct {
	name    string
	heading []line
	rows    []sheetRow
}

// sheetRow is a player's line on a sheet.
type sheetRow struct {
	id   string
	line line
}

// sheets returns those that have something on them. The first is the one to open on.
func sheets(s *scene) []sheet {
	all := []sheet{playersSheet(s), standingsSheet(s), resultSheet(s)}
	if s.room.Phase == wire.PhaseMatchOver && s.room.Result != nil {
		slices.Reverse(all)
	}
	return slices.DeleteFunc(all, func(sh sheet) bool { return sh.name == "" })
}

// lobby is the panel before a match, and after one, when it has the result.
func (c *client) lobby(s *scene) []line {
	all := sheets(s)
	open := (c.sheetTurns%len(all) + len(all)) % len(all)

	above := []line{roomHeading(s), nil}
	if s.room.Phase == wire.PhaseMatchOver {
		above[0] = matchHeading(s)
	}
	if link := s.invitationLine(); link != nil && all[open].name == playersSheetName {
		above = slices.Insert(above, 1, link.wrapped(c.canvas.columns-panelColumns)...)
	}
	if len(all) > 1 {
		above = append(above, sheetTabs(all, open), nil)
	}
	above = append(above, all[open].heading...)

	var below []line
	if all[open].name == playersSheetName {
		columns := min(settingsColumns, c.canvas.columns-panelColumns)
		below = slices.Concat(company(s, columns), settingsLines(s, columns))
	}
	below = append(below, nil, outlook(s), lobbyKeys(s))
	if s.hosting() {
		below = append(below, hostKeys(s))
	}

	room := c.canvas.rows - lobbyFrameRows - len(above) - len(below)
	return slices.Concat(above, all[open].fitted(room, s.world.Me), below)
}

// fitted returns as many rows as there is room for, with the own among them.
func (sh sheet) fitted(room int, me string) (lines []line) {
	if len(sh.rows) > room {
		room-- // One says how many are left out.
	}
	for _, row := range topWithOwn(sh.rows, room, func(row sheetRow) bool { return row.id == me }) {
		lines = append(lines, row.line)
	}
	if more := len(sh.rows) - len(lines); more > 0 {
		lines = append(lines, say(fmt.Sprintf("and %d more", more), dim))
	}
	return lines
}

func sheetTabs(all []sheet, open int) (l line) {
	for i, sh := range all {
		if i == open {
			l = append(l, span{"[" + sh.name + "]  ", white})
		} else {
			l = append(l, span{" " + sh.name + "   ", dim})
		}
	}
	return append(l, keys("Tab", "next")...)
}

func roomHeading(s *scene) line {
	room := s.room
	about := fmt.Sprintf("  %s, %d of %d seats", sentence(room.Mode), len(room.Members), room.MaxPlayers)
	if s.roundsAreNext() && room.Scoring == wire.ByPoints {
		about += ", on points"
	} else if s.roundsAreNext() {
		about += fmt.Sprintf(", first to %d", room.Rounds)
	}
	return line{{"Room ", white}, {sentence(room.Code), accent}, {about, dim}}
}

// roundsAreNext reports whether the coming game is known to be a match.
func (s *scene) roundsAreNext() bool {
	game, known := s.comingGame()
	return known && game.Rounds
}

const playersSheetName = "Players"

func playersSheet(s *scene) sheet {
	sh := sheet{name: playersSheetName}
	byTeam := func(a, b wire.Member) int { return cmp.Compare(a.Team, b.Team) }
	for _, m := range slices.SortedStableFunc(slices.Values(s.room.Members), byTeam) {
		sh.rows = append(sh.rows, sheetRow{m.ID, memberLine(s, &m)})
	}
	return sh
}

func memberLine(s *scene, m *wire.Member) line {
	var roles line
	if m.ID == s.world.Me {
		roles = append(roles, span{"you ", white})
	}
	if m.ID == s.room.HostID {
		roles = append(roles, span{"host", gold})
	}
	if m.Bot {
		roles = append(roles, span{"bot", dim})
	}
	l := slices.Concat(line{named(m.Name, m.Color)}.padded(nameColumns+1), teamColumn(m.Team), roles.padded(10), readiness(m))
	if m.Votes > 0 {
		l = append(l, span{fmt.Sprintf("  %d of %d votes", m.Votes, s.room.VotesNeeded), danger})
	}
	return l
}

// teamColumn names a team, for those who cannot tell by its colour. Without teams it is empty.
func teamColumn(team int) line {
	if team == 0 {
		return nil
	}
	return say(wire.TeamNames[team], parseColor(wire.TeamColors[team])).padded(teamColumns)
}

// teamColumns fits the longest name of a team, and a gap.
const teamColumns = 8

// readiness is empty for a bot, and for a player who has no seat.
func readiness(m *wire.Member) line {
	switch {
	case m == nil || m.Bot:
		return nil
	case !m.Connected:
		return say("away", danger)
	case m.Ready:
		return say("READY", good)
	case m.Idle:
		return say("idle", dim)
	}
	return say("not ready", dim)
}

// company says who runs the game if the server does not, who stands in for the host, and who watches.
func company(s *scene, columns int) (lines []line) {
	if s.room.Relay {
		lines = append(lines, relayLine().wrapped(columns)...)
	}
	if s.room.OwnerID != "" {
		lent := line{s.nameOf(s.room.HostID), {" is the host until ", dim}, s.nameOf(s.room.OwnerID), {" is back.", dim}}
		lines = append(lines, lent)
	}
	if watchers := s.room.Spectators; len(watchers) > 0 {
		lines = append(lines, spectatorsLine(s, columns))
	}
	if len(lines) == 0 {
		return nil
	}
	return append([]line{nil}, lines...)
}

func spectatorsLine(s *scene, columns int) line {
	const moreColumns = len(" and 99 more")
	l := say("Watching:", dim)
	for i, watcher := range s.room.Spectators {
		entry := line{{" ", dim}, named(watcher.Name, "")}
		if i > 0 {
			entry[0].text = ", "
		}
		if watcher.ID == s.room.HostID {
			entry = append(entry, span{" host", gold})
		}
		if l.width()+entry.width()+moreColumns > columns && i > 0 {
			return append(l, span{fmt.Sprintf(" and %d more", len(s.room.Spectators)-i), dim})
		}
		l = append(l, entry...)
	}
	return l
}

// outlook says when the next game starts, and what it is if the host has changed that.
func outlook(s *scene) (l line) {
	room := s.room
	if room.Phase == wire.PhaseMatchOver && room.Result != nil && room.Result.Mode != room.Mode {
		l = say("Next: "+sentence(room.Mode)+". ", gold)
	}
	switch {
	case room.EndsTick > 0:
		return append(l, span{fmt.Sprintf("Starting in %.0f s", max(1, math.Ceil(s.secondsUntil(room.EndsTick)))), gold})
	case s.roundsAreNext() && len(room.Members) < 2:
		return append(l, span{"A match needs two riders: invite a friend, or add a bot.", dim})
	}
	return append(l, span{"It starts when half of the people are ready.", dim})
}

func lobbyKeys(s *scene) line {
	var pairs []string
	me := s.member(s.world.Me)
	if me != nil && me.Ready {
		pairs = append(pairs, "Enter", "not ready")
	} else if me != nil {
		pairs = append(pairs, "Enter", "ready")
	}
	if me != nil && me.Team != 0 {
		pairs = append(pairs, "C", "change team")
	}
	if len(candidates(s)) > 0 && !s.hosting() {
		pairs = append(pairs, "V", "vote")
	}
	if me != nil {
		pairs = append(pairs, "T", "chat")
	}
	if len(pairs) == 0 {
		return say("You are watching.", dim)
	}
	return keys(pairs...)
}

func hostKeys(s *scene) line {
	pairs := []string{"G", "start", "O", "settings", "+ -", "bots"}
	if len(candidates(s)) > 0 {
		pairs = append(pairs, "V", "remove")
	}
	return keys(pairs...)
}

// changeTeam asks for the team after the player's own.
func (c *client) changeTeam(s *scene) {
	if me := s.member(s.world.Me); me != nil && s.betweenMatches() && s.room.Teams > 0 {
		c.send(s, wire.Request{Kind: wire.KindTeam, Team: me.Team%s.room.Teams + 1})
	}
}
