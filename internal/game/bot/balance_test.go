package bot

import (
	"slices"
	"testing"

	"tronio/ecs"
)

// tally is what came of some party rounds between eight normal bots.
type tally struct {
	seconds []float64
	effects map[string]int
	// For each kind of pickup: how often one was taken, how often the taker went on to
	// win the round, and how often it would have by chance, among those then alive.
	taken, won, byChance map[string]float64
}

func newTally() *tally {
	return &tally{effects: map[string]int{}, taken: map[string]float64{}, won: map[string]float64{}, byChance: map[string]float64{}}
}

// playMatch adds a match, up to some rounds of it.
func (s *tally) playMatch(t testing.TB, seed uint64, rounds uint32) {
	g := newGame(t, ecs.Party(8), seed, slices.Repeat([]Level{Normal}, 8)...)
	w, takings := g.World, map[ecs.Slot][]string{}
	g.onEffect = func(e ecs.Effect) {
		s.effects[e.Kind]++
		if e.Kind == "pickup" {
			kind := w.Delta.ItemsGone[slices.IndexFunc(w.Delta.ItemsGone, func(item ecs.Item) bool { return item.At == e.At })].Kind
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
	s := newTally()
	for seed := range uint64(12) {
		s.playMatch(t, seed, 2)
	}
	for _, effect := range newGame(t, ecs.Party(8), 0).Catalog().Effects {
		if s.effects[effect.Name] < 3 {
			t.Errorf("only %d of %s", s.effects[effect.Name], effect.Name)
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
		if e.Kind == "eat" {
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
	s := newTally()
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
	for kind := range s.taken {
		b.ReportMetric(100*s.won[kind]/s.taken[kind], "%-won-after-"+kind)
		b.ReportMetric(100*s.byChance[kind]/s.taken[kind], "%-by-chance-"+kind)
	}
}
