package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestPortalLeadsThroughEachSideAndCornerWithNoWallBetween(t *testing.T) {
	for _, c := range []struct {
		from    ecs.Point
		degrees float64
		want    ecs.Point
	}{
		{ecs.Point{X: 3900, Y: 200}, 0, ecs.Point{X: 120, Y: 200}},
		{ecs.Point{X: 100, Y: 200}, 180, ecs.Point{X: 3880, Y: 200}},
		{ecs.Point{X: 200, Y: 100}, -90, ecs.Point{X: 200, Y: 3880}},
		{ecs.Point{X: 200, Y: 3900}, 90, ecs.Point{X: 200, Y: 120}},
		{ecs.Point{X: 3900, Y: 100}, -45, ecs.Point{X: 61.4, Y: 3938.6}},
	} {
		a := newRange(t, 3000).place(3, c.from.X, c.from.Y, degrees(c.degrees))
		r := a.give(3, "portal").run(40).Rider(3)
		if !r.Alive || r.Head().Distance(c.want) > 0.2 || a.count("warp") != 2 {
			t.Errorf("from %v it is at %v, alive %v", c.from, r.Head(), r.Alive)
		}
		for _, wall := range append(a.walls(3), ecs.Wall{Segment: r.Open}) {
			if wall.A.Distance(wall.B) > 200 {
				t.Errorf("from %v it laid %v", c.from, wall)
			}
		}
	}
}

func TestPortalEndsAfterEightSecondsAndSavesNobodyFromAWallOrAFall(t *testing.T) {
	a := newRange(t, 3000).place(3, 1500, 200, 0).place(4, 100, 3000, 0)
	if a.give(3, "portal").run(510).Rider(3).Alive {
		t.Error("it went through the border after its time")
	}

	a = newRange(t, 15).place(3, 3950, 1000, 0)
	if a.give(3, "portal").run(20).Rider(3).Alive || a.count("warp") != 2 {
		t.Error("it came in on a wall, and lives")
	}

	a = newRange(t, 3000).place(3, 50, 200, degrees(90))
	a.give(3, "portal").run(2).Edge = ecs.Edge{Safe: 100, Warned: 200}
	if a.run(1).Rider(3).Alive {
		t.Error("its floor fell, and it lives")
	}
}

func TestRiderThatComesThroughAPortalDiesOnItsOwnStraightTrail(t *testing.T) {
	a := newArena(t, with(ecs.Party(2), options{"pickupEvery": ecs.Minute}), 1).place(0, 300, 500, 0).place(1, 100, 800, 0)
	a.Match = ecs.Match{Phase: ecs.Round, Since: -1}
	if death := a.give(0, "portal").give(1, "portal").runUntilDeath(); death.Owner != death.Slot || death.Contact.X > 300 {
		t.Errorf("%+v", death)
	}
}
