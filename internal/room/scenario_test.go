package room

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems/builtin"
)

var update = flag.Bool("update", false, "rewrite what the scenarios expect to what they print")

// TestScenarios plays the scripts in testdata. A line is one of:
//
//	room JSON, quick        start afresh, with those settings
//	NAME joins, watches     log in on a new connection; see loginOf for what may follow
//	NAME drops, resumes     lose the connection; log in with the old token
//	NAME hushes, speaks     stop answering on an open connection; answer again
//	NAME JSON               send a message, in which $NAME is that player's ID
//	crash NAME...           put those players' riders facing the border, and wait for them to hit it
//	wait DURATION           let time pass
//	until PHASE             let time pass, and print how long it took
//	show, looks             print the room, or the members' looks, as the newest connection sees them
//	result, standings       print those in the same way
//	end                     call EndMatch
//	endings                 print the MatchEnded events since the last such line
//	move, fail              restore the room from a save or a checkpoint, and let everybody come back
//	> TEXT                  what the line before printed
//
// Errors, notices, chat and closed connections are printed too. All that is printed must be expected.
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
			want := strings.Split(string(text), "\n")
			got := (&script{t: t}).play(want)
			if *update {
				os.WriteFile(path, []byte(strings.Join(got, "\n")), 0o644)
				return
			}
			for n := range min(len(got), len(want)) {
				if got[n] != want[n] {
					t.Fatalf("%s:%d:\n got %s\nwant %s", path, n+1, got[n], want[n])
				}
			}
		})
	}
}

// script is a scenario that is being played.
type script struct {
	t       *testing.T
	table   *table
	people  map[string]*client // These are the latest connections, by the script's names.
	names   map[ConnID]string
	logins  map[ConnID]wire.Request
	read    map[ConnID]int // This is how much of each log has been printed.
	endings []Event
	printed []string
}

// play returns a script's lines, with what they print in place of what they expect.
func (s *script) play(lines []string) []string {
	for _, line := range lines {
		if strings.HasPrefix(line, "> ") {
			continue
		}
		s.printed = append(s.printed, line)
		if line != "" && line[0] != '#' {
			s.run(line)
			s.printNews()
		}
	}
	return s.printed
}

func (s *script) print(format string, args ...any) {
	s.printed = append(s.printed, "> "+fmt.Sprintf(format, args...))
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
	case "crash":
		for name := range strings.FieldsSeq(rest) {
			slot := tb.arena().SlotOf(s.idOf(name))
			tb.world().Spawn(slot, ecs.Point{X: 12, Y: float32(100 + 50*slot)}, 1<<15)
		}
		tb.run(4)
	case "show":
		s.printRoom()
	case "looks":
		s.printLooks()
	case "result":
		s.printResult()
	case "standings":
		s.printStandings()
	case "end":
		tb.EndMatch()
	case "endings":
		s.printEndings()
	case "move":
		s.move(tb.Save())
	case "fail":
		s.move(tb.Checkpoint())
	default:
		s.act(first, rest)
		tb.run(4)
	}
}

func (s *script) open(kind Kind, settings string) {
	*s = script{
		t: s.t, printed: s.printed,
		people: map[string]*client{}, names: map[ConnID]string{}, logins: map[ConnID]wire.Request{}, read: map[ConnID]int{},
	}
	s.table = newTable(s.t, func(c *Config) {
		c.Observe = func(e Event) {
			if e.Kind == MatchEnded {
				s.endings = append(s.endings, e)
			}
		}
		change, err := wirejson.DecodeRoomChange([]byte(settings))
		if err == nil {
			c.Settings, err = setup.Apply(builtin.Modes(), setup.Default(builtin.Modes()), change)
		}
		if err != nil {
			s.t.Fatal(err)
		}
		c.Kind = kind
		c.Code = "K7QXM"
	})
}

func (s *script) act(name, action string) {
	tb, c := s.table, s.people[name]
	switch verb, details, _ := strings.Cut(action, " "); verb {
	case "joins", "watches":
		login := s.loginOf(name, details)
		login.Spectate = verb == "watches"
		s.login(name, login)
	case "resumes":
		s.resume(c)
	case "drops":
		tb.Drop(c.conn, tb.now)
	case "hushes", "speaks":
		tb.SetQuiet(c.conn, verb == "hushes")
	default:
		request, problem := new(wirejson.Decoder).Decode([]byte(os.Expand(action, s.idOf)))
		if problem != nil {
			s.t.Fatalf("%s: %v", action, problem)
		}
		c.send(request)
	}
}

// loginOf returns a login whose name, device and address are the script's name for it, but for
// what a JSON object of wire.Request's fields says.
func (s *script) loginOf(name, changes string) wire.Request {
	login := wire.Request{Name: name, Device: name, Address: name}
	if err := json.Unmarshal([]byte(cmp.Or(changes, "{}")), &login); err != nil {
		s.t.Fatal(err)
	}
	return login
}

// login does what a server does: it looks for a seat to resume before it asks for a new one.
func (s *script) login(name string, login wire.Request) {
	c := s.table.connect()
	s.names[c.conn] = name
	s.logins[c.conn] = login
	if !s.table.Resume(c.conn, login) {
		refusal := s.table.Join(c.conn, login)
		login.Displaces = true
		if refusal != nil && !s.table.Resume(c.conn, login) {
			s.print("%s: %s", name, refusal.Code)
			return
		}
	}
	s.people[name] = c
}

func (s *script) resume(c *client) {
	login := s.logins[c.conn]
	login.Token = c.token
	s.login(s.names[c.conn], login)
}

func (s *script) move(saving Saving) {
	tb := s.table
	old := tb.Room
	config, err := Peek(old.config.Modes, saving.Bytes())
	if err != nil {
		s.t.Fatal(err)
	}
	config.NewID = old.config.NewID
	config.NewToken = old.config.NewToken
	config.Observe = old.config.Observe
	tb.Room, err = Restore(config, saving.Bytes(), tb.now)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, l := range old.logins() {
		s.resume(tb.clients[l.conn])
	}
	tb.run(2 * ecs.TickRate)
}

// idOf returns the ID of a member or a spectator, by the name in the room. "bot" is the first of them.
func (s *script) idOf(name string) string {
	room := s.view()
	for _, m := range room.Members {
		if m.Name == name || name == "bot" && m.Bot {
			return m.ID
		}
	}
	for _, spectator := range room.Spectators {
		if spectator.Name == name {
			return spectator.ID
		}
	}
	return "nobody"
}

func (s *script) viewer() *client {
	logins := s.table.logins()
	return s.table.clients[logins[len(logins)-1].conn]
}

// view returns the latest room message of the newest connection.
func (s *script) view() message {
	log := s.viewer().log
	for log[len(log)-1].Type != wire.TypeRoom {
		log = log[:len(log)-1]
	}
	return log[len(log)-1]
}
