package ecs

import "testing"

func TestRestoreWithinRefusesAWorldThatIsPastALimit(t *testing.T) {
	w, err := NewWorld(Classic(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if err := w.AddRider(9); err != nil {
		t.Fatal(err)
	}
	w.Spawn(9, Point{100, 100}, 0)
	w.LayWall(w.Rider(9), Segment{Point{100, 100}, Point{400, 100}})
	w.LayWall(w.Rider(9), Segment{Point{400, 200}, Point{400, 300}})
	size := w.Settings.ArenaSize

	for limits, fits := range map[Limits]bool{
		{}: true, {ArenaSize: size, Slots: 10, TrailLength: 500}: true,
		{ArenaSize: size - 1}: false, {Slots: 9}: false, {TrailLength: 499}: false,
	} {
		if _, err := RestoreWithin(w.Save(), limits); fits != (err == nil) {
			t.Errorf("within %+v, the error is %v", limits, err)
		}
	}
}
