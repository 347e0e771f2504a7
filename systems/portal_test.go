package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestPortalLeadsToTheOppositeSideWithNoWallBetween(t *testing.T) {
	for _, angle := range []float64{0, 20, 45, 90, 135, 180, 225, 270} {
		a := newRange(t, 300)
		size := a.Settings.ArenaSize
		middle := ecs.Point{X: size / 2, Y: size / 2}
		far := middle.Ahead(degrees(angle), 2*float64(size))
		start := ecs.Point{X: max(60, min(far.X, size-60)), Y: max(60, min(far.Y, size-60))}
		a.Spawn(0, start, degrees(angle))
		a.Spawn(2, middle, 0)
		r := a.give(0, "portal").run(40).Rider(0)

		laid := 0.0
		for _, wall := range a.standing(r) {
			laid += wall.A.Distance(wall.B)
		}
		if !r.Alive || r.Head().Distance(start) < float64(size)-300 || laid > 201 || r.Heading != degrees(angle) {
			t.Errorf("at %g°: alive %v at %v, with %g of wall", angle, r.Alive, r.Head(), laid)
		}
	}
}

func TestRiderThatComesThroughAPortalDiesOnItsOwnStraightTrail(t *testing.T) {
	a := newArena(t, with(ecs.Party(2), options{"pickupEvery": ecs.Minute}), 1).place(0, 300, 500, 0).place(1, 100, 800, 0)
	a.Match = ecs.Match{Phase: ecs.Round, Since: -1}
	if death := a.give(0, "portal").give(1, "portal").runUntilDeath(); death.Owner != death.Slot || death.Contact.X > 300 {
		t.Errorf("%+v", death)
	}
}
