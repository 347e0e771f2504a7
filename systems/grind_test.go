package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestTheCloserBesideAWallTheFasterUpToOneAndAHalfTimes(t *testing.T) {
	for gap, want := range map[float32]float32{12: 7.5, 20: 6.875, 28: 6.25, 36: 5.625, 45: 5, -12: 7.5} {
		a := newRangeWith(t, 2000, options{"grind": 1}).place(3, 2000+gap, 700, degrees(90))
		if speed := a.run(10).Rider(3).Speed; speed != want {
			t.Errorf("%g from the wall its speed is %g, want %g", gap, speed, want)
		}
	}
}

func TestOwnTrailInTheTightestTurnAndAWallAheadAreNoGrind(t *testing.T) {
	a := newRangeWith(t, 1100, options{"grind": 1}).place(3, 3000, 3000, 0)
	for range 17 {
		a.steer(3, a.Rider(3).Heading+degrees(90), 0).run(1)
	}
	if a.count("scrape") > 0 || a.Rider(0).Speed != 5 || !a.Rider(0).Alive {
		t.Errorf("%d scrapes, and a speed of %g", a.count("scrape"), a.Rider(0).Speed)
	}
}

func TestJumpingRiderDoesNotGrind(t *testing.T) {
	a := newRangeWith(t, 2000, options{"grind": 1}).place(3, 2012, 700, degrees(90))
	if speed := a.run(2).act(3, ecs.Jump).run(2).Rider(3).Speed; speed != 5 {
		t.Errorf("its speed is %g", speed)
	}
}
