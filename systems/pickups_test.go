package systems_test

import (
	"math"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

func TestPickupLastsEightSecondsAndReplacesTheOneHeld(t *testing.T) {
	a := newRange(t, 100).give(0, "gun").run(10).give(0, "hammer").run(480)
	if held := a.holds(0); held != "hammer" || a.ItemCount() != 0 {
		t.Fatalf("holds %v, with %d items left", held, a.ItemCount())
	}
	if held := a.run(1).holds(0); held != "" {
		t.Errorf("still holds %v", held)
	}
}

func TestPickupThatTwoRidersTouchGoesToTheNearer(t *testing.T) {
	a := newRange(t, 100).place(3, 1000, 1040, 0)
	a.drop("gun", ecs.Point{X: 1005, Y: 1021}).run(1)
	if a.holds(0) != "" || a.holds(3) != "gun" {
		t.Errorf("they hold %q and %q", a.holds(0), a.holds(3))
	}
}

func TestOnlyPickupsThatAreOnDropAndTowardTheEdge(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(30) {
		a := newPartyWith(t, 8, seed, options{"anchor": 0})
		for _, item := range a.run(182).Items() {
			kinds[item.Kind]++
			if a.Inset(item.At) < 50 || a.Inset(item.At) > a.Settings.ArenaSize/4 {
				t.Errorf("%+v", item)
			}
		}
	}
	for _, rule := range systems.Party.Rules {
		isOn := rule.Pickup != nil && rule.Switch != systems.OffByDefault && rule != systems.Anchor
		if dropped := kinds[rule.Name] > 0; dropped != isOn {
			t.Errorf("%s is on: %v, and these dropped: %v", rule.Name, isOn, kinds)
		}
	}
}

func TestHammerSmashesThroughAWallButNotTheBorder(t *testing.T) {
	a := newRange(t, 1100).give(0, "hammer").run(60)
	if len(a.deaths) > 0 || a.count("smash") != 1 || gap(a) < 40 || gap(a) > 48 || len(a.walls(0)) > 0 {
		t.Errorf("deaths %v, a gap of %g, own walls %v", a.deaths, gap(a), a.walls(0))
	}
	if death := a.place(3, 50, 500, degrees(180)).give(3, "hammer").runUntilDeath(); death.Slot != 3 {
		t.Errorf("%+v", death)
	}
}

func TestAnchorSlidesAlongOneWallAtAnyAngle(t *testing.T) {
	for angle := -60.0; angle <= 60; angle += 7.5 {
		a := newRange(t, 1100)
		a.Spawn(0, ecs.Point{X: 1000, Y: 1100}, degrees(angle))
		a.give(0, "anchor").run(50)
		r := a.Rider(0)
		if along := math.Abs(r.Heading.Radians()); !r.Alive || a.holds(0) != "" || a.count("slide") != 1 || math.Abs(along-math.Pi/2) > 0.3 {
			t.Fatalf("at %g°: %+v, %+v, holding %q", angle, r.Life, r.Motion, a.holds(0))
		}
		a.run(int(a.option("slideTicks"))).steer(0, 0, 0).run(20)
		if a.Rider(0).Alive && a.Rider(0).Head().Y > 600 {
			t.Errorf("at %g° it survived a second crash", angle)
		}
	}
}

func TestShotCutsAHoleInTheFirstWallOnlyAndARiderFitsThrough(t *testing.T) {
	a := newRange(t, 1300).place(3, 1400, 900, degrees(90)).give(0, "gun").run(1)
	a.act(0, ecs.Fire).act(0, ecs.Fire).run(30)
	if a.count("shot") != 1 || a.ItemCount() != 0 || math.Abs(gap(a)-2*a.option("holeRadius")) > 1 {
		t.Fatalf("%d shots, %d items, a gap of %g", a.count("shot"), a.ItemCount(), gap(a))
	}
	if death := a.runUntilDeath(); death.Slot != 0 || death.Owner != 3 {
		t.Errorf("%+v", death)
	}
}

func TestFireDoesNothingWithNoWeaponAndAShotEndsAtItsRange(t *testing.T) {
	if a := newRange(t, 1300).act(0, ecs.Fire).run(1); a.ItemCount() > 0 {
		t.Error("a shot from nothing")
	}
	a := newRange(t, 1700).give(0, "gun").run(1).act(0, ecs.Fire).run(50)
	if a.count("shot") != 1 || a.ItemCount() > 0 || gap(a) > 0 {
		t.Errorf("%d items, a gap of %g", a.ItemCount(), gap(a))
	}
}

func TestBombClearsWallsAndKillsThoseInItsRadiusTheThrowerToo(t *testing.T) {
	for _, turnsAway := range []bool{true, false} {
		a := newRange(t, 1400).give(0, "bomb").run(1).act(0, ecs.Fire).run(1)
		charge, radius := a.Items()[0], float32(a.option("blastRadius"))
		if turnsAway {
			a.steer(0, degrees(90), 0)
		}
		a.run(int(charge.Until-a.Tick)-1).place(3, charge.At.X, 1000-radius+5, 0).place(4, charge.At.X, 1000+radius+5, 0)
		a.act(3, ecs.Jump).run(1)
		if a.Rider(3).Alive || !a.Rider(4).Alive || a.Rider(0).Alive != turnsAway || a.Rider(0).Kills != 1 || gap(a) < 100 {
			t.Errorf("turns away %v: deaths %+v, a gap of %g", turnsAway, a.deaths, gap(a))
		}
		if last := a.deaths[len(a.deaths)-1]; !last.Blast || last.Owner != 0 || a.holds(0) != "" {
			t.Errorf("%+v", last)
		}
	}
}

func TestBombOfAPlayerWhoLeftCountsForNobody(t *testing.T) {
	a := newRange(t, 100).give(0, "bomb").run(1).act(0, ecs.Fire).run(1)
	charge := a.Items()[0]
	a.RemoveRider(0)
	a.run(int(charge.Until-a.Tick)-1).place(0, charge.At.X, charge.At.Y, 0).run(1)
	if len(a.deaths) != 1 || a.deaths[0].Owner != ecs.Nobody {
		t.Errorf("%+v", a.deaths)
	}
}
