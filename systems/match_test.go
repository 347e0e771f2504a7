package systems_test

import (
	"math"
	"slices"
	"testing"

	"tronio/ecs"
)

// newParty returns a match on the first tick of its countdown.
func newParty(t *testing.T, players int, seed uint64) *arena {
	return newPartyWith(t, players, seed, nil)
}

func newPartyWith(t *testing.T, players int, seed uint64, changes options) *arena {
	a := newArena(t, with(ecs.Party(players), changes), seed).add(firstSlots(players)...)
	a.next.StartMatch = true
	return a.run(1)
}

// inRound is newParty on the last tick before the riders move.
func inRound(t *testing.T, players int) *arena { return newParty(t, players, 1).run(180) }

func TestPartyArenaIsAbout700RootPlayersInWholeRings(t *testing.T) {
	for players := 2; players <= 32; players++ {
		s := ecs.Party(players)
		if size := float64(s.ArenaSize); math.Abs(size-700*math.Sqrt(float64(players))) > 100 || math.Mod(size, 200) != 0 || s.Validate() != nil {
			t.Errorf("%d players: size %g, %v", players, size, s.Validate())
		}
	}
}

func TestRidersStandOnAnEvenRingForThreeSeconds(t *testing.T) {
	for _, players := range []int{2, 7, 32} {
		a := newParty(t, players, 1)
		centre := ecs.Point{X: a.Settings.ArenaSize / 2, Y: a.Settings.ArenaSize / 2}
		radius := centre.Distance(a.spawns[0].At)
		for _, spawn := range a.spawns {
			nearest := math.Inf(1)
			for _, other := range a.spawns {
				if other != spawn {
					nearest = min(nearest, spawn.At.Distance(other.At))
				}
			}
			free := a.Clearance(spawn.Slot, spawn.At, spawn.Heading, 600)
			if even := 2 * radius * math.Sin(math.Pi/float64(players)); math.Abs(nearest-even) > 0.3 || math.Abs(centre.Distance(spawn.At)-radius) > 0.1 || free < 250 {
				t.Fatalf("%d players: %+v is %.1f from its neighbour, with %.0f free", players, spawn, nearest, free)
			}
		}
		a.respawn(0).run(180)
		if len(a.spawns) != players || a.Rider(0).Head() != a.spawns[0].At || a.Match.Phase != ecs.Round {
			t.Errorf("after the countdown: %+v at %v", a.Match, a.Rider(0).Head())
		}
		if a.run(1).Rider(0).Head() == a.spawns[0].At {
			t.Error("it does not move")
		}
	}
}

func TestNeighboursOnTheRingVary(t *testing.T) {
	adjacent := 0
	for seed := range uint64(200) {
		if a := newParty(t, 5, seed); a.spawns[0].At.Distance(a.spawns[1].At) < 0.5*float64(a.Settings.ArenaSize) {
			adjacent++
		}
	}
	if adjacent < 80 || adjacent > 120 {
		t.Errorf("slots 0 and 1 were neighbours in %d of 200", adjacent)
	}
}

func TestPartyLimitsTurningToFiveDegreesATick(t *testing.T) {
	for asked, want := range map[uint16]uint16{0: 910, 3277: 910, 100: 100} {
		a := inRound(t, 2)
		before := a.Rider(0).Heading
		if got := before.Gap(a.steer(0, before+20000, asked).run(1).Rider(0).Heading); got != want {
			t.Errorf("asking for %d turned %d", asked, got)
		}
	}
}

func TestLastRiderAliveWinsAndADoubleCrashIsADraw(t *testing.T) {
	a := inRound(t, 3)
	crash := func(slots ...ecs.Slot) ecs.Match {
		for _, slot := range slots {
			a.Spawn(slot, ecs.Point{X: 12, Y: float32(100 + 100*slot)}, degrees(180))
		}
		return a.run(1).Match
	}
	if m := crash(0); m.Phase != ecs.Round {
		t.Fatalf("with two left: %+v", m)
	}
	if m := crash(1, 2); m.Phase != ecs.RoundOver || m.Winner != ecs.Nobody {
		t.Fatalf("after a double crash: %+v", m)
	}
	for wins := range uint32(3) {
		a.run(360)
		if m := crash(0, 2); m.Winner != 1 || a.Rider(1).Wins != wins+1 || m.Decided != (wins == 2) {
			t.Fatalf("win %d: %+v", wins+1, m)
		}
	}
	frozen := a.Rider(1).Head()
	if m := a.run(1000).Match; m.Phase != ecs.MatchOver || m.Winner != 1 || m.Round != 4 || a.Rider(1).Head() != frozen {
		t.Errorf("at the end: %+v", m)
	}
}

func TestRingsAreWarnedOfForTwoSecondsAndFallUntilNothingIsLeft(t *testing.T) {
	a := inRound(t, 2)
	began := a.Tick
	// Hold one rider in the third ring and one in the middle.
	var edges []ecs.Edge
	for a.Match.Phase == ecs.Round {
		a.Spawn(0, ecs.Point{X: 250, Y: 400}, 0)
		a.Spawn(1, ecs.Point{X: 495, Y: 500}, 0)
		a.run(1)
		if a.Edge != (ecs.Edge{}) && !slices.Contains(edges, a.Edge) {
			edges = append(edges, a.Edge)
			if a.Tick != a.Edge.FallsAt-120 {
				t.Errorf("%+v came on tick %d", a.Edge, a.Tick)
			}
		}
	}
	want := []ecs.Edge{
		{Safe: 0, Warned: 100, FallsAt: began + 1320}, {Safe: 100, Warned: 200, FallsAt: began + 1440},
		{Safe: 200, Warned: 300, FallsAt: began + 1560}, {Safe: 300, Warned: 400, FallsAt: began + 1680},
	}
	fall := ecs.Death{Tick: began + 1560, Hit: ecs.Hit{Owner: ecs.Nobody, Contact: ecs.Point{X: 255, Y: 400}}}
	if !slices.Equal(edges, want) || !slices.Equal(a.deaths, []ecs.Death{fall}) {
		t.Errorf("edges %+v, deaths %+v", edges, a.deaths)
	}

	a.run(360)
	if a.Edge != (ecs.Edge{}) {
		t.Errorf("the next round starts with %+v", a.Edge)
	}
	for began = a.Tick; a.Match.Phase == ecs.Round && a.Tick < began+5000; a.run(1) {
		a.Spawn(0, ecs.Point{X: 495, Y: 480}, 0)
		a.Spawn(1, ecs.Point{X: 495, Y: 520}, 0)
	}
	if a.Tick-began != 1800 || a.Edge.Safe != 500 || a.Match.Winner != ecs.Nobody {
		t.Errorf("after %d ticks: %+v, %+v", a.Tick-began, a.Edge, a.Match)
	}
}

func TestMatchPlaysOnTheSameFromASaveInAnyPhase(t *testing.T) {
	original := newPartyWith(t, 6, 5, options{"ringStart": 30})
	phases := map[ecs.Phase]bool{}
	for original.Match.Phase != ecs.MatchOver {
		world, err := ecs.Restore(original.Save())
		if err != nil {
			t.Fatal(err)
		}
		phases[world.Match.Phase] = true
		restored := arenaOf(t, world)
		if play(original, 97).Hash() != play(restored, 97).Hash() || original.Tick > 50_000 {
			t.Fatalf("they differ by tick %d, or never end", original.Tick)
		}
	}
	if len(phases) != 3 {
		t.Errorf("saved in phases %v", phases)
	}
}
