package systems_test

import (
	"slices"
	"testing"

	"tronio/ecs"
)

func growing(t *testing.T, size float32) *arena {
	return newArena(t, with(sized(size), options{"growth": 1}), 1)
}

func TestArenaGrowsToKeepEachRidersFloorUpTo32(t *testing.T) {
	a := growing(t, 1000)
	var sides []float32
	for slot := range ecs.Slot(40) {
		side := a.add(slot).run(2).Settings.ArenaSize
		if riders := min(a.RiderCount(), 32); side*side/float32(riders) < 500*500 || riders <= 4 && side != 1000 || riders == 8 && side != 2000 {
			t.Errorf("%d riders have a side of %g", a.RiderCount(), side)
		}
		sides = append(sides, side)
	}
	if want := []float32{1000, 1250, 1500, 1750, 2000, 2250, 2500, 2750, 3000, 3250, 3500, 3750, 4000}; !slices.Equal(slices.Compact(sides), want) {
		t.Errorf("the sides were %v", sides)
	}
}

func TestTrailsStaySolidAcrossGrowthAndTheOldBorderIsGone(t *testing.T) {
	a := growing(t, 1000).place(0, 700, 20, 0).run(40)
	for slot := range ecs.Slot(4) {
		a.place(1+slot, 20, 900+20*float32(slot), 0)
	}
	if a.run(40).Rider(0).Head().X != 1100 || len(a.deaths) > 0 {
		t.Fatalf("deaths %v", a.deaths)
	}
	a.Spawn(1, ecs.Point{X: 750, Y: 50}, degrees(-90))
	if death := a.runUntilDeath(); death.Slot != 1 || death.Owner != 0 {
		t.Errorf("%+v", death)
	}
}

func TestArenaShrinksAStepAfterAWarningAndOnlyOverEmptyFloor(t *testing.T) {
	a := growing(t, 1500).run(300)
	if a.Settings.ArenaSize != 1500 || a.CountOf("closing") != 2 || a.run(10).Settings.ArenaSize != 1250 {
		t.Fatalf("a side of %g, and %d lines", a.Settings.ArenaSize, a.CountOf("closing"))
	}

	a.place(0, 1100, 500, 0).runUntilDeath()
	if a.run(600).Settings.ArenaSize != 1250 {
		t.Fatal("it has shrunk over a trail")
	}

	// The trail is gone, but its rider would have too little time to turn.
	a.Spawn(0, ecs.Point{X: 750, Y: 500}, 0)
	if a.run(10).Settings.ArenaSize != 1250 {
		t.Fatal("it has shrunk in the face of a rider")
	}
	a.steer(0, degrees(90), 0).run(10)
	if a.Settings.ArenaSize != 1000 || a.CountOf("closing") != 0 || !a.Rider(0).Alive {
		t.Errorf("a side of %g, and %d lines", a.Settings.ArenaSize, a.CountOf("closing"))
	}
}

func TestNewcomersCallOffAShrink(t *testing.T) {
	a := growing(t, 1250).run(100).add(firstSlots(5)...).run(300)
	if a.Settings.ArenaSize != 1250 || a.CountOf("closing") != 0 {
		t.Errorf("a side of %g, and %d lines", a.Settings.ArenaSize, a.CountOf("closing"))
	}
}

func TestNobodySpawnsOnFloorThatIsToGo(t *testing.T) {
	a := growing(t, 1250).run(2)
	for range 50 {
		a.add(0).run(1).RemoveRider(0)
	}
	for _, spawn := range a.spawns {
		if end := spawn.At.Ahead(spawn.Heading, 300); max(spawn.At.X, spawn.At.Y, end.X, end.Y) > 1000 {
			t.Errorf("%+v", spawn)
		}
	}
}
