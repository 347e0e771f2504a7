package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestFrostSlowsEveryOtherRiderTo60PercentForFourSeconds(t *testing.T) {
	a := newRange(t, 3000).place(3, 200, 3000, 0)
	a.give(0, "frost").run(1)
	mine, theirs := a.x(0), a.x(3)
	a.run(239)
	if a.x(0)-mine != 239*5 || a.x(3)-theirs != 239*3 || a.holds(0) != "" {
		t.Errorf("the taker rode %g, and the other %g", a.x(0)-mine, a.x(3)-theirs)
	}
	if a.run(1).Rider(3).Speed != 5 {
		t.Errorf("its speed is %g once the frost has gone", a.Rider(3).Speed)
	}
}

func TestDashUnderFrostIsAsMuchFasterAsAnyOther(t *testing.T) {
	a := newRange(t, 3000).place(3, 200, 3000, 0)
	a.give(0, "frost").run(1).act(3, ecs.Dash).run(1)
	if speed := a.Rider(3).Speed; speed < 5.24 || speed > 5.26 {
		t.Errorf("its speed is %g", speed)
	}
}
