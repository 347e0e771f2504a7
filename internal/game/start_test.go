package game

import (
	"hash/fnv"
	"slices"
	"strconv"
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

type nobody struct{}

func (nobody) Finished(string, Finish)        {}
func (nobody) Benched(string)                 {}
func (nobody) Decided(*wire.Result, []string) {}
func (nobody) Ended()                         {}

var config = Config{Modes: builtin.Modes(), Observer: nobody{}}

func advance(g *Referee, updates int) {
	for range updates {
		if g.Status().RoundIsDue {
			g.NextRound(g.settings)
		}
		g.Step()
		g.Step()
	}
}

// underWay returns a game of some bots after so many updates, and the start that a server would have for it then.
func underWay(t testing.TB, mode string, bots, updates int) (*Referee, *Start) {
	t.Helper()
	settings, err := setup.Apply(config.Modes, setup.Default(config.Modes), &wire.RoomChange{Mode: &mode, BotLevel: new("hard")})
	if err != nil {
		t.Fatal(err)
	}
	ledger := NewLedger(config, settings)
	var players []Player
	for i := range bots {
		players = append(players, Player{ID: strconv.Itoa(i), Bot: true})
		ledger.Enter(players[i])
	}
	ledger.Begin(settings, players)

	start := ledger.Start()
	start.Begins = true
	g, err := start.Play(config, nil)
	if err != nil {
		t.Fatal(err)
	}
	advance(g, updates)
	start.Begins = false
	start.Scores.Tick = g.Now()
	return g, &start
}

func TestGameGoesOnFromItsStateAsItDoesAfterSettling(t *testing.T) {
	for _, mode := range config.Modes {
		for _, updates := range []int{1, 150, 400, 900} {
			g, start := underWay(t, mode.Name, 6, updates)
			taken, err := start.Play(config, g.State())
			if err != nil {
				t.Fatalf("%s after %d updates: %v", mode.Name, updates, err)
			}
			g.Settle(start.Seed)
			advance(g, 300)
			advance(taken, 300)
			if !slices.Equal(g.State(), taken.State()) {
				t.Errorf("%s goes on differently after %d updates", mode.Name, updates)
			}
		}
	}
}

func TestStateOfAnotherGameIsRefused(t *testing.T) {
	_, start := underWay(t, "party", 4, 200)
	for name, other := range map[string]func() (*Referee, *Start){
		"mode":    func() (*Referee, *Start) { return underWay(t, "zones", 4, 200) },
		"tick":    func() (*Referee, *Start) { return underWay(t, "party", 4, 201) },
		"players": func() (*Referee, *Start) { return underWay(t, "party", 5, 200) },
	} {
		g, _ := other()
		if _, err := start.Play(config, g.State()); err == nil {
			t.Errorf("a state with another %s was taken", name)
		}
	}
}

// One forecast serves every update, so this also shows that a copy leaves nothing of the last.
func TestForecastWithNoInputsIsWhatThenHappens(t *testing.T) {
	const ahead = 6
	for _, mode := range config.Modes {
		g, _ := underWay(t, mode.Name, 4, 1)
		var forecast Forecast
		compared := 0
		for range 400 {
			forecast.Reset(g)
			if forecast.World.Hash() != g.arena.World.Hash() {
				t.Fatalf("in %s the copy differs on tick %d", mode.Name, g.Now())
			}
			before := g.Status()
			hasBots := len(forecast.bots) > 0
			forecast.decisions = 1000
			for range ahead {
				forecast.Advance(new(ecs.Inputs))
			}
			advance(g, ahead/ecs.TicksPerUpdate)

			if !hasBots || before.Phase != wire.PhaseRound || g.Status().Phase != wire.PhaseRound {
				continue
			}
			compared++
			if forecast.World.Hash() != g.arena.World.Hash() {
				t.Fatalf("in %s the forecast of tick %d is wrong", mode.Name, g.Now())
			}
		}
		if compared < 200 {
			t.Errorf("in %s only %d forecasts were compared", mode.Name, compared)
		}
	}
}

// The fuzzer could not get past a save's checksum, so the target adds a right one.
func FuzzStateFromAnotherPlayer(f *testing.F) {
	const checksumBytes = 8
	var starts []*Start
	for i, mode := range config.Modes {
		g, start := underWay(f, mode.Name, 2, 110)
		starts = append(starts, start)
		scores, saved, _ := wire.CutSized(g.State())
		f.Add(uint8(i), scores, saved[:len(saved)-checksumBytes])
	}
	f.Fuzz(func(t *testing.T, mode uint8, scores, saved []byte) {
		digest := fnv.New64a()
		digest.Write(saved)
		start := *starts[int(mode)%len(starts)]
		g, err := start.Play(config, digest.Sum(append(wire.AppendSized(nil, scores), saved...)))
		if err != nil {
			return
		}
		advance(g, 10)
		if len(g.State()) == 0 {
			t.Error("a game that was taken has no state")
		}
	})
}

// BenchmarkRollBack times a forecast of 15 ticks late in a party of eight bots, against saving and restoring the world alone.
func BenchmarkRollBack(b *testing.B) {
	g, _ := underWay(b, "party", 8, 450)
	b.Run("forecast", func(b *testing.B) {
		var forecast Forecast
		var inputs ecs.Inputs
		for b.Loop() {
			forecast.Reset(g)
			for range 15 {
				inputs.Reset()
				forecast.Advance(&inputs)
			}
		}
	})
	b.Run("save-and-restore", func(b *testing.B) {
		for b.Loop() {
			if _, err := ecs.Restore(g.arena.World.Save()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
