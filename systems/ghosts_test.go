package systems_test

import (
	"testing"

	"tronio/ecs"
)

// withGhost returns a round in an arena of 4,000 whose rider 0 has just become a ghost, at 1000, 1000
// and facing right. Riders 1 and 2 are far off, and ride on for as long as any test takes.
func withGhost(t *testing.T) *arena {
	changes := options{"ghosts": 1, "ringStart": 10_000, "pickupEvery": ecs.Minute}
	a := newArena(t, with(ecs.Party(32), changes), 1).place(0, 900, 1000, 0).place(1, 100, 3000, 0).place(2, 100, 3200, 0)
	a.Match = ecs.Match{Phase: ecs.Round, Since: -1}
	a.run(20)
	a.Kill(a.Rider(0), ecs.Hit{Owner: ecs.Nobody})
	if a.run(59).Rider(0).Ghost || !a.run(1).Rider(0).Ghost {
		t.Fatalf("a second after its crash: %+v", a.Rider(0).Life)
	}
	return a
}

func TestGhostIsSteeredLeavesNoWallAndTouchesNobody(t *testing.T) {
	a := withGhost(t)
	a.place(3, 1100, 950, degrees(90)).place(4, 1050, 900, degrees(90)).run(40)
	ghost := a.Rider(0)
	if len(a.deaths) > 0 || ghost.Head() != (ecs.Point{X: 1200, Y: 1000}) || len(a.standing(ghost)) != 1 || ghost.Points != 6 {
		t.Fatalf("deaths %v, and the ghost has %+v and %+v", a.deaths, ghost.Trail, ghost.Score)
	}
	a.steer(0, degrees(-90), 0).run(19)
	if ghost.Heading != degrees(-90) {
		t.Errorf("it faces %v", ghost.Heading)
	}
	a.run(200)
	if ghost.Heading != degrees(90) || ghost.Head().Y < 10 {
		t.Errorf("after the border it is at %v and faces %v", ghost.Head(), ghost.Heading)
	}
}

func TestGhostsWallFlashesForASecondAndThenKillsForIt(t *testing.T) {
	a := withGhost(t).act(0, ecs.Fire).run(60)
	if a.CountOf("ghostWall") != 1 || len(a.walls(0)) != 1 {
		t.Fatalf("before its time: %v", a.walls(0))
	}
	want := ecs.Segment{A: ecs.Point{X: 945, Y: 1000}, B: ecs.Point{X: 1065, Y: 1000}}
	if walls := a.run(1).walls(0); a.CountOf("ghostWall") != 0 || len(walls) != 2 || walls[1].Segment != want {
		t.Fatalf("after it: %v", walls)
	}

	// The grid of a restored world must find it too, even after the next.
	world, err := ecs.Restore(a.Save())
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range []*arena{a, arenaOf(t, world)} {
		a.run(239).act(0, ecs.Jump).run(61)
		death := a.place(3, 1050, 950, degrees(90)).runUntilDeath()
		if death.Slot != 3 || death.Owner != 0 || a.Rider(0).Kills != 1 || len(a.walls(0)) != 3 {
			t.Errorf("%+v, with the walls %v", death, a.walls(0))
		}
	}
}

func TestGhostDropsEveryFiveSecondsAtMost(t *testing.T) {
	a := withGhost(t)
	for range 300 + 61 {
		a.act(0, ecs.Fire).run(1)
	}
	if walls := a.walls(0); len(walls) != 3 || walls[2].A.X-walls[1].A.X != 300*5 {
		t.Errorf("%v", walls)
	}
}

func TestGhostDropsNothingWithinASecondsRideOfAHead(t *testing.T) {
	a := withGhost(t).place(3, 1000, 1300, degrees(90))
	a.act(0, ecs.Fire).run(1)
	if a.CountOf("ghostWall") != 0 || a.count("tooNear") != 1 {
		t.Fatalf("items %v, effects %v", a.Items(), a.effects)
	}
	a.run(2).act(0, ecs.Fire).run(1)
	if a.CountOf("ghostWall") != 1 {
		t.Error("the refusal has cost the ghost its turn")
	}

	a.run(59).Spawn(3, ecs.Point{X: 1050, Y: 990}, degrees(90))
	a.run(10)
	if len(a.walls(0)) != 1 || len(a.deaths) > 0 {
		t.Errorf("a wall has turned solid under a rider: %v", a.walls(0))
	}
}

func TestGhostNeitherKeepsARoundOpenNorOutlastsIt(t *testing.T) {
	a := withGhost(t).act(0, ecs.Fire).run(1)
	a.Kill(a.Rider(1), ecs.Hit{Owner: ecs.Nobody})
	if a.run(1).Match.Winner != 2 || a.Match.Phase != ecs.RoundOver {
		t.Fatalf("%+v", a.Match)
	}
	if r := a.run(181).Rider(0); r.Ghost || !r.Alive || a.CountOf("ghostWall") != 0 {
		t.Errorf("in the next countdown: %+v, %v", r.Life, a.Items())
	}
}
