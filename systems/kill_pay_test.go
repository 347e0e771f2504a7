package systems_test

import (
	"slices"
	"testing"

	"tronio/ecs"
)

// withLongWall returns an arena whose rider 0 has laid a wall along y = 500, and rides on.
func withLongWall(t *testing.T, changes options) *arena {
	return newArena(t, with(sized(4000), changes), 1).place(0, 100, 500, 0).add(1).run(60)
}

// crashIntoTheWall has rider 1 do so.
func (a *arena) crashIntoTheWall() ecs.Death {
	a.Spawn(1, ecs.Point{X: 200, Y: 480}, degrees(90))
	return a.runUntilDeath()
}

func TestKillPaysALivingRiderAndIsShownWhereItHappened(t *testing.T) {
	a := withLongWall(t, options{"killPay": 1})
	death := a.crashIntoTheWall()
	r := a.run(30).Rider(0)
	if want := r.Age/3 + 100; r.Points != want || r.Best != want {
		t.Errorf("%+v, want %d", r.Score, want)
	}
	want := []ecs.Effect{{Kind: "bounty", Tick: death.Tick, Slot: 0, At: ecs.Point{X: 200, Y: 500}}}
	if !slices.Equal(a.effects, want) {
		t.Errorf("effects %v", a.effects)
	}
}

func TestKillPaysNeitherTheDeadNorTheVictimItself(t *testing.T) {
	a := withLongWall(t, options{"killPay": 1})
	a.steer(0, degrees(180), 0).runUntilDeath()
	points := a.Rider(0).Points
	if death := a.crashIntoTheWall(); death.Owner != 0 || a.Rider(0).Points != points || points > 25 || len(a.effects) > 0 {
		t.Errorf("%+v gave %+v and %v", death, a.Rider(0).Score, a.effects)
	}
}

func TestStreaksAreAnnouncedAndEndWithTheLife(t *testing.T) {
	a := withLongWall(t, options{"killPay": 1, "killPoints": 7, "wallUpdate": 0})
	catalog := a.sim.Catalog()
	var announced []string
	for range 10 {
		a.crashIntoTheWall()
		announced = append(announced, catalog.Effect(a.effects[len(a.effects)-1].Kind).Announce)
	}
	want := []string{"", "Double kill", "Triple kill", "", "Rampage", "", "", "", "", "Unstoppable"}
	if !slices.Equal(announced, want) || a.Rider(0).Points != 70 || catalog.Effect("bounty").Text != "+7" {
		t.Errorf("%q, %+v, and %q", announced, a.Rider(0).Score, catalog.Effect("bounty").Text)
	}

	a.ClearTrail(1)
	a.Spawn(0, ecs.Point{X: 100, Y: 500}, 0)
	a.run(60).crashIntoTheWall()
	if a.Rider(0).Points != 7 || a.count("doubleKill") != 1 {
		t.Errorf("in the next life: %+v", a.Rider(0).Score)
	}
}
