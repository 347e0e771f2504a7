package room

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// frozenRoom is a sample in testdata/saved: a room as a release saved it, and what that release
// made of it. Never make one again.
type frozenRoom struct {
	Saved   json.RawMessage
	Outcome outcome
	// Scoreboard is nil in the samples that have no teams and no finished match.
	Scoreboard *scoreboard
}

// scoreboard is what a restored room tells its players about their matches. It is in words, so that
// a field which a later release adds to a message does not outdate a sample.
type scoreboard struct {
	Relayed                               bool
	Round                                 uint32
	Members, Sides, Standings, LastResult []string
}

// outcome is a restored room, and its world after three seconds with no input.
type outcome struct {
	Host, Phase  string
	Members      []string
	Scores       []ecs.Score
	Tick         int64
	Heads        []ecs.Point
	Walls, Items int
}

func restoreSample(t *testing.T, saved []byte) *Room {
	t.Helper()
	config, err := Peek(builtin.Modes(), saved)
	if err != nil {
		t.Fatal(err)
	}
	config.Relays = RelaysFor("any build")
	r, problem := Restore(config, saved, time.Unix(1e9, 0))
	if problem != nil {
		t.Fatal(problem)
	}
	return r
}

func outcomeOf(r *Room) outcome {
	var o outcome
	// A relay room has no world on the server.
	if !r.Relayed() {
		for range 3 * ecs.TickRate {
			r.arena().Step(ecs.Inputs{})
		}
		o.Walls = r.world().WallCount()
		o.Items = r.world().ItemCount()
		for rider := range r.world().Riders() {
			o.Heads = append(o.Heads, rider.Head())
		}
	}

	o.Host = r.Listing().Host
	o.Phase = r.phase()
	o.Tick = r.now()
	for _, p := range r.lobby.Players() {
		o.Members = append(o.Members, p.ID+" "+p.Name+" "+p.Color+" "+p.Save().Token)
		o.Scores = append(o.Scores, r.game.Tally(p.ID).Score)
	}
	return o
}

func scoreboardOf(r *Room) *scoreboard {
	var message wire.Room
	r.draftLobby(&message)
	r.game.Describe(&message)

	s := &scoreboard{Relayed: r.Relayed(), Round: r.Checkpoint().saved.Match.Round}
	for _, m := range r.Members() {
		s.Members = append(s.Members, fmt.Sprintf("%s of team %d: %d wins, %d points, %d kills", m.Name, m.Team, m.Wins, m.Points, m.Kills))
	}
	// In a relay room the clients work the sides out, so there are none here.
	for _, side := range message.Sides {
		s.Sides = append(s.Sides, fmt.Sprintf("%d. team %d: %d wins, %d points", side.Place, side.Team, side.Wins, side.Points))
	}
	for _, line := range message.Standings {
		s.Standings = append(s.Standings, fmt.Sprintf("%s: %d points, won %d of %d", line.Name, line.Points, line.Wins, line.Matches))
	}
	if result := r.lobby.LastResult(); result != nil {
		for _, p := range result.Players {
			s.LastResult = append(s.LastResult, fmt.Sprintf("%d. %s of team %d: %d wins, %d points", p.Place, p.Name, p.Team, p.Wins, p.Points))
		}
	}
	return s
}

func TestRoomsThatReleasesSavedGoOnAsTheyDidThere(t *testing.T) {
	paths, _ := filepath.Glob("testdata/saved/*.json")
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		var sample frozenRoom
		text, _ := os.ReadFile(path)
		if err := json.Unmarshal(text, &sample); err != nil {
			t.Fatal(err)
		}
		r := restoreSample(t, sample.Saved)
		if got := scoreboardOf(r); sample.Scoreboard != nil && !reflect.DeepEqual(got, sample.Scoreboard) {
			t.Errorf("%s:\n got %+v\nwant %+v", path, got, sample.Scoreboard)
		}
		if got := outcomeOf(r); !reflect.DeepEqual(got, sample.Outcome) {
			t.Errorf("%s:\n got %+v\nwant %+v", path, got, sample.Outcome)
		}
	}
}

func TestRoomFromVersion1GainsNoRuleAndLosesNone(t *testing.T) {
	var sample frozenRoom
	text, _ := os.ReadFile("testdata/saved/v1-snake.json")
	json.Unmarshal(text, &sample)
	config, err := Peek(builtin.Modes(), sample.Saved)
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range config.Settings.Options {
		wasThere := slices.Contains([]string{"jump", "dash", "boost", "hammer", "anchor", "gun", "bomb"}, name)
		if value != ecs.Switch(wasThere) {
			t.Errorf("%s is %v", name, value)
		}
	}
}
