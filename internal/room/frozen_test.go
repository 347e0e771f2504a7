package room

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/systems/builtin"
)

// frozenRoom is a sample in testdata/saved: a room as a release saved it, and what that release
// made of it. Never make one again.
type frozenRoom struct {
	Saved   json.RawMessage
	Outcome outcome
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

func outcomeOf(t *testing.T, saved []byte) outcome {
	config, err := Peek(builtin.Modes(), saved)
	if err != nil {
		t.Fatal(err)
	}
	r, problem := Restore(config, saved, time.Unix(1e9, 0))
	if problem != nil {
		t.Fatal(problem)
	}
	for range 3 * ecs.TickRate {
		r.arena().Step(ecs.Inputs{})
	}

	o := outcome{Host: r.Listing().Host, Phase: r.phase(), Tick: r.world().Tick, Walls: r.world().WallCount(), Items: r.world().ItemCount()}
	for _, p := range r.lobby.Players() {
		o.Members = append(o.Members, p.ID+" "+p.Name+" "+p.Color+" "+p.Save().Token)
		o.Scores = append(o.Scores, r.game.Tally(p.ID).Score)
	}
	for rider := range r.world().Riders() {
		o.Heads = append(o.Heads, rider.Head())
	}
	return o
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
		if got := outcomeOf(t, sample.Saved); !reflect.DeepEqual(got, sample.Outcome) {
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
