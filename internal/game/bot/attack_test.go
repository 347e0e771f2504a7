package bot

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// crashes is what came of some play between bots in a classic arena.
type crashes struct {
	lives []float64 // These are in seconds.
	// A rider is cut off if it hits a rival's wall that is under a second old.
	cutOff, ownTrail, headOn int
}

func (c *crashes) percent(count int) float64 { return 100 * float64(count) / float64(len(c.lives)) }

func (c *crashes) medianLife() float64 { return slices.Sorted(slices.Values(c.lives))[len(c.lives)/2] }

// classicCrashes plays the default arena with four bots of a level, for five minutes on each seed.
func classicCrashes(t testing.TB, level Level, seeds uint64) *crashes {
	c := new(crashes)
	for seed := range seeds {
		g := newGame(t, ecs.Classic(), seed, slices.Repeat([]Level{level}, 4)...)
		w := g.World
		// This has each rider's step on each tick of the last second, or the zero value if it made none.
		var steps [4][ecs.TickRate]ecs.Segment
		for range 5 * ecs.Minute {
			var before [4]ecs.Point
			for r := range w.Living() {
				before[r.Slot] = r.Head()
			}
			deaths := g.play(1)
			for r := range w.Riders() {
				step := &steps[r.Slot][w.Tick%ecs.TickRate]
				*step = ecs.Segment{}
				if before[r.Slot] != (ecs.Point{}) {
					*step = ecs.Segment{A: before[r.Slot], B: r.Head()}
				}
			}
			for _, death := range deaths {
				c.lives = append(c.lives, float64(w.Rider(death.Slot).Age)/ecs.TickRate)
				laidIt := func(step ecs.Segment) bool { return step.Distance(ecs.Segment{A: death.Contact, B: death.Contact}) < 1 }
				diedToo := func(other ecs.Death) bool { return other.Slot == death.Owner && other.Tick == death.Tick }
				switch {
				case death.Owner == ecs.Nobody:
				case death.Owner == death.Slot:
					c.ownTrail++
				case slices.ContainsFunc(steps[death.Owner][:], laidIt):
					c.cutOff++
					if slices.ContainsFunc(deaths, diedToo) {
						c.headOn++
					}
				}
			}
		}
	}
	return c
}

func TestNormalBotsCutEachOtherOffAndStillLive(t *testing.T) {
	t.Parallel()
	c := classicCrashes(t, Normal, 4)
	t.Logf("of %d crashes %.0f%% were cut off, and the median life was %.1f s", len(c.lives), c.percent(c.cutOff), c.medianLife())
	// So few crashes give each figure only to within a fifth. BenchmarkAttack has ten times as many.
	if c.percent(c.cutOff) < 20 || c.headOn > c.cutOff/2 || c.medianLife() < 10 {
		t.Fail()
	}
}

// BenchmarkAttack measures no speed: it says how normal bots die, in 200 minutes of classic.
func BenchmarkAttack(b *testing.B) {
	for b.Loop() {
		c := classicCrashes(b, Normal, 40)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(c.lives)), "crashes")
		b.ReportMetric(c.medianLife(), "median-s/life")
		b.ReportMetric(c.percent(c.cutOff), "%-cut-off")
		b.ReportMetric(c.percent(c.headOn), "%-head-on")
		b.ReportMetric(c.percent(c.ownTrail), "%-own-trail")
	}
}

// ownBlasts gives bots of a level a bomb every few seconds, and counts the throws and the
// throwers and the rivals who die of them.
func ownBlasts(t testing.TB, level Level, rounds uint64) (throws, killed, rivalsKilled int) {
	settings := ecs.Party(4)
	for _, pickup := range []string{"hammer", "anchor", "gun", "portal", "purge"} {
		settings.Set(systems.Party.Option(pickup), 0)
	}
	settings.Set(systems.Party.Option("pickupEvery"), 60)
	for seed := range rounds {
		g := newGame(t, settings, seed, slices.Repeat([]Level{level}, 4)...)
		g.onEffect = func(e ecs.Effect) {
			if e.Kind == "throw" {
				throws++
			}
		}
		for g.World.Match.Phase != ecs.RoundOver {
			for _, death := range g.play(1) {
				if death.Blast && death.Owner == death.Slot {
					killed++
				} else if death.Blast {
					rivalsKilled++
				}
			}
		}
	}
	return throws, killed, rivalsKilled
}

func TestHardAndExpertBotsKeepOutOfTheirOwnBlasts(t *testing.T) {
	t.Parallel()
	for _, level := range []Level{Hard, Expert} {
		throws, killed, _ := ownBlasts(t, level, 15)
		if throws < 50 || killed > 0 {
			t.Errorf("%d of %d throws killed the %v bot that threw", killed, throws, level)
		}
	}
}

// classicDuels returns the crashes of two bots of a level and of two of the level below, who share
// the default arena for three minutes on each seed.
func classicDuels(t testing.TB, level Level, seeds uint64) (better, worse int) {
	for seed := range seeds {
		for _, death := range newGame(t, ecs.Classic(), seed, level, level-1, level, level-1).play(3 * ecs.Minute) {
			if death.Slot%2 == 0 {
				better++
			} else {
				worse++
			}
		}
	}
	return better, worse
}

// The expert's lead is too small to show in a short test. BenchmarkClassicDuels has it.
func TestNormalAndHardCrashLessThanTheLevelBelowInClassic(t *testing.T) {
	for _, level := range []Level{Normal, Hard} {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			better, worse := classicDuels(t, level, 4)
			t.Logf("%d crashes to %d", better, worse)
			if better >= worse {
				t.Fail()
			}
		})
	}
}

// BenchmarkClassicDuels measures no speed: it compares each level's crashes in an hour of classic
// with those of the level below.
func BenchmarkClassicDuels(b *testing.B) {
	for level := Normal; level <= Expert; level++ {
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				better, worse := classicDuels(b, level, 20)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(better), "crashes")
				b.ReportMetric(float64(worse), "crashes-below")
			}
		})
	}
}

// BenchmarkOwnBlasts measures no speed: it counts the throwers who die of their bombs in 100 rounds.
func BenchmarkOwnBlasts(b *testing.B) {
	for level := Normal; level <= Expert; level++ {
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				throws, killed, rivalsKilled := ownBlasts(b, level, 100)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(throws), "throws")
				b.ReportMetric(float64(killed), "throwers-killed")
				b.ReportMetric(float64(rivalsKilled), "rivals-killed")
			}
		})
	}
}
