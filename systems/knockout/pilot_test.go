package knockout

import (
	"fmt"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

const easy, normal, hard, expert = 0, 1, 2, 3

var levelNames = []string{"easy", "normal", "hard", "expert"}

func always() bool { return true }

// bout is the record of one round between pilots.
type bout struct {
	winner  ecs.Slot
	seconds float64
	// lull is the longest time with no hit, in seconds.
	lull float64
	// ofHits counts the falls that came within three seconds of a hit.
	falls, ofHits int
	// steers is per second of a life.
	steers  float64
	effects map[string]int
}

// withPilots returns a round that has just begun, and a pilot of some level for each rider.
func withPilots(tb testing.TB, mode *systems.Mode, seed uint64, levels ...int) (*systems.Simulation, []systems.Pilot) {
	tb.Helper()
	w, err := ecs.NewWorld(mode.Settings(len(levels)), seed)
	if err != nil {
		tb.Fatal(err)
	}
	sim, err := mode.Start(w)
	if err != nil {
		tb.Fatal(err)
	}
	var pilots []systems.Pilot
	for slot, level := range levels {
		w.AddRider(ecs.Slot(slot))
		pilots = append(pilots, sim.NewPilot(level, seed<<8+uint64(slot)))
	}
	for sim.Step(ecs.Inputs{StartMatch: true}); w.Match.Phase != ecs.Round; {
		sim.Step(ecs.Inputs{})
	}
	return sim, pilots
}

// fight plays a round between pilots of some levels.
func fight(tb testing.TB, seed uint64, levels ...int) bout {
	tb.Helper()
	sim, pilots := withPilots(tb, Mode, seed, levels...)
	w := sim.World

	b := bout{effects: map[string]int{}}
	began := w.Tick
	stunned := make([]ecs.Deadline, len(levels))
	hitAt := make([]int64, len(levels))
	var inputs ecs.Inputs
	var lived, steers int
	for w.Match.Phase == ecs.Round {
		inputs.Reset()
		for r := range w.Living() {
			pilots[r.Slot].Drive(w, r, &inputs, always)
			lived++
		}
		steers += len(inputs.Steers)
		if delta := sim.Step(inputs); delta != nil {
			for _, effect := range delta.Effects {
				b.effects[effect.Kind]++
			}
		}
		for r := range w.Living() {
			if until := valueOf(stuns, w, r).Until; until > stunned[r.Slot] {
				stunned[r.Slot] = until
				hitAt[r.Slot] = w.Tick
			}
		}
		b.lull = max(b.lull, float64(w.Tick-max(began, slices.Max(hitAt)))/ecs.TickRate)
		for death := range systems.Crashed(w) {
			b.falls++
			if w.Tick-hitAt[death.Slot] <= 3*ecs.TickRate {
				b.ofHits++
			}
		}
	}
	b.winner = w.Match.Winner
	b.seconds = float64(w.Tick-began) / ecs.TickRate
	b.steers = float64(steers) * ecs.TickRate / float64(lived)
	return b
}

// duels returns the percentage that a level wins against the one below. A draw is no win.
func duels(tb testing.TB, level, count int) float64 {
	tb.Helper()
	wins := 0
	for seed := range count {
		slot := seed % 2
		levels := []int{level - 1, level - 1}
		levels[slot] = level
		if fight(tb, uint64(seed), levels...).winner == ecs.Slot(slot) {
			wins++
		}
	}
	return 100 * float64(wins) / float64(count)
}

// brawlFigures are those of some rounds between eight pilots. The first two are
// percentages, and the last two are means.
type brawlFigures struct {
	wellTimed, ofHits, medianSeconds, steers, lull float64
	effects                                        map[string]int
}

func brawls(tb testing.TB, level, count int) brawlFigures {
	tb.Helper()
	figures := brawlFigures{effects: map[string]int{}}
	var lengths []float64
	var falls, ofHits int
	for seed := range count {
		b := fight(tb, uint64(seed), slices.Repeat([]int{level}, 8)...)
		if b.seconds >= 15 && b.seconds <= 90 {
			figures.wellTimed += 100 / float64(count)
		}
		lengths = append(lengths, b.seconds)
		falls += b.falls
		ofHits += b.ofHits
		figures.steers += b.steers / float64(count)
		figures.lull += b.lull / float64(count)
		for kind, n := range b.effects {
			figures.effects[kind] += n
		}
	}
	slices.Sort(lengths)
	figures.medianSeconds = lengths[count/2]
	figures.ofHits = 100 * float64(ofHits) / float64(falls)
	return figures
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	for level := normal; level <= expert; level++ {
		if won := duels(t, level, 20); won < 65 {
			t.Errorf("%s wins %.0f%%", levelNames[level], won)
		}
	}
}

func TestBrawlsOfPilotsAreDecidedByHitsInGoodTimeAndUseEveryMove(t *testing.T) {
	t.Parallel()
	figures := brawls(t, normal, 10)
	if figures.wellTimed < 89 || figures.ofHits < 70 || figures.steers > 6 || figures.lull > 8 {
		t.Errorf("the figures are %+v", figures)
	}
	for _, effect := range Mode.FullCatalog().Effects {
		if figures.effects[effect.Name] == 0 {
			t.Errorf("there was no %s", effect.Name)
		}
	}
}

func BenchmarkDuels(b *testing.B) {
	for level := normal; level <= expert; level++ {
		b.Run(fmt.Sprintf("%s-%s", levelNames[level], levelNames[level-1]), func(b *testing.B) {
			var won float64
			for b.Loop() {
				won = duels(b, level, 200)
			}
			b.ReportMetric(won, "%won")
			if won < 65 {
				b.Errorf("it won %.1f%% of its duels, and should win 65%%", won)
			}
		})
	}
}

func BenchmarkBrawls(b *testing.B) {
	for level, name := range levelNames {
		b.Run(name, func(b *testing.B) {
			var figures brawlFigures
			for b.Loop() {
				figures = brawls(b, level, 100)
			}
			b.ReportMetric(figures.wellTimed, "%15-90s")
			b.ReportMetric(figures.ofHits, "%falls-of-hits")
			b.ReportMetric(figures.medianSeconds, "median-s")
			b.ReportMetric(figures.steers, "steers/s")
			b.ReportMetric(figures.lull, "longest-lull-s")
			if figures.wellTimed < 90 || figures.ofHits < 70 {
				b.Errorf("the figures are %+v", figures)
			}
		})
	}
}
