package systems_test

import "testing"

func TestGrindIsFasterTheCloserTheWallAndEndsWithIt(t *testing.T) {
	for apart, want := range map[float32]float32{12: 7.5, 20: 6.875, 28: 6.25, 36: 5.625, 45: 5, -12: 7.5} {
		a := newRangeWith(t, 2000, options{"grind": 1})
		r := a.place(3, 2000+apart, 1000, degrees(270)).run(20).Rider(3)
		if !r.Alive || r.Speed != want {
			t.Errorf("%g from the wall: alive %v, at a speed of %g", apart, r.Alive, r.Speed)
		}
		a.run(80)
		if r.Speed != 5 {
			t.Errorf("past the wall's end, its speed is %g", r.Speed)
		}
	}
}

func TestRiderDoesNotGrindOnTheWallThatItIsLaying(t *testing.T) {
	a := newRangeWith(t, 100, options{"grind": 1})
	for range 50 {
		if speed := a.steer(0, a.Rider(0).Heading+degrees(90), 0).run(1).Rider(0).Speed; speed != 5 {
			t.Fatalf("on tick %d of the tightest turn, its speed is %g", a.Tick, speed)
		}
	}
}
