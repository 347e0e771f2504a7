package systems_test

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// withHeldRider returns an arena whose rider 0 has just spawned, and waits.
func withHeldRider(t *testing.T, s ecs.Settings) *arena {
	a := newArena(t, with(s, options{"getReady": 1}), 1).add(0)
	a.next.Holds = []ecs.Slot{0}
	return a.run(1)
}

func TestHeldRiderStandsForFiveSecondsAndScoresNothing(t *testing.T) {
	for _, s := range []ecs.Settings{ecs.Classic(), ecs.Snake()} {
		a := withHeldRider(t, s)
		r := a.Rider(0)
		a.act(0, ecs.Dash).run(299)
		if r.Head() != a.spawns[0].At || r.Points != 0 || !r.Alive || len(a.effects) > 0 {
			t.Errorf("%s: %+v, %+v, effects %v", s.Mode, r.Trail, r.Score, a.effects)
		}
		if a.run(1).Rider(0).Age != 1 || a.run(9).Rider(0).Points == 0 {
			t.Errorf("%s: once its time is up: %+v, %+v", s.Mode, r.Life, r.Score)
		}
	}
}

func TestSteeringStartsAHeldRiderOnThatTick(t *testing.T) {
	a := withHeldRider(t, sized(4000)).run(50)
	r := a.steer(0, degrees(90), 0).run(1).Rider(0)
	if r.Waits || r.Head() != a.spawns[0].At.Plus(ecs.Point{Y: 5}) || len(a.spawns) != 1 {
		t.Errorf("%+v at %v, after the spawns %v", r.Life, r.Head(), a.spawns)
	}
}

func TestHeldRiderIsNeitherSolidNorMortalAndMovesOffAClosedRunway(t *testing.T) {
	a := withHeldRider(t, sized(4000))
	first := a.spawns[0]
	a.place(1, first.At.X-50, first.At.Y, 0).run(20)
	if len(a.deaths) > 0 || a.Rider(1).Head().X != first.At.X+50 || a.Rider(0).Head() != first.At {
		t.Fatalf("deaths %v, with the riders at %v and %v", a.deaths, a.Rider(0).Head(), a.Rider(1).Head())
	}

	a.Kill(a.Rider(1), ecs.Hit{Owner: ecs.Nobody})
	r := a.run(279).Rider(0)
	if len(a.spawns) != 2 || !r.Waits || a.Clearance(0, r.Head(), r.Heading, 300) < 300 {
		t.Errorf("spawns %v, and %+v", a.spawns, r.Life)
	}
	if a.run(1).Rider(0).Waits {
		t.Error("the new spawn has put off its start")
	}
}

func TestRiderThatIsSteeredWithAWallOnTopOfItStartsElsewhere(t *testing.T) {
	a := withHeldRider(t, sized(4000))
	at := a.spawns[0].At
	a.place(1, at.X-20, at.Y, 0).run(8)
	a.steer(0, 0, 0).run(10)
	if len(a.deaths) > 0 || a.Rider(0).Age != 10 {
		t.Errorf("deaths %v, and %+v", a.deaths, a.Rider(0).Life)
	}
}

func TestRulesThatAreOnWhenServedAreOffInPresets(t *testing.T) {
	for _, mode := range systems.Cycles() {
		preset := newArena(t, mode.Settings(2), 1)
		for _, rule := range preset.sim.Rules {
			if rule.Switch == systems.OnWhenServed {
				t.Errorf("the preset of %s has %s", mode.Name, rule.Name)
			}
		}
	}
	a := newArena(t, ecs.Classic(), 1).add(0)
	a.next.Holds = []ecs.Slot{0}
	if a.run(2).Rider(0).Age != 2 || len(a.sim.Rules) > 0 {
		t.Errorf("classic has the rules %v", a.sim.Rules)
	}
}
