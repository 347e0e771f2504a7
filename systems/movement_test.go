package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
)

func TestClassicRunsItsSixSystemsInOrder(t *testing.T) {
	var names []string
	for _, system := range newArena(t, ecs.Classic(), 1).sim.Systems {
		names = append(names, system.Name())
	}
	if want := []string{"input", "movement", "spatial-index", "collision", "score", "delta-emit"}; !slices.Equal(names, want) {
		t.Errorf("systems = %v", names)
	}
}

func TestStraightRunIsOneOpenWallAndATurnFinishesIt(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 100, 100, 0).run(10).steer(0, 0, 0).run(10)
	if n := len(a.walls(0)); n != 0 {
		t.Fatalf("%d walls on a straight", n)
	}
	a.steer(0, degrees(90), 0).run(4)
	corner := ecs.Point{X: 200, Y: 100}
	want := []ecs.Wall{{Segment: ecs.Segment{A: ecs.Point{X: 100, Y: 100}, B: corner}, Ridden: 100}}
	if open := a.Rider(0).Open; !slices.Equal(a.walls(0), want) || open != (ecs.Segment{A: corner, B: ecs.Point{X: 200, Y: 120}}) {
		t.Errorf("walls %v, open %v", a.walls(0), open)
	}
}

func TestLastAngleOfATickWins(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 500, 500, 0).run(20)
	a.steer(0, degrees(180), 0).steer(0, degrees(30), 0).steer(77, 0, 0).respawn(-4).run(10)
	if r := a.Rider(0); !r.Alive || r.Heading != degrees(30) || len(a.walls(0)) != 1 {
		t.Errorf("alive %v, heading %d, %d walls", r.Alive, r.Heading, len(a.walls(0)))
	}
}

func TestMaxTurnSpreadsATurnOverTicks(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 500, 500, 0).steer(0, 2500, 1000)
	for _, want := range []ecs.Heading{1000, 2000, 2500, 2500} {
		if got := a.run(1).Rider(0).Heading; got != want {
			t.Fatalf("tick %d: heading %d, want %d", a.Tick, got, want)
		}
	}
}

func TestDeltasCarryEveryWallOnceAndTrailsAreUnbroken(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	a := newArena(t, ecs.Classic(), 1).add(firstSlots(10)...)
	told, ends := map[ecs.Slot][]ecs.Segment{}, map[ecs.Slot]ecs.Point{}
	for range 1500 {
		a.steerAtRandom(random).run(1).steerAtRandom(random).run(1)
		for _, spawn := range a.Delta.Spawns {
			told[spawn.Slot], ends[spawn.Slot] = nil, spawn.At
		}
		walls, total := a.Delta.Walls, 0
		for _, r := range a.Delta.Riders {
			for _, wall := range walls[:r.NewWalls] {
				if wall.A != ends[r.Slot] || wall.A == wall.B {
					t.Fatalf("tick %d: wall %v after %v", a.Tick, wall, ends[r.Slot])
				}
				told[r.Slot], ends[r.Slot] = append(told[r.Slot], wall), wall.B
			}
			same := slices.EqualFunc(told[r.Slot], a.walls(r.Slot), func(s ecs.Segment, w ecs.Wall) bool { return s == w.Segment })
			if !same || !r.Alive && ends[r.Slot] != r.Head {
				t.Fatalf("tick %d: the deltas do not add up to the trail of slot %d", a.Tick, r.Slot)
			}
			walls, total = walls[r.NewWalls:], total+len(told[r.Slot])
		}
		if a.WallCount() != total {
			t.Fatalf("tick %d: %d walls are counted as %d", a.Tick, total, a.WallCount())
		}
	}
}

func TestScoreIsAPointPerThreeTicksAndTheBestIsKept(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 500, 500, 0)
	if got := a.run(8).Rider(0).Points; got != 2 {
		t.Errorf("%d points after 8 ticks", got)
	}
	a.runUntilDeath() // on tick 99, which it does not live through
	if got := *a.run(60).Rider(0).Score; got != (ecs.Score{Points: 32, Best: 32}) {
		t.Errorf("dead: %+v", got)
	}
	if got := *a.respawn(0).run(3).Rider(0).Score; got != (ecs.Score{Points: 1, Best: 32}) {
		t.Errorf("in the next life: %+v", got)
	}
}
