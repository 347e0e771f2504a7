package systems_test

import (
	"math"
	"testing"

	"tronio/ecs"
)

func TestPickupLastsEightSecondsAndReplacesTheOneHeld(t *testing.T) {
	a := newRange(t, 100).give(0, ecs.Gun).run(10).give(0, ecs.Hammer).run(480)
	if r := a.Rider(0); r.Holds != ecs.Hammer || a.ItemCount() != 0 {
		t.Fatalf("holds %v, with %d items left", r.Holds, a.ItemCount())
	}
	if held := a.run(1).Rider(0).Holds; held != ecs.NoItem {
		t.Errorf("still holds %v", held)
	}
}

func TestPickupThatTwoRidersTouchGoesToTheNearer(t *testing.T) {
	a := newRange(t, 100).place(3, 1000, 1040, 0)
	a.AddItem(ecs.Item{Kind: ecs.Gun, At: ecs.Point{X: 1005, Y: 1021}})
	if a.run(1); a.Rider(0).Holds != ecs.NoItem || a.Rider(3).Holds != ecs.Gun {
		t.Errorf("they hold %q and %q", a.Rider(0).Holds, a.Rider(3).Holds)
	}
}

func TestOnlyPickupsThatAreOnDropAndTowardTheEdge(t *testing.T) {
	kinds := map[ecs.ItemKind]int{}
	for seed := range uint64(30) {
		a := newParty(t, 8, seed)
		a.Settings.Anchor = false
		for _, item := range a.run(182).Items() {
			if kinds[item.Kind]++; a.Inset(item.At) < 50 || a.Inset(item.At) > a.Settings.ArenaSize/4 {
				t.Errorf("%+v", item)
			}
		}
	}
	if len(kinds) != 3 || kinds[ecs.Anchor] > 0 {
		t.Errorf("dropped: %v", kinds)
	}
}

func TestHammerSmashesThroughAWallButNotTheBorder(t *testing.T) {
	a := newRange(t, 1100).give(0, ecs.Hammer).run(60)
	if len(a.deaths) > 0 || a.count(ecs.Smashed) != 1 || gap(a) < 40 || gap(a) > 48 || len(a.walls(0)) > 0 {
		t.Errorf("deaths %v, a gap of %g, own walls %v", a.deaths, gap(a), a.walls(0))
	}
	if death := a.place(3, 50, 500, degrees(180)).give(3, ecs.Hammer).runUntilDeath(); death.Slot != 3 {
		t.Errorf("%+v", death)
	}
}

func TestAnchorSlidesAlongOneWallAtAnyAngle(t *testing.T) {
	for angle := -60.0; angle <= 60; angle += 7.5 {
		a := newRange(t, 1100)
		a.Spawn(0, ecs.Point{X: 1000, Y: 1100}, degrees(angle))
		a.give(0, ecs.Anchor).run(50)
		r := a.Rider(0)
		if along := math.Abs(r.Heading.Radians()); !r.Alive || r.Holds != ecs.NoItem || a.count(ecs.Slid) != 1 || math.Abs(along-math.Pi/2) > 0.3 {
			t.Fatalf("at %g°: %+v, %+v, %+v", angle, r.Life, r.Motion, r.Powers)
		}
		if a.run(int(a.Settings.SlideTicks)).steer(0, 0, 0).run(20); a.Rider(0).Alive && a.Rider(0).Head().Y > 600 {
			t.Errorf("at %g° it survived a second crash", angle)
		}
	}
}

func TestShotCutsAHoleInTheFirstWallOnlyAndARiderFitsThrough(t *testing.T) {
	a := newRange(t, 1300).place(3, 1400, 900, degrees(90)).give(0, ecs.Gun).run(1)
	a.act(0, ecs.Fire).act(0, ecs.Fire).run(30)
	if a.count(ecs.Fired) != 1 || a.ItemCount() != 0 || math.Abs(gap(a)-2*float64(a.Settings.HoleRadius)) > 1 {
		t.Fatalf("%d shots, %d items, a gap of %g", a.count(ecs.Fired), a.ItemCount(), gap(a))
	}
	if death := a.runUntilDeath(); death.Slot != 0 || death.Owner != 3 {
		t.Errorf("%+v", death)
	}
}

func TestFireDoesNothingWithNoWeaponAndAShotEndsAtItsRange(t *testing.T) {
	if a := newRange(t, 1300).act(0, ecs.Fire).run(1); a.ItemCount() > 0 {
		t.Error("a shot from nothing")
	}
	a := newRange(t, 1700).give(0, ecs.Gun).run(1).act(0, ecs.Fire).run(50)
	if a.count(ecs.Fired) != 1 || a.ItemCount() > 0 || gap(a) > 0 {
		t.Errorf("%d items, a gap of %g", a.ItemCount(), gap(a))
	}
}

func TestBombClearsWallsAndKillsThoseInItsRadiusTheThrowerToo(t *testing.T) {
	for _, turnsAway := range []bool{true, false} {
		a := newRange(t, 1400).give(0, ecs.Bomb).run(1).act(0, ecs.Fire).run(1)
		charge, radius := a.Items()[0], a.Settings.BlastRadius
		if turnsAway {
			a.steer(0, degrees(90), 0)
		}
		a.run(int(charge.Until-a.Tick)-1).place(3, charge.At.X, 1000-radius+5, 0).place(4, charge.At.X, 1000+radius+5, 0)
		a.act(3, ecs.Jump).run(1)
		if a.Rider(3).Alive || !a.Rider(4).Alive || a.Rider(0).Alive != turnsAway || a.Rider(0).Kills != 1 || gap(a) < 100 {
			t.Errorf("turns away %v: deaths %+v, a gap of %g", turnsAway, a.deaths, gap(a))
		}
		if last := a.deaths[len(a.deaths)-1]; !last.Blast || last.Owner != 0 || a.Rider(0).Holds != ecs.NoItem {
			t.Errorf("%+v", last)
		}
	}
}

func TestBombOfAPlayerWhoLeftCountsForNobody(t *testing.T) {
	a := newRange(t, 100).give(0, ecs.Bomb).run(1).act(0, ecs.Fire).run(1)
	charge := a.Items()[0]
	a.RemoveRider(0)
	if a.run(int(charge.Until-a.Tick)-1).place(0, charge.At.X, charge.At.Y, 0).run(1); len(a.deaths) != 1 || a.deaths[0].Owner != ecs.Nobody {
		t.Errorf("%+v", a.deaths)
	}
}
