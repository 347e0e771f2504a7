package systems_test

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// newZones returns a round of zones on the last tick before the riders move.
func newZones(t *testing.T, riders int, changes options) *arena {
	a := newArena(t, with(systems.Zones.Settings(8), changes), 1).add(firstSlots(riders)...)
	a.next.StartMatch = true
	return a.run(181)
}

// holdIn keeps some riders in the zone and the rest in a corner, for some ticks.
func (a *arena) holdIn(inside, ticks int) *arena {
	for range ticks {
		at := a.ItemsOf("zone")[0].PlaceOn(a.Tick)
		for r := range a.Riders() {
			offset := 30 * float32(r.Slot)
			if int(r.Slot) < inside {
				a.Spawn(r.Slot, ecs.Point{X: at.X, Y: at.Y + offset}, 0)
			} else {
				a.Spawn(r.Slot, ecs.Point{X: 20, Y: 20 + offset}, 0)
			}
		}
		a.run(1)
	}
	return a
}

func TestZonePaysThoseInsideAndThreeTimesAsMuchToOneAlone(t *testing.T) {
	for inside, want := range [][3]uint32{{0, 0, 0}, {18, 0, 0}, {6, 6, 0}} {
		a := newZones(t, 3, nil).holdIn(inside, 2*ecs.TickRate)
		if got := [3]uint32{a.Rider(0).Points, a.Rider(1).Points, a.Rider(2).Points}; got != want {
			t.Errorf("with %d inside, the points are %v", inside, got)
		}
	}
}

func TestFirstToTheTargetTakesTheRoundAndTheNextStartsFromNothing(t *testing.T) {
	a := newZones(t, 2, options{"zoneTarget": 9})
	if m := a.holdIn(1, ecs.TickRate-1).Match; m.Phase != ecs.Round {
		t.Fatalf("a tick early: %+v", m)
	}
	if m := a.holdIn(1, 1).Match; m.Phase != ecs.RoundOver || m.Winner != 0 {
		t.Fatalf("at the target: %+v", m)
	}
	if m := a.run(361).Match; m.Phase != ecs.Round || m.Round != 2 || a.Rider(0).Points != 0 || a.ItemCount() != 1 {
		t.Errorf("%+v, with %d points and %d items", m, a.Rider(0).Points, a.ItemCount())
	}
}

func TestDeadReturnToZonesAfterThreeSecondsWithTheirPoints(t *testing.T) {
	a := newZones(t, 2, nil).holdIn(1, ecs.TickRate)
	a.Kill(a.Rider(0), ecs.Hit{Owner: ecs.Nobody})
	if r := a.run(3*ecs.TickRate - 1).Rider(0); r.Alive || r.Points != 9 {
		t.Fatalf("a tick early: %+v, %+v", r.Life, r.Score)
	}
	if r := a.run(1).Rider(0); !r.Alive || r.Points != 9 {
		t.Errorf("%+v, %+v", r.Life, r.Score)
	}
}

func TestZoneDriftsSmoothlyInsideTheArenaAndShrinks(t *testing.T) {
	a := newZones(t, 2, nil)
	zone := a.ItemsOf("zone")[0]
	at, size := zone.PlaceOn(a.Tick), zone.SizeOn(a.Tick)
	for range ecs.Minute {
		zone = a.run(1).ItemsOf("zone")[0]
		next, nextSize := zone.PlaceOn(a.Tick), zone.SizeOn(a.Tick)
		if next.Distance(at) > 1.1 || nextSize > size || nextSize < size-1 || float64(a.Inset(next)) < nextSize-1 {
			t.Fatalf("on tick %d it went from %v and %g to %v and %g", a.Tick, at, size, next, nextSize)
		}
		at, size = next, nextSize
	}
	if share := size / float64(a.Settings.ArenaSize); share > 0.1 {
		t.Errorf("after a minute its radius is %g of the arena", share)
	}
}

func TestTrailsInZonesFadeAfterSixSeconds(t *testing.T) {
	a := newZones(t, 2, options{"arenaSize": 4000})
	a.Spawn(0, ecs.Point{X: 100, Y: 100}, 0)
	if open := a.run(500).OpenWall(a.Rider(0)); open.B.X-open.A.X != 6*ecs.TickRate*5 {
		t.Errorf("the trail is %v", open)
	}
}
