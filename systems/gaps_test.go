package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestGapsComeNowAndThenAndARiderFitsThroughEach(t *testing.T) {
	a := newRangeWith(t, 100, options{"gaps": 1})
	walls := a.run(450).standing(a.Rider(0))
	if len(walls) < 3 || len(walls) > 8 {
		t.Fatalf("walls %v", walls)
	}
	for i := 1; i < len(walls); i++ {
		from, to := walls[i-1].B.X, walls[i].A.X
		if free := a.Clearance(ecs.Nobody, ecs.Point{X: (from + to) / 2, Y: 950}, degrees(90), 100); to-from != 60 || free < 100 {
			t.Errorf("the gap from %g to %g is clear for %g", from, to, free)
		}
	}
}

func TestWallsStopARiderInAGap(t *testing.T) {
	a := newRangeWith(t, 100, options{"gaps": 1})
	for !a.Rider(0).InGap && a.Tick < 1000 {
		a.run(1)
	}
	x := a.x(0) + 20
	a.place(3, x, 900, degrees(90)).LayWall(a.Rider(3), ecs.Segment{A: ecs.Point{X: x, Y: 900}, B: ecs.Point{X: x, Y: 1100}})
	if death := a.runUntilDeath(); death.Slot != 0 || death.Owner != 3 || !a.Rider(0).InGap {
		t.Errorf("%+v, %+v", death, a.Rider(0).Life)
	}
}
