package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tronio/ecs"
	"tronio/internal/wire"
)

// printNews prints what has been said since the last line. What several were told is printed once.
func (s *script) printNews() {
	var news []string
	hearers := map[string][]string{}
	for _, c := range s.table.clients {
		for _, m := range c.log[s.read[c.conn]:] {
			text := s.wordsFor(c, &m)
			if text == "" {
				continue
			}
			if hearers[text] == nil {
				news = append(news, text)
			}
			hearers[text] = append(hearers[text], s.names[c.conn])
		}
		s.read[c.conn] = len(c.log)
	}
	for _, text := range news {
		s.print("%s%s", strings.Join(hearers[text], ", "), text)
	}
}

func (s *script) wordsFor(c *client, m *message) string {
	switch {
	case m.Type == wire.TypeError && c.closed:
		return ": " + m.Code + ", closed"
	case m.Type == wire.TypeError:
		return ": " + m.Code
	case m.Type == wire.TypeNotice:
		return ": " + m.Text
	case m.Type == wire.TypeSeat:
		return fmt.Sprintf(": seat %d is %s", m.Seat, m.Player.Name)
	case m.Type == wire.TypeChat && m.ID != c.id:
		return fmt.Sprintf(" hears %s: %s", m.Name, m.Text)
	case m.Type == wire.TypeChatHistory:
		var lines []string
		for _, line := range m.Lines {
			lines = append(lines, line.Text)
		}
		return " reads again: " + strings.Join(lines, ", ")
	}
	return ""
}

// mark is a word that follows a name if it is true of that player.
type mark struct {
	text string
	on   bool
}

func count(what string, n uint32) mark { return mark{fmt.Sprint(what, "=", n), n > 0} }

func teamMark(team int) mark { return mark{strings.ToLower(wire.TeamNames[team]), team > 0} }

func marked(name string, isBot bool, marks ...mark) string {
	if isBot {
		name = "bot"
	}
	for _, m := range marks {
		if m.on {
			name += "+" + m.text
		}
	}
	return " " + name
}

func (s *script) printRoom() {
	if !s.table.Active() {
		s.print("empty, abandoned: %v", s.table.Abandoned(s.table.now))
		return
	}
	room := s.view()
	line := room.Phase
	if room.Round > 0 {
		line += fmt.Sprint(" ", room.Round)
	}
	if room.Decided {
		line += ", decided"
	}
	if room.EndsTick > 0 {
		line += fmt.Sprintf(", %.0fs left", float64(room.EndsTick-s.table.world().Tick)/ecs.TickRate)
	}
	line += fmt.Sprintf(", size %g:", s.viewer().last(wire.TypeSettings).GameSettings.ArenaSize)

	for _, m := range room.Members {
		isWatching := s.viewer().riders[m.ID] == nil && room.Phase != wire.PhaseLobby
		line += marked(m.Name, m.Bot,
			teamMark(m.Team), mark{"host", m.ID == room.HostID}, mark{"owner", m.ID == room.OwnerID},
			mark{"ready", m.Ready && !m.Bot}, mark{"idle", m.Idle}, mark{"away", !m.Connected}, mark{"autopilot", m.Autopilot},
			mark{"watching", isWatching}, count("votes", uint32(m.Votes)), count("wins", m.Wins),
			mark{fmt.Sprint("points=", m.Points), room.Scoring == wire.ByPoints && m.Points > 0}, mark{"winner", m.ID == room.WinnerID},
		)
	}
	if len(room.Spectators) > 0 {
		line += ", watched by"
	}
	for _, m := range room.Spectators {
		line += marked(m.Name, false, mark{"tv", m.TV}, mark{"host", m.ID == room.HostID}, mark{"owner", m.ID == room.OwnerID}, mark{"away", !m.Connected})
	}
	s.print("%s", line)
}

// printLooks numbers the persons in order of appearance, since their tags mean nothing.
func (s *script) printLooks() {
	var persons []string
	for _, m := range s.view().Members {
		if !slices.Contains(persons, m.Person) {
			persons = append(persons, m.Person)
		}
		s.print("%s: %s %s, person %d", m.Name, m.Color, cmp.Or(m.Shape, "cycle"), 1+slices.Index(persons, m.Person))
	}
}

func (s *script) printResult() {
	result := s.view().Result
	if result == nil {
		s.print("none")
		return
	}
	line := fmt.Sprintf("%s to %d %s, %s in round %d:", result.Mode, result.Target, result.Scoring, result.Ending, result.Rounds)
	for _, p := range result.Players {
		line += fmt.Sprintf(" %d.", p.Place) + marked(p.Name, p.Bot,
			teamMark(p.Team), count("wins", p.Wins), count("points", p.Points), mark{"left", p.Left}, mark{"winner", result.Won(&p)},
		)
	}
	s.print("%s", line)
	for _, side := range result.Sides {
		s.print("%d.%s", side.Place, marked(wire.TeamNames[side.Team], false, count("wins", side.Wins), count("points", side.Points)))
	}
}

func (s *script) printStandings() {
	line := "standings:"
	for _, p := range s.view().Standings {
		line += marked(p.Name, p.Bot, count("points", p.Points), count("wins", p.Wins), count("matches", p.Matches), mark{"gone", p.ID == ""})
	}
	s.print("%s", line)
}

func (s *script) printEndings() {
	for _, e := range s.endings {
		winner := "nobody"
		if i := slices.IndexFunc(e.Members, func(m wire.Member) bool { return m.ID == e.WinnerID }); i >= 0 {
			winner = e.Members[i].Name
		}
		s.print("%s won in round %d, of %d players", winner, e.Round, len(e.Members))
	}
	s.endings = nil
}
