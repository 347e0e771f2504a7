package systems_test

import (
	"testing"

	"tronio/ecs"
)

func TestGapsComeAtRandomAndARiderFitsThrough(t *testing.T) {
	a := newRangeWith(t, 3900, options{"gaps": 1}).place(3, 50, 3000, 0).place(4, 50, 3500, 0).run(750)
	walls := a.walls(3)
	if len(walls) < 4 || walls[0].B.X == a.walls(4)[0].B.X {
		t.Fatalf("two riders laid %v and %v", walls, a.walls(4))
	}
	for i, wall := range walls[1:] {
		length, gap := wall.B.X-wall.A.X, wall.A.X-walls[i].B.X
		if gap != 60 || length < 295 || length > 900 {
			t.Errorf("a wall of %g follows a gap of %g", length, gap)
		}
	}

	a.place(5, walls[0].B.X+30, 2950, degrees(90)).place(6, walls[1].B.X-30, 2950, degrees(90)).run(20)
	if !a.Rider(5).Alive || a.Rider(6).Alive {
		t.Errorf("through the gap: alive %v; beside it: alive %v", a.Rider(5).Alive, a.Rider(6).Alive)
	}
}

func TestRiderInAGapOfItsOwnStillCrashes(t *testing.T) {
	a := newRangeWith(t, 3900, options{"gaps": 1})
	for !a.Rider(0).InGap {
		a.run(1)
	}
	a.place(3, a.x(0)+30, 900, 0).LayWall(a.Rider(3), ecs.Segment{A: a.Rider(3).Head(), B: ecs.Point{X: a.x(0) + 30, Y: 1100}})
	if a.run(6).Rider(0).Alive {
		t.Error("it rode through a wall")
	}
}
