package room

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
)

// TestScenarios plays the scripts in testdata. A line is one of:
//
//	room JSON, quick        start afresh, with those settings
//	NAME joins, watches     log in
//	NAME drops, resumes     lose the connection; log in with the old token
//	NAME JSON               send a message, in which $NAME is that player's ID
//	NAME crashes            be put facing the border
//	wait DURATION           let time pass
//	until PHASE             let time pass, and print how long it took
//	show                    print the room as the newest connection sees it
//	end                     call EndMatch
//	results                 print the MatchEnded events since the last such line
//	> TEXT                  what the line before printed
//
// Errors, chat and closed connections are printed too. All that is printed must be expected.
func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			s := &script{t: t}
			for n, line := range strings.Split(string(text), "\n") {
				switch want, expects := strings.CutPrefix(line, "> "); {
				case expects && len(s.printed) > 0 && s.printed[0] == want:
					s.printed = s.printed[1:]
				case expects || len(s.printed) > 0:
					t.Fatalf("%s:%d: %s\nbut it printed %q", path, n+1, line, s.printed)
				case line != "" && line[0] != '#':
					s.run(line)
				}
			}
		})
	}
}

type script struct {
	t       *testing.T
	table   *table
	people  map[string]*client
	names   map[ConnID]string
	read    map[ConnID]int // how much of each log has been printed
	results []Event
	printed []string
}

func (s *script) print(format string, args ...any) {
	s.printed = append(s.printed, fmt.Sprintf(format, args...))
}

func (s *script) run(line string) {
	first, rest, _ := strings.Cut(line, " ")
	tb := s.table
	switch first {
	case "room":
		s.open(Hosted, rest)
	case "quick":
		s.open(Quick, `{"bots":7}`)
	case "wait":
		d, _ := time.ParseDuration(rest)
		tb.run(int(d * ecs.TickRate / time.Second))
	case "until":
		began := tb.now
		for s.view().Phase != rest && tb.now.Sub(began) < 10*time.Minute {
			tb.run(2)
		}
		s.print("%.0fs", tb.now.Sub(began).Seconds())
	case "show":
		s.show()
	case "end":
		tb.EndMatch()
	case "results":
		for _, result := range s.results {
			s.print("%s won in round %d, of %d players", s.nameOf(result.WinnerID), result.Round, len(result.Members))
		}
		s.results = nil
	default:
		s.act(first, rest)
		tb.run(4)
	}
	for _, c := range s.table.clients {
		for _, m := range c.log[s.read[c.conn]:] {
			if m.Type == wire.TypeError {
				s.print("%s: %s%s", s.names[c.conn], m.Code, map[bool]string{true: ", closed"}[c.closed])
			} else if m.Type == wire.TypeChat && m.Name != s.names[c.conn] {
				s.print("%s hears %s: %s", s.names[c.conn], m.Name, m.Text)
			}
		}
		s.read[c.conn] = len(c.log)
	}
}

func (s *script) open(kind Kind, settings string) {
	s.people, s.names, s.read = map[string]*client{}, map[ConnID]string{}, map[ConnID]int{}
	s.results = nil
	s.table = newTable(s.t, func(c *Config) {
		c.Observe = func(e Event) {
			if e.Kind == MatchEnded {
				s.results = append(s.results, e)
			}
		}
		change, err := wirejson.DecodeRoomChange([]byte(settings))
		if err == nil {
			c.Settings, err = Apply(systems.Builtin(), DefaultSettings(systems.Builtin()), change)
		}
		c.Kind, c.Code = kind, "K7QXM"
		if err != nil {
			s.t.Fatal(err)
		}
	})
}

func (s *script) act(name, action string) {
	tb, c := s.table, s.people[name]
	switch action {
	case "joins", "watches", "resumes":
		login, newer := wire.Request{Name: name, Spectate: action == "watches"}, tb.connect()
		s.names[newer.conn] = name
		if action == "resumes" {
			login.Token = c.token
		}
		if !tb.Resume(newer.conn, wire.Request{Token: login.Token}) {
			if refusal := tb.Join(newer.conn, login); refusal != nil {
				s.print("%s: %s", name, refusal.Code)
				return
			}
		}
		s.people[name] = newer
	case "drops":
		tb.Drop(c.conn, tb.now)
	case "crashes":
		for _, p := range tb.players {
			if p.id == c.id {
				tb.world.Spawn(p.slot, ecs.Point{X: 12, Y: float32(100 + 50*p.slot)}, 1<<15)
			}
		}
	default:
		request, problem := new(wirejson.Decoder).Decode([]byte(os.Expand(action, s.idOf)))
		if problem != nil {
			s.t.Fatalf("%s: %v", action, problem)
		}
		c.send(request)
	}
}

func (s *script) idOf(name string) string {
	for _, m := range s.view().Members {
		if m.Name == name || name == "bot" && m.Bot {
			return m.ID
		}
	}
	return "nobody"
}

func (s *script) nameOf(id string) string {
	for name, c := range s.people {
		if c.id == id {
			return name
		}
	}
	return "nobody"
}

func (s *script) viewer() *client {
	return s.table.clients[s.table.viewers[len(s.table.viewers)-1].conn]
}

func (s *script) view() message {
	log := s.viewer().log
	for log[len(log)-1].Type != wire.TypeRoom {
		log = log[:len(log)-1]
	}
	return log[len(log)-1]
}

func (s *script) show() {
	if !s.table.Active() {
		s.print("empty, abandoned: %v", s.table.Abandoned(s.table.now))
		return
	}
	m, riders := s.view(), s.viewer().riders
	line := m.Phase
	if m.Round > 0 {
		line += fmt.Sprint(" ", m.Round)
	}
	if m.EndsTick > 0 {
		line += fmt.Sprintf(", %.0fs left", float64(m.EndsTick-s.table.world.Tick)/ecs.TickRate)
	}
	line += fmt.Sprintf(", size %g:", s.viewer().last(wire.TypeSettings).GameSettings.ArenaSize)
	for _, member := range m.Members {
		marks := ""
		for _, mark := range []struct {
			text string
			on   bool
		}{
			{"host", member.ID == m.HostID}, {"ready", member.Ready && !member.Bot}, {"away", !member.Connected},
			{"autopilot", member.Autopilot}, {"watching", riders[member.ID] == nil && m.Phase != wire.PhaseLobby},
			{fmt.Sprint("wins=", member.Wins), member.Wins > 0}, {"winner", member.ID == m.WinnerID},
		} {
			if mark.on {
				marks += "+" + mark.text
			}
		}
		if member.Bot {
			member.Name = "bot"
		}
		line += " " + member.Name + marks
	}
	s.print("%s", line)
}
