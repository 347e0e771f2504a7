package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestPurgeClearsTheWallsOfTheLivingAndTheDead(t *testing.T) {
	a := newRange(t, 1200).place(3, 100, 3000, 0).place(4, 100, 3500, 0).run(10)
	a.Kill(a.Rider(1), ecs.Hit{Owner: ecs.Nobody})
	a.give(0, "purge").run(1)
	for r := range a.Riders() {
		if len(a.walls(r.Slot)) > 0 || r.Open.A != r.Open.B {
			t.Errorf("slot %d has %v and %v", r.Slot, a.walls(r.Slot), r.Open)
		}
	}
	if !a.run(60).Rider(0).Alive || a.x(0) < 1300 {
		t.Error("the wall that was cleared still stops a rider")
	}
	if a.Clearance(ecs.Nobody, ecs.Point{X: 1200, Y: 900}, degrees(90), 200) > 91 {
		t.Error("the wall that has been laid since stops nobody")
	}
}
