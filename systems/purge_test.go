package systems_test

import "testing"

func TestPurgeClearsEveryWallAndTrailsGoOn(t *testing.T) {
	a := newRange(t, 1100).give(0, "purge").run(1)
	if a.WallCount() != 0 || len(a.standing(a.Rider(1))) != 0 {
		t.Fatalf("%d walls are left", a.WallCount())
	}
	a.run(40)
	if len(a.deaths) > 0 {
		t.Fatalf("where the wall was: %+v", a.deaths)
	}
	if death := a.place(3, 1150, 900, degrees(90)).runUntilDeath(); death.Slot != 3 || death.Owner != 0 {
		t.Errorf("on the new trail: %+v", death)
	}
}
