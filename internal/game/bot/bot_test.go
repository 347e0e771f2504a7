package bot

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

type game struct {
	*systems.Simulation
	bots     []*Bot
	onEffect func(ecs.Effect)
}

func newGame(t testing.TB, settings ecs.Settings, seed uint64, levels ...Level) *game {
	t.Helper()
	w, err := ecs.NewWorld(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	g := &game{Simulation: systems.New(w)}
	for slot, level := range levels {
		w.AddRider(ecs.Slot(slot))
		g.bots = append(g.bots, NewGuide(g.Simulation).New(ecs.Slot(slot), level, seed))
	}
	if g.Mode.InRounds() {
		g.Step(ecs.Inputs{StartMatch: true})
	}
	return g
}

// play runs some ticks, and returns the deaths.
func (g *game) play(ticks int) (deaths []ecs.Death) {
	var inputs ecs.Inputs
	for range ticks {
		inputs.Reset()
		for _, b := range g.bots {
			if g.World.Match.Phase != ecs.Countdown {
				b.Drive(g.World, &inputs, func() bool { return true })
			}
		}
		if delta := g.Step(inputs); delta != nil {
			deaths = append(deaths, delta.Deaths...)
			for i := 0; g.onEffect != nil && i < len(delta.Effects); i++ {
				g.onEffect(delta.Effects[i])
			}
		}
	}
	return deaths
}

// round plays to the end of the round, and returns who won it.
func (g *game) round() ecs.Slot {
	for g.World.Match.Phase != ecs.RoundOver {
		g.play(1)
	}
	return g.World.Match.Winner
}

func TestEachLevelWins65PercentOfDuelsAgainstTheOneBelow(t *testing.T) {
	for level := Normal; level <= Expert; level++ {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			wins := 0
			for duel := range uint64(200) { // 100 seeds, from both seats; a draw is no win
				levels, seat := []Level{level - 1, level - 1}, ecs.Slot(duel%2)
				levels[seat] = level
				if newGame(t, ecs.Party(2), duel/2, levels...).round() == seat {
					wins++
				}
			}
			t.Logf("%d wins in 200", wins)
			if wins < 130 {
				t.Fail()
			}
		})
	}
}

func TestBotsKeepOffTheFallingRings(t *testing.T) {
	t.Parallel()
	settings := ecs.Party(8)
	settings.Set(systems.Party.Option("ringStart"), 1)
	fell := 0
	for seed := range uint64(20) {
		// Four rings fall in this time, and the first riders start on the third.
		for _, death := range newGame(t, settings, seed, Normal, Normal, Normal).play(180 + 490) {
			if death.Owner == ecs.Nobody {
				fell++
			}
		}
	}
	t.Logf("%d of 60 fell or hit the border", fell)
	if fell > 12 {
		t.Fail()
	}
}

func TestBotAloneOutlivesAStraightRiderManyTimes(t *testing.T) {
	t.Parallel()
	deaths := 0
	for seed := range uint64(10) {
		deaths += len(newGame(t, ecs.Classic(), seed, Normal).play(3600))
	}
	// A straight ride across this arena takes at most 3 s.
	life := 600.0 / float64(deaths+10)
	t.Logf("a life lasts %.1f s on average", life)
	if life < 12 {
		t.Fail()
	}
}

// A dash cannot be steered out of, so the wall that a rival has yet to lay counts too.
func TestBotDoesNotDashIntoThePathOfAStraightRider(t *testing.T) {
	t.Parallel()
	const rounds = 2000
	lost, lostInADash := 0, 0
	for seed := range uint64(rounds) {
		g := newGame(t, ecs.Party(2), seed, Normal, Normal)
		g.bots = g.bots[:1]
		if g.round() != 0 {
			lost++
			if g.World.Tick <= g.bots[0].busyUntil {
				lostInADash++
			}
		}
	}
	t.Logf("%d of %d rounds not won, %d of them in a dash", lost, rounds, lostInADash)
	if lost > rounds/100 || lostInADash > 0 {
		t.Fail()
	}
}

// ambushes counts how often in 100 a bot kills a rider of some age that rides past
// it in a straight line, within some ticks.
func ambushes(t *testing.T, age uint32, ticks int) (kills int) {
	for seed := range uint64(100) {
		g := openFloor(t, seed)
		g.World.Spawn(1, ecs.Point{X: 100, Y: 1500}, 0)
		g.World.Spawn(0, ecs.Point{X: 550, Y: 1300}, ecs.Heading(seed*655))
		g.World.Rider(1).Age = age
		g.play(ticks)
		kills += int(g.World.Rider(0).Kills)
	}
	t.Logf("%d kills of a rider aged %d", kills, age)
	return kills
}

func TestBotCutsOffARiderThatGoesStraightButNotOneThatJustDroppedIn(t *testing.T) {
	t.Parallel()
	if ambushes(t, mercyTicks, 300) < 60 || ambushes(t, 1, mercyTicks) > 10 {
		t.Fail()
	}
}

func TestBotsRespawnAndPlayTheSameGameFromOneSeed(t *testing.T) {
	t.Parallel()
	first, second := newGame(t, ecs.Classic(), 7, Easy, Normal, Hard, Expert), newGame(t, ecs.Classic(), 7, Easy, Normal, Hard, Expert)
	deaths := first.play(3600)
	second.play(3600)
	if first.World.Hash() != second.World.Hash() || len(deaths) <= 4 {
		t.Errorf("%d deaths; hashes %x and %x", len(deaths), first.World.Hash(), second.World.Hash())
	}
}
