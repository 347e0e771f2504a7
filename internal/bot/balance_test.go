package bot

import (
	"slices"
	"testing"

	"tronio/ecs"
)

// tally is what came of some party rounds between eight normal bots.
type tally struct {
	seconds []float64
	effects map[ecs.EffectKind]int
	// For each kind of pickup: how often one was taken, how often the taker went on to
	// win the round, and how often it would have by chance, among those then alive.
	taken, won, byChance [ecs.Bomb + 1]float64
}

// playMatch adds a match, up to some rounds of it.
func (s *tally) playMatch(t testing.TB, seed uint64, rounds uint32) {
	g := newGame(t, ecs.Party(8), seed, slices.Repeat([]Level{Normal}, 8)...)
	w, takings := g.World, map[ecs.Slot][]ecs.ItemKind{}
	g.onEffect = func(e ecs.Effect) {
		if s.effects[e.Kind]++; e.Kind == ecs.PickedUp {
			kind := w.Rider(e.Slot).Holds
			takings[e.Slot] = append(takings[e.Slot], kind)
			s.taken[kind]++
			s.byChance[kind] += 1 / float64(max(1, len(slices.Collect(w.Living()))))
		}
	}
	for !w.Match.Decided && w.Match.Round <= rounds {
		for w.Match.Phase != ecs.Round {
			g.play(1)
		}
		began := w.Tick
		clear(takings)
		for _, kind := range takings[g.round()] {
			s.won[kind]++
		}
		s.seconds = append(s.seconds, float64(w.Tick-began)/ecs.TickRate)
	}
}

// inRange returns the share of rounds that lasted 15 to 60 s.
func (s *tally) inRange() float64 {
	outside := func(seconds float64) bool { return seconds < 15 || seconds > 60 }
	return float64(len(slices.DeleteFunc(slices.Clone(s.seconds), outside))) / float64(len(s.seconds))
}

func TestBotsUseEveryMoveAndPickupInRoundsOfAGoodLength(t *testing.T) {
	t.Parallel()
	s := tally{effects: map[ecs.EffectKind]int{}}
	for seed := range uint64(8) {
		s.playMatch(t, seed, 2)
	}
	for kind := range ecs.Slid + 1 {
		if s.effects[kind] < 3 && kind != ecs.Ate {
			t.Errorf("only %d of %v", s.effects[kind], kind)
		}
	}
	if s.inRange() < 0.7 {
		t.Errorf("rounds lasted %.0f s", s.seconds)
	}
}

func TestSnakeBotsEatAndGrow(t *testing.T) {
	t.Parallel()
	g, ate := newGame(t, ecs.Snake(), 1, Normal, Normal, Normal, Normal), 0
	g.onEffect = func(e ecs.Effect) {
		if e.Kind == ecs.Ate {
			ate++
		}
	}
	// Riding blind, a snake would meet about 30 fruit in this time.
	if deaths := g.play(3600); ate < 4*50 || len(deaths) > 12 || g.World.Rider(0).Best < 600 {
		t.Errorf("%d fruit, %d deaths, a best of %d", ate, len(deaths), g.World.Rider(0).Best)
	}
}

// BenchmarkBalance measures no speed, but takes too long for a test: 200 whole matches.
func BenchmarkBalance(b *testing.B) {
	s := tally{effects: map[ecs.EffectKind]int{}}
	for b.Loop() {
		for seed := range uint64(200) {
			s.playMatch(b, seed, 100)
		}
	}
	slices.Sort(s.seconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(s.seconds))/float64(b.N), "rounds")
	b.ReportMetric(s.seconds[len(s.seconds)/2], "median-s/round")
	b.ReportMetric(100*s.inRange(), "%-15-to-60-s")
	for kind := ecs.Hammer; kind <= ecs.Bomb; kind++ {
		b.ReportMetric(100*s.won[kind]/s.taken[kind], "%-won-after-"+kind.String())
		b.ReportMetric(100*s.byChance[kind]/s.taken[kind], "%-by-chance-"+kind.String())
	}
}
