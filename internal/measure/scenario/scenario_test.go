package scenario

import (
	"fmt"
	"math"
	"testing"

	"tronio/ecs"
	"tronio/systems/builtin"
)

func run(t *testing.T, name string, riders, ticks int) *Game {
	t.Helper()
	g, err := Start(withEveryRule(), name, RoomFor(builtin.Modes(), name, riders), 1)
	if err != nil {
		t.Fatal(err)
	}
	return g.run(ticks)
}

func (g *Game) run(ticks int) *Game {
	for range ticks {
		g.Tick()
	}
	return g
}

func TestBrawlRidersWeaveAndRespawn(t *testing.T) {
	for tick, want := range map[int64]float64{0: 0, 22: 0, 23: 0.05, 53: 0, 83: -0.05, 113: 0} {
		if got := BrawlTurn(1, tick).Radians(); math.Abs(got-want) > 5e-5 {
			t.Errorf("rider 1 turns by %g on tick %d, want %g", got, tick, want)
		}
	}
	g := run(t, "brawl", 100, 1000)
	if w := g.World; w.Settings.ArenaSize != 6000 || w.Tick != 1600 || g.Deaths < 200 {
		t.Errorf("side %g, tick %d, %d deaths", w.Settings.ArenaSize, w.Tick, g.Deaths)
	}
	// Each death costs its rider the respawn delay, and no more.
	if out := float64(100*1000-g.RiderTicks) / float64(g.Deaths); math.Abs(out-30) > 1 {
		t.Errorf("a dead rider is out for %.1f ticks", out)
	}
}

func TestMarathonRidersStayAliveInTheirPlots(t *testing.T) {
	g := run(t, "marathon", 5, 0)
	g.run(g.Ticks)
	if g.Deaths > 0 || g.World.WallCount() != 5*3000 {
		t.Errorf("%d deaths, %d walls", g.Deaths, g.World.WallCount())
	}
	for _, wall := range g.World.Walls(4) {
		if wall.B.Distance(ecs.Point{X: 1500, Y: 1500}) > plotSide/2-10 {
			t.Fatalf("a wall reaches %v", wall.B)
		}
	}
}

func TestScenarioOfEachModeBringsAboutEveryEffectOfItsRules(t *testing.T) {
	for _, name := range Names(builtin.Modes())[2:] {
		seen := map[string]bool{}
		g := run(t, name, 50, 0)
		for g.World.Tick < 2000 {
			for _, effect := range g.run(2).World.Delta.Effects {
				seen[effect.Kind] = true
			}
		}
		for _, effect := range g.Catalog().Effects {
			if !seen[effect.Name] {
				t.Errorf("%s has no %s", name, effect.Name)
			}
		}
		// On foot, a rider with nobody to fight has no reason to fall.
		if g := run(t, name, 1, 2000); g.Deaths == 0 && !g.Catalog().OnFoot {
			t.Errorf("%s: a rider alone has stopped riding", name)
		}
	}
}

func TestKnockoutKeepsItsRidersFightingOnOneFloor(t *testing.T) {
	const riders, ticks = 8, 6000
	g := run(t, "knockout", riders, ticks)
	alive := float64(g.RiderTicks) / ticks
	if floors := g.World.CountOf("platform"); g.Deaths < 10 || alive < riders-1 || floors != 1 {
		t.Errorf("%d falls, %.1f riders alive, %d floors", g.Deaths, alive, floors)
	}
	if _, err := New(builtin.Modes(), "knockout", riders+1, 1); err == nil || err.Error() != "knockout has room for 8 riders, not 9" {
		t.Errorf("with one more: %v", err)
	}
}

func TestEachScenarioHasAKnownHashAlsoAcrossASave(t *testing.T) {
	hashes := map[string]string{
		"brawl":    "938fac37e57b0065",
		"knockout": "fd91e1e1c355928d",
		"marathon": "fcdd2fb3a1f1ccd3",
		"party":    "8530290d078c90e5",
		"snake":    "ac5c313ad34aee3b",
		"zones":    "5c38822b401b72a8",
	}
	for name, straight := range Hashes() {
		g := run(t, name, 50, 501)
		restored, err := ecs.Restore(g.World.Save())
		if err != nil {
			t.Fatal(err)
		}
		g.World = restored
		if saved := fmt.Sprintf("%016x", g.run(499).World.Hash()); straight != hashes[name] || saved != straight {
			t.Errorf("%s: hash %s, and %s across a save; want %s", name, straight, saved, hashes[name])
		}
	}
}

func TestSteadyPlayHardlyAllocates(t *testing.T) {
	g := run(t, "brawl", 300, 0)
	if allocs := testing.AllocsPerRun(1, func() { g.run(1000) }); allocs > 20 {
		t.Errorf("%g allocations in 1,000 ticks", allocs)
	}
}
