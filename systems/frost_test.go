package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestFrostSlowsEverybodyElseToThreeFifthsForFourSeconds(t *testing.T) {
	a := newRange(t, 100).place(3, 1000, 2000, 0).give(0, "frost").run(300)
	// It is taken at the end of the first tick, and is over four seconds after that.
	const slowed = 4*ecs.TickRate - 1
	if a.x(0) != 1000+300*5 || a.x(3) != 1000+slowed*3+(300-slowed)*5 || a.holds(0) != "" {
		t.Errorf("the taker is at %g and holds %q, and the other is at %g", a.x(0), a.holds(0), a.x(3))
	}
}
