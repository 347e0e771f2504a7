package systems_test

import (
	"math"
	"testing"

	"tronio/ecs"
)

// newRange returns a party round with no drops. Slot 0 stands at 1000, 1000 and faces
// right. Slot 1 has laid a wall across its way at x = wallAt, and slot 2 circles far
// off, so that the round goes on.
func newRange(t *testing.T, wallAt float32) *arena { return newRangeWith(t, wallAt, nil) }

func newRangeWith(t *testing.T, wallAt float32, changes options) *arena {
	settings := with(with(ecs.Party(32), options{"ringStart": 10_000, "pickupEvery": ecs.Minute}), changes)
	a := newArena(t, settings, 1).place(1, wallAt, 600, degrees(90)).place(2, 3900, 3900, degrees(180))
	a.Match.Phase = ecs.Round
	a.Match.Since = -1 // The round's first drop is past.
	a.run(160).Spawn(2, ecs.Point{X: 3900, Y: 3900}, degrees(180))
	return a.place(0, 1000, 1000, 0)
}

func (a *arena) x(slot ecs.Slot) float32 { return a.Rider(slot).Head().X }

func TestJumpClearsAWallAndLeavesAGap(t *testing.T) {
	if death := newRange(t, 1100).runUntilDeath(); death.Slot != 0 || death.Owner != 1 {
		t.Fatalf("with no jump: %+v", death)
	}
	a := newRange(t, 1100).run(10).act(0, ecs.Jump).run(40)
	laid, open := a.walls(0), a.Rider(0).Open
	if len(a.deaths) > 0 || len(laid) != 1 || laid[0].B.X != 1050 || open.A.X != 1050+18*5 || open.B.X != 1250 {
		t.Fatalf("deaths %v, walls %v, open %v", a.deaths, laid, open)
	}
	// Another rider fits through the gap.
	a.place(3, 1070, 900, degrees(90)).run(40)
	if len(a.deaths) > 0 {
		t.Errorf("in the gap: %+v", a.deaths)
	}
}

func TestLandingOnAWallKillsAndNoJumpClearsTheBorder(t *testing.T) {
	if death := newRange(t, 1100).act(0, ecs.Jump).runUntilDeath(); death.Slot != 0 || death.Owner != 1 {
		t.Errorf("landing: %+v", death)
	}
	a := newRange(t, 2000).place(3, 50, 500, degrees(180))
	if death := a.act(3, ecs.Jump).runUntilDeath(); death.Slot != 3 || a.x(3) != 5 {
		t.Errorf("at the border: %+v at x = %g", death, a.x(3))
	}
}

func TestMovesWaitForTheirCooldownsAndCanBeOff(t *testing.T) {
	for _, on := range []bool{true, false} {
		a := newRange(t, 100)
		if !on {
			a = newRangeWith(t, 100, options{"jump": 0, "dash": 0})
		}
		for range 370 {
			a.act(0, ecs.Jump).act(0, ecs.Dash).run(1)
		}
		// Jumps on ticks 0 and 240; dashes on 0, 180 and 360.
		if jumps, dashes := a.count("jump"), a.count("dash"); on && (jumps != 2 || dashes != 3) || !on && jumps+dashes > 0 {
			t.Errorf("moves on %v: %d jumps, %d dashes", on, jumps, dashes)
		}
	}
}

func TestDashIsHalfASecondAtOneAndThreeQuartersTheSpeed(t *testing.T) {
	if x := newRange(t, 100).act(0, ecs.Dash).run(40).x(0); x != 1000+30*8.75+10*5 {
		t.Errorf("x = %g", x)
	}
}

func TestNoDashPassesThroughAWall(t *testing.T) {
	for offset := float32(0); offset < 9; offset += 0.25 {
		if death := newRange(t, 1100+offset).act(0, ecs.Dash).runUntilDeath(); death.Slot != 0 || death.Owner != 1 {
			t.Errorf("offset %g: %+v", offset, death)
		}
	}
}

// gap returns the length missing from the wall that slot 1 laid.
func gap(a *arena) float64 {
	open := a.Rider(1).Open
	standing := open.A.Distance(open.B)
	for _, wall := range a.walls(1) {
		standing += wall.A.Distance(wall.B)
	}
	return math.Round(a.Rider(1).Ridden - standing)
}
