package bot

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// zoneRounds returns the seconds that some rounds of Zones took, shortest first.
func zoneRounds(t testing.TB, rounds uint64, riders int) (seconds []float64) {
	for seed := range rounds {
		g := newGame(t, systems.Zones.Settings(riders), seed, slices.Repeat([]Level{Normal}, riders)...)
		if g.round() == ecs.Nobody {
			t.Errorf("seed %d: nobody won", seed)
		}
		seconds = append(seconds, float64(g.World.Tick)/ecs.TickRate-3) // That is without the countdown.
	}
	slices.Sort(seconds)
	return seconds
}

func TestBotsWinRoundsOfZonesWellBeforeTheTimeLimit(t *testing.T) {
	t.Parallel()
	if seconds := zoneRounds(t, 5, 4); seconds[0] < 10 || seconds[4] > 80 {
		t.Errorf("rounds lasted %.0f s", seconds)
	}
}

// BenchmarkZones measures no speed: it gives the length of 100 rounds of eight normal bots.
func BenchmarkZones(b *testing.B) {
	for b.Loop() {
		seconds := zoneRounds(b, 100, 8)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(seconds[5], "p5-s/round")
		b.ReportMetric(seconds[50], "median-s/round")
		b.ReportMetric(seconds[95], "p95-s/round")
	}
}
