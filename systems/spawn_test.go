package systems_test

import (
	"math/rand/v2"
	"testing"

	"tronio/ecs"
)

func TestEarlyRespawnWaitsThirtyTicks(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 900, 500, 0)
	death := a.runUntilDeath()
	a.respawn(0).steer(0, 12345, 0).run(40)
	if len(a.spawns) != 1 || a.spawns[0].Tick != death.Tick+30 {
		t.Fatalf("died on %d, spawns %+v", death.Tick, a.spawns)
	}
	if r := a.Rider(0); len(a.walls(0)) != 0 || r.Heading != a.spawns[0].Heading {
		t.Errorf("the new life has %d walls and heading %d", len(a.walls(0)), r.Heading)
	}
}

func TestRespawnWhileAliveIsIgnored(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 900, 500, 0).respawn(0)
	a.runUntilDeath()
	if len(a.run(100).spawns) > 0 {
		t.Errorf("spawns: %+v", a.spawns)
	}
}

func TestRiderLeftAloneAfterSpawningSurvivesASecond(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		// A full arena plays for a while. Then one more joins, and nobody steers.
		random := rand.New(rand.NewPCG(seed, 9))
		size := []float32{500, 1000, 2000}[seed%3]
		others := int(8*size*size/1e6) - 1
		a := newArena(t, sized(size), seed).add(firstSlots(others)...)
		for range 100 + random.IntN(200) {
			a.steerAtRandom(random).run(1)
		}
		for r := range a.Riders() {
			r.WantsRespawn = false
			a.steer(r.Slot, r.Heading, 0)
		}
		newcomer := ecs.Slot(others)
		a.add(newcomer).run(1)
		at := a.spawns[len(a.spawns)-1].At
		if min(at.X, at.Y, size-at.X, size-at.Y) < 100 {
			t.Fatalf("seed %d: spawned at %v", seed, at)
		}
		for r := range a.Riders() {
			if gap := at.Distance(r.Head()); r.Alive && r.Slot != newcomer && gap < 145 {
				t.Fatalf("seed %d: spawned %.0f from a head", seed, gap)
			}
		}
		if !a.run(59).Rider(newcomer).Alive {
			t.Fatalf("seed %d: %+v", seed, a.deaths[len(a.deaths)-1])
		}
	}
}

func TestPackedArenaStillSpawnsEveryone(t *testing.T) {
	a := newArena(t, sized(500), 1).add(firstSlots(40)...).run(1)
	if len(a.spawns) != 40 || len(a.deaths) > 0 {
		t.Errorf("%d spawns, and deaths on the spot: %+v", len(a.spawns), a.deaths)
	}
}
