package systems_test

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// inZones returns a round of two that has just begun, in an arena of 4,000 whose zone starts in the
// middle with a radius of 800. Both riders are far from it.
func inZones(t *testing.T, changes options) *arena {
	a := newArena(t, with(systems.Zones.Settings(32), changes), 1).add(0, 1)
	a.next.StartMatch = true
	for a.Match.Phase != ecs.Round {
		a.run(1)
	}
	a.Spawn(0, ecs.Point{X: 100, Y: 100}, 0)
	a.Spawn(1, ecs.Point{X: 100, Y: 3900}, 0)
	return a
}

func TestZonePaysThoseInsideAndThreeTimesAsMuchAlone(t *testing.T) {
	a := inZones(t, nil)
	a.Spawn(0, ecs.Point{X: 1600, Y: 2000}, 0)
	if a.run(60).Rider(0).Points != 12 || a.Rider(1).Points != 0 {
		t.Errorf("alone: %d, and outside: %d", a.Rider(0).Points, a.Rider(1).Points)
	}
	a.Spawn(1, ecs.Point{X: 1800, Y: 2100}, 0)
	if a.run(60).Rider(0).Points != 16 || a.Rider(1).Points != 4 {
		t.Errorf("together: %d and %d", a.Rider(0).Points, a.Rider(1).Points)
	}
}

func TestTheDeadAreBackInThreeSecondsWithTheirPoints(t *testing.T) {
	a := inZones(t, nil)
	a.Spawn(0, ecs.Point{X: 1600, Y: 2000}, 0)
	r := a.run(60).Rider(0)
	a.Kill(r, ecs.Hit{Owner: ecs.Nobody})
	a.run(179)
	if r.Alive || r.Points != 12 || a.Match.Phase != ecs.Round {
		t.Errorf("before its time: %+v, %+v", r.Life, a.Match)
	}
	if !a.run(1).Rider(0).Alive || r.Points != 12 {
		t.Errorf("after it: %+v, %+v", r.Life, r.Score)
	}
}

func TestWallsFadeAfterSixSecondsWhetherTheirRiderLivesOrNot(t *testing.T) {
	a := inZones(t, nil).run(400)
	a.Kill(a.Rider(1), ecs.Hit{Owner: ecs.Nobody})
	a.run(100)
	for slot := range ecs.Slot(2) {
		if _, tail := a.TailOf(a.Rider(slot)); tail.X != 100+5*(500-360) {
			t.Errorf("the trail of slot %d ends at %v", slot, tail)
		}
	}
}

func TestFirstToTheTargetTakesTheRoundAndTheNextStartsFromNothing(t *testing.T) {
	a := inZones(t, options{"zoneTarget": 12})
	a.Spawn(1, ecs.Point{X: 1600, Y: 2000}, 0)
	if a.run(59).Match.Phase != ecs.Round || a.run(1).Match.Winner != 1 || a.Rider(1).Wins != 1 {
		t.Errorf("%+v", a.Match)
	}
	if a.run(2*180+1).Rider(1).Points != 0 || a.Match.Round != 2 || a.CountOf("zone") != 1 {
		t.Errorf("%+v, with %d zones", a.Rider(1).Score, a.CountOf("zone"))
	}
}

func TestRoundInWhichNobodyScoresEndsAtTheTimeLimit(t *testing.T) {
	a := inZones(t, options{"zoneLimit": 120})
	if a.run(119).Match.Phase != ecs.Round || a.run(1).Match.Phase != ecs.RoundOver || a.Match.Winner != ecs.Nobody {
		t.Errorf("%+v", a.Match)
	}
}

func TestZoneDriftsAndShrinksWithoutAJumpAndStaysInTheArena(t *testing.T) {
	a := inZones(t, options{"zoneTarget": 100_000, "zoneSpeed": 4})
	place, size := ecs.Point{X: 2000, Y: 2000}, 800.0
	for range 5000 {
		zone := a.run(1).ItemsOf("zone")[0]
		at, radius := zone.PlaceOn(a.Tick), zone.SizeOn(a.Tick)
		if at.Distance(place) > 4.1 || radius > size || radius < size-1 || float64(a.Inset(at)) < radius-0.1 {
			t.Fatalf("from %v and %g to %v and %g", place, size, at, radius)
		}
		place, size = at, radius
	}
	if size != 440 || place.Distance(ecs.Point{X: 2000, Y: 2000}) < 10 {
		t.Errorf("it ends at %v and %g", place, size)
	}
}
