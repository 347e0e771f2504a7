package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tronio/internal/wire"
)

// lobbyRows is what the lobby needs besides its members and its settings, with the status line.
const lobbyRows = 11

// lobby is the panel before a match, and after one, when it has the result.
func (c *client) lobby(s *scene) []line {
	room := s.room
	members := room.Members
	game, known := s.comingGame()
	inRounds := known && game.Rounds
	about := fmt.Sprintf("  %s, %d of %d seats", sentence(room.Mode), len(members), room.MaxPlayers)
	if inRounds {
		about += fmt.Sprintf(", first to %d", room.Rounds)
	}
	lines := []line{{{"Room ", white}, {sentence(room.Code), accent}, {about, dim}}, nil}
	if room.Phase == wire.PhaseMatchOver {
		lines[0] = result(s, "the match")
		members = slices.SortedStableFunc(slices.Values(members), func(a, b wire.Member) int {
			return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Kills, a.Kills))
		})
	}
	settings := settingsLines(s, min(settingsColumns, c.canvas.columns-panelColumns))
	listed := topWithOwn(members, c.canvas.rows-lobbyRows-len(settings), func(m wire.Member) bool { return m.ID == s.world.Me })
	for _, m := range listed {
		lines = append(lines, memberLine(s, m))
	}
	if more := len(members) - len(listed); more > 0 {
		lines = append(lines, say(fmt.Sprintf("and %d more", more), dim))
	}
	outlook := say("It starts when half of the people are ready.", dim)
	if room.EndsTick > 0 {
		outlook = say(fmt.Sprintf("Starting in %.0f s", max(1, math.Ceil(s.secondsUntil(room.EndsTick)))), gold)
	} else if inRounds && len(members) < 2 {
		outlook = say("A match needs two riders: invite a friend, or add a bot.", dim)
	}
	return slices.Concat(lines, settings, []line{nil, outlook, lobbyKeys(s)})
}

func memberLine(s *scene, m wire.Member) line {
	l := line{named(m.Name, m.Color)}.padded(nameColumns + 1)
	if m.ID == s.world.Me {
		l = append(l, span{"you ", white})
	}
	if m.ID == s.room.HostID {
		l = append(l, span{"host", gold})
	}
	if m.Bot {
		l = append(l, span{"bot", dim})
	}
	l = l.padded(nameColumns + 11)
	if s.room.Phase == wire.PhaseMatchOver {
		l = append(l, span{fmt.Sprintf("wins %d", m.Wins), white}, span{fmt.Sprintf("  kills %-3d ", m.Kills), dim})
	}
	switch {
	case m.Bot:
		return l
	case !m.Connected:
		return append(l, span{"away", danger})
	case m.Ready:
		return append(l, span{"READY", good})
	}
	return append(l, span{"not ready", dim})
}

func lobbyKeys(s *scene) line {
	me := s.member(s.world.Me)
	if me == nil {
		return say("You are watching.", dim)
	}
	pairs := []string{"Enter", "ready"}
	if me.Ready {
		pairs[1] = "not ready"
	}
	if s.hosting() {
		pairs = append(pairs, "G", "start", "+ -", "bots")
	}
	return keys(append(pairs, "T", "chat")...)
}
