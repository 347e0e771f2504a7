package profiling

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"tronio/internal/measure/scenario"
	"tronio/internal/measure/stopwatch"
	"tronio/systems"
	"tronio/systems/builtin"
)

func startScenario(t testing.TB, name string, riders int) *scenario.Game {
	t.Helper()
	game, err := scenario.Start(builtin.Modes(), name, riders, 1)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func timed(times int, work func()) time.Duration {
	began := time.Now()
	for range times {
		work()
	}
	return time.Since(began)
}

func mallocs() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Mallocs)
}

// BenchmarkTick is one whole tick of brawl, with the script that steers it.
func BenchmarkTick(b *testing.B) {
	for _, riders := range []int{32, 1000, 10_000, 50_000} {
		b.Run(fmt.Sprint("riders=", riders), func(b *testing.B) { benchmarkTicks(b, "brawl", riders) })
	}
}

func benchmarkTicks(b *testing.B, name string, riders int) {
	game, before := startScenario(b, name, riders), mallocs()
	for b.Loop() {
		game.Tick()
	}
	b.ReportMetric((mallocs()-before)/float64(b.N), "allocs/tick") // allocs/op is rounded down
	b.ReportMetric(float64(b.Elapsed())/float64(game.RiderTicks), "ns/rider")
}

// BenchmarkMode is one whole tick of 1,000 riders under the other modes' rules.
func BenchmarkMode(b *testing.B) {
	for _, name := range []string{"party", "snake"} {
		b.Run("scenario="+name, func(b *testing.B) { benchmarkTicks(b, name, 1000) })
	}
}

// BenchmarkSystem is one system's part of a tick with 1,000 riders, in the first
// scenario that has it. The others run too, untimed: a system alone would have nothing
// new to work on.
func BenchmarkSystem(b *testing.B) {
	done := map[string]bool{}
	for _, name := range []string{"brawl", "party", "snake"} {
		for i, system := range startScenario(b, name, 1).Systems {
			if done[system.Name()] {
				continue
			}
			done[system.Name()] = true
			b.Run("name="+system.Name(), func(b *testing.B) {
				game, watch := startScenario(b, name, 1000), stopwatch.New(name)
				watch.Watch(game.Simulation, "script")
				for b.Loop() {
					game.Tick()
				}
				watch.Stop()
				b.ReportMetric(float64(watch.Spent[i])/float64(b.N), "ns/op")
			})
		}
	}
}

// BenchmarkAgainstTextbook gives each layout 300 ticks in turn, so that both meet
// the same machine.
func BenchmarkAgainstTextbook(b *testing.B) {
	const riders, ticks = 1000, 300
	game, baseline := startScenario(b, "brawl", riders), newTextbook(riders)
	var ours, theirs time.Duration
	for b.Loop() {
		ours += timed(ticks, game.Tick)
		theirs += timed(ticks, baseline.step)
		runtime.GC() // its garbage is not ours to pay for
	}
	perRider, perTextbookRider := float64(ours)/float64(game.RiderTicks), float64(theirs)/float64(b.N*ticks*riders)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(perRider, "ns/rider")
	b.ReportMetric(perTextbookRider, "textbook-ns/rider")
	b.ReportMetric(perTextbookRider/perRider, "times-faster")
}

// BenchmarkMarathon compares the last tenth of a marathon with the first, and then
// respawns some riders, each with its 3,000 walls. It takes the median of each
// tenth, since a mean would mostly show where arche's own tables happen to grow.
func BenchmarkMarathon(b *testing.B) {
	const respawns = 20
	var first, last, all []time.Duration
	var respawn time.Duration
	for b.Loop() {
		game := startScenario(b, "marathon", 1000)
		var took []time.Duration
		for range game.Ticks {
			took = append(took, timed(1, game.Tick))
		}
		first, last, all = append(first, took[:len(took)/10]...), append(last, took[len(took)*9/10:]...), append(all, took...)
		respawn += timeRespawns(game.Simulation, respawns)
	}
	median := func(d []time.Duration) float64 { slices.Sort(d); return float64(d[len(d)/2]) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(first), "first-ns/tick")
	b.ReportMetric(median(last), "last-ns/tick")
	b.ReportMetric(median(last)/median(first), "last/first")
	b.ReportMetric(float64(slices.Max(all)), "worst-ns/tick")
	b.ReportMetric(float64(respawn)/float64(b.N*respawns), "ns/respawn")
}

// timeRespawns runs the input system alone, on some riders that are declared dead.
func timeRespawns(sim *systems.Simulation, n int) time.Duration {
	for r := range sim.World.Riders() {
		if int(r.Slot) < n {
			r.Alive, r.WantsRespawn = false, true
		}
	}
	sim.World.Inputs.Reset()
	return timed(1, func() { sim.Systems[0].Update(sim.World) })
}
