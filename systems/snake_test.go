package systems_test

import (
	"math"
	"testing"

	"tronio/ecs"
)

// newPit returns a snake that faces right, and one fruit, far away.
func newPit(t *testing.T) *arena {
	settings := with(ecs.Snake(), options{"arenaSize": 20_000, "fruitSpacing": 10_000})
	return newArena(t, settings, 1).place(0, 1000, 1000, 0)
}

func (a *arena) length() float64 {
	open := a.OpenWall(a.Rider(0))
	length := open.A.Distance(open.B)
	for _, wall := range a.walls(0) {
		length += wall.A.Distance(wall.B)
	}
	return math.Round(length)
}

func (a *arena) feed(fruit int) *arena {
	for range fruit {
		a.give(0, "fruit")
	}
	return a.run(1)
}

func TestTailFollowsAndOldWallsGo(t *testing.T) {
	a := newPit(t)
	for tick := range 1000 {
		a.steer(0, degrees(float64(tick%40)), 0).run(1)
		if want := min(200, 5*float64(tick+1)); a.length() != want || a.WallCount() > 42 {
			t.Fatalf("tick %d: length %g in %d walls, want %g", tick, a.length(), a.WallCount(), want)
		}
	}
}

func TestFruitGrowsASnakeUpToTheCapAndLengthIsTheScore(t *testing.T) {
	a := newPit(t).feed(3).run(100)
	if a.length() != 260 || a.Rider(0).Points != 260 || a.count("eat") != 3 {
		t.Errorf("length %g, %d points", a.length(), a.Rider(0).Points)
	}
	a.feed(300).run(1100)
	if a.length() != 5000 || a.Rider(0).Best != 5000 {
		t.Errorf("length %g, best %d", a.length(), a.Rider(0).Best)
	}
}

func TestDashBurnsLengthDownToAFloor(t *testing.T) {
	a := newPit(t).run(50).act(0, ecs.Dash).run(50)
	if a.length() != 170 {
		t.Errorf("length %g after one dash", a.length())
	}
	for range 300 {
		a.act(0, ecs.Dash).run(1)
	}
	if a.length() != 110 || a.Rider(0).Speed != a.Settings.PlayerSpeed {
		t.Errorf("length %g in the end", a.length())
	}
}

func TestOwnBodyIsSolidAndFloorBehindTheTailIsNot(t *testing.T) {
	for fruit, dies := range map[int]bool{0: false, 10: true} { // the tightest circle is 360 round
		a := newPit(t).feed(fruit)
		for range 300 {
			a.steer(0, a.Rider(0).Heading+degrees(90), 0).run(1)
		}
		if a.Rider(0).Alive == dies {
			t.Errorf("with %d fruit: %+v", fruit, a.deaths)
		}
	}
}

func TestDeadSnakeTurnsIntoFruitWorthHalfItsLength(t *testing.T) {
	a := newArena(t, ecs.Snake(), 1).place(0, 100, 5+10, 0).feed(30)
	death := a.runUntilDeath()
	left := 0
	for _, item := range a.Items() {
		if item.Since == death.Tick && item.At.Y == 15 {
			left++
		}
	}
	if left != 20 || a.length() != 0 || a.run(3).WallCount() != 0 {
		t.Errorf("%d fruit, length %g, %d walls", left, a.length(), a.WallCount())
	}
}

func TestEatenFruitGrowsBackToASteadyDensity(t *testing.T) {
	a := newArena(t, ecs.Snake(), 1).run(1)
	stock := a.ItemCount()
	for _, item := range a.Items()[1:] {
		a.RemoveItem(item.ID)
	}
	if half, full := a.run(600).ItemCount(), a.run(2000).ItemCount(); stock != 13*13 || half < stock/2-2 || half > stock/2+2 || full != stock {
		t.Errorf("%d at first, %d after 10 s, %d in the end", stock, half, full)
	}
}
