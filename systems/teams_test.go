package systems_test

import (
	"testing"

	"tronio/ecs"
)

func (a *arena) teamUp(team ecs.Team, slots ...ecs.Slot) *arena {
	for _, slot := range slots {
		a.SetTeam(slot, team)
	}
	return a
}

func TestFrostSparesMates(t *testing.T) {
	a := newRange(t, 3000).teamUp(1, 0, 1).give(0, "frost").run(2)
	if a.Rider(1).Speed != 5 || a.Rider(2).Speed != 3 {
		t.Errorf("the mate goes at %g, and the rival at %g", a.Rider(1).Speed, a.Rider(2).Speed)
	}
}

func TestRidersHammersAnchorsAndShotsPassAMatesWallAndLeaveItWhole(t *testing.T) {
	for _, pickup := range []string{"hammer", "anchor", "gun"} {
		a := newRange(t, 1100).teamUp(1, 0, 1).give(0, pickup).run(1).act(0, ecs.Fire).run(39)
		if a.x(0) != 1200 || len(a.deaths) > 0 || len(a.standing(a.Rider(1))) != 1 || a.holds(0) != pickup {
			t.Errorf("%s: at %g, with the deaths %v and the effects %v", pickup, a.x(0), a.deaths, a.effects)
		}
	}
}

func TestTeamAloneInTheZoneEarnsAsOneAndTakesTheRound(t *testing.T) {
	a := inZones(t, options{"zoneTarget": 24}).place(2, 1600, 1900, 0).place(3, 100, 200, 0).teamUp(1, 0, 2, 3).teamUp(2, 1)
	a.Spawn(0, ecs.Point{X: 1600, Y: 2000}, 0)
	a.Kill(a.Rider(3), ecs.Hit{Owner: ecs.Nobody})
	a.run(60)
	for slot, want := range []uint32{12, 0, 12, 12} {
		if got := a.Rider(ecs.Slot(slot)).Points; got != want {
			t.Errorf("slot %d has %d points, want %d", slot, got, want)
		}
	}
	if a.run(60).Match.Phase != ecs.RoundOver || a.Rider(3).Wins != 1 || a.Rider(0).Wins != 1 || a.Rider(1).Wins != 0 {
		t.Errorf("%+v", a.Match)
	}
}
