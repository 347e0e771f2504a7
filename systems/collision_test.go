package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"tronio/ecs"
)

func TestMirroredHeadOnKillsBothInEitherJoinOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		apart, angle := float32(30+random.IntN(20000))/256+20, degrees(random.Float64()*120-60)
		for _, slots := range [][2]ecs.Slot{{0, 1}, {1, 0}} {
			a := newArena(t, sized(2000), 1)
			a.place(slots[0], 1000-apart, 1000, angle).place(slots[1], 1000+apart, 1000, degrees(180)-angle)
			a.runUntilDeath()
			if len(a.deaths) != 2 || a.deaths[0].Owner != 1 || a.deaths[1].Owner != 0 || a.Rider(0).Kills != 1 || a.Rider(1).Kills != 1 {
				t.Fatalf("%g apart at heading %d, slots %v: deaths %+v", apart, angle, slots, a.deaths)
			}
		}
	}
}

func TestNoSpeedOrAnglePassesThroughAWall(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		s := randomSettings(random)
		s.ArenaSize = 4000
		// Slot 0 draws a wall along y = 2000, and may still be drawing it.
		a := newArena(t, s, 1).place(0, 100, 2000, 0).run(int(1900 / s.PlayerSpeed))
		a.place(1, 1000, 2000-s.PlayerSize*(1+random.Float32()), degrees(8+164*random.Float64()))
		if death := a.runUntilDeath(); death.Slot != 1 || death.Owner != 0 || a.Rider(1).Head().Y >= 2000 || death.Contact.Y != 2000 {
			t.Fatalf("%+v: death %+v at %v", s, death, a.Rider(1).Head())
		}
	}
}

func TestGentleCurvesNeverKillByTheNeck(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		// Weave at up to the page's 18° a tick, never far enough to meet the older trail.
		a := newArena(t, sized(4000), 1).place(0, 200, 2000, 0)
		for range 30 {
			a.steer(0, degrees(170*random.Float64()-85), uint16(degrees(1+17*random.Float64()))).run(1 + random.IntN(20))
		}
		if len(a.deaths) > 0 {
			t.Fatalf("died weaving: %+v", a.deaths)
		}
	}
}

func TestUTurnAtThePagesRateSurvives(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 300, 500, 0).run(40).steer(0, degrees(180), uint16(degrees(18))).run(50)
	if r := a.Rider(0); !r.Alive || r.Heading != degrees(180) {
		t.Errorf("alive %v, heading %d", r.Alive, r.Heading)
	}
}

func TestSingleTurnSurvivesTo135DegreesAndKillsFrom150(t *testing.T) {
	for start := 0.0; start < 360; start += 17 {
		for turn := -180.0; turn <= 180; turn += 5 {
			a := newArena(t, ecs.Classic(), 1).place(0, 500, 500, degrees(start)).run(20).steer(0, degrees(start+turn), 0)
			if size := math.Abs(turn); size <= 135 && !a.run(40).Rider(0).Alive {
				t.Fatalf("a turn of %g° from %g° killed", turn, start)
			} else if size >= 150 && (a.run(5).Rider(0).Alive || a.deaths[0].Owner != 0 || a.Rider(0).Kills != 0) {
				t.Fatalf("a turn of %g° from %g°: deaths %+v, kills %d", turn, start, a.deaths, a.Rider(0).Kills)
			}
		}
	}
}

func TestBorderKillsInsideTheRadiusAndNotAtIt(t *testing.T) {
	for heading, want := range map[float64]ecs.Point{0: {X: 1000, Y: 500}, 90: {X: 500, Y: 1000}, 180: {Y: 500}, 270: {X: 500}} {
		a := newArena(t, ecs.Classic(), 1).place(0, 500, 500, degrees(heading))
		// After 98 steps it is exactly 10 away.
		if death := a.runUntilDeath(); death.Tick != 99 || death.Hit != (ecs.Hit{Owner: ecs.Nobody, Contact: want}) {
			t.Errorf("heading %g: %+v", heading, death)
		}
	}
}

func TestRidingExactlyOneRadiusFromAWallSurvives(t *testing.T) {
	a := newArena(t, ecs.Classic(), 1).place(0, 100, 500, 0).place(1, 100, 510, 0).run(100)
	if len(a.deaths) > 0 {
		t.Errorf("deaths: %+v", a.deaths)
	}
}

func TestKillGoesToTheNearestWallThenTheLowestSlot(t *testing.T) {
	for y, want := range map[float32]ecs.Slot{507: 2, 506: 1, 505: 1, 508: 2} {
		// Two riders leave the middle, so that their walls start side by side.
		a := newArena(t, ecs.Classic(), 1).place(2, 500, 512, degrees(45)).place(1, 500, 500, degrees(-45)).place(3, 400, y, 0)
		if death := a.runUntilDeath(); death.Slot != 3 || death.Owner != want || a.Rider(want).Kills != 1 {
			t.Errorf("at y = %g: %+v, want a kill for %d", y, death, want)
		}
	}
}

func TestDeadTrailStaysSolidUntilItsPlayerRespawnsOrLeaves(t *testing.T) {
	for name, c := range map[string]struct {
		act  func(*arena)
		want ecs.Slot
	}{
		"waits":    {func(*arena) {}, 0},
		"respawns": {func(a *arena) { a.respawn(0) }, ecs.Nobody},
		"leaves":   {func(a *arena) { a.RemoveRider(0) }, ecs.Nobody},
	} {
		a := newArena(t, sized(4000), 1).place(0, 3500, 3900, 0)
		a.runUntilDeath()
		c.act(a.run(100))
		if death := a.place(1, 3700, 3800, degrees(90)).runUntilDeath(); death.Slot != 1 || death.Owner != c.want {
			t.Errorf("when it %s: %+v", name, death)
		}
	}
}
