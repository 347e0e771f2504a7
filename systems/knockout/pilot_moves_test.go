package knockout

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// fly has a pilot play the first rider for some ticks, or until something holds. It reports whether that did.
func (s *stage) fly(p systems.Pilot, ticks int, holds func() bool) bool {
	for range ticks {
		if me := s.World.Rider(0); me.Alive {
			p.Drive(s.World, me, &s.inputs, always)
		}
		s.run(1)
		if holds() {
			return true
		}
	}
	return false
}

func (s *stage) isOut(slot ecs.Slot) func() bool {
	return func() bool { return !s.World.Rider(slot).Alive }
}

func TestPilotOfEveryLevelKnocksOffRivalsWhoStandStill(t *testing.T) {
	for level, name := range levelNames {
		s := newStage(t, ecs.Point{X: -5}, ecs.Point{X: 5})
		if !s.fly(newPilot(level, 1), 20*ecs.TickRate, s.isOut(1)) || s.World.Rider(0).Kills == 0 {
			t.Errorf("%s has raised the meter to %d, and has %d knock-outs", name, s.meter(1), s.World.Rider(0).Kills)
		}
	}
}

func TestPilotJumpsToAnIslandWhereARivalHides(t *testing.T) {
	for level, name := range levelNames {
		s := newStage(t, ecs.Point{X: 5, Y: -1})
		if !s.fly(newPilot(level, 1), 10*ecs.TickRate, func() bool { return s.meter(1) > 0 }) {
			t.Errorf("%s has got to %v", name, s.World.Rider(0).Head())
		}
	}
}

func TestPilotSparesItsMate(t *testing.T) {
	s := newStage(t, ecs.Point{X: 5}, ecs.Point{X: 6})
	s.World.SetTeam(0, 1)
	s.World.SetTeam(1, 1)
	s.fly(newPilot(expert, 1), ecs.TickRate, func() bool { return false })
	if s.effects["jab"]+s.effects["smash"] > 0 || s.x(0) > 2 {
		t.Errorf("it is at %.1f m, after %v", s.x(0), s.effects)
	}
}

func TestPilotComesBackWithItsJumpAndItsDash(t *testing.T) {
	s := newStage(t, ecs.Point{X: 18})
	bodies.Set(s.World, s.World.Rider(0), body{Height: fineMetre})
	hasLanded := s.fly(newPilot(normal, 1), 3*ecs.TickRate, func() bool { return s.body(0).isDown() })
	if !hasLanded || s.effects["airLeap"] != 1 || s.effects["rush"] != 1 {
		t.Errorf("it is at %.1f m, after %v", s.x(0), s.effects)
	}
}

func TestPilotOutlastsThePlatformOnAnIsland(t *testing.T) {
	s := newStage(t, ecs.Point{X: 9, Y: 2})
	p := newPilot(hard, 1).(*pilot)
	p.nextDecision = 1 << 62 // Only its footwork is left.
	lastTile := groundOf(s.World).falls[islandStep-1]
	if s.fly(p, int(lastTile-s.World.Tick)+5*ecs.TickRate, s.isOut(0)) {
		t.Errorf("it fell on tick %d, and the last tile goes on %d", s.World.Tick, lastTile)
	}
}

func TestExpertDodgesMostChargesAndShots(t *testing.T) {
	for _, kind := range []*systems.Item{charge, shot} {
		hits := 0
		for seed := range uint64(20) {
			s := newStage(t, ecs.Point{}, ecs.Point{X: -9})
			thrower := s.World.Rider(1)
			if kind == shot {
				shot.Launch(s.World, thrower, thrower.Head().Ahead(east, shotRange), ecs.Deadline(s.World.Tick+shotTicks))
			} else {
				charge.Launch(s.World, thrower, centre.Ahead(west, 4*metre), ecs.Deadline(s.World.Tick+lobTicks))
			}
			if s.fly(newPilot(expert, seed), lobTicks+2, func() bool { return s.meter(0) > 0 }) {
				hits++
			}
		}
		if hits > 10 {
			t.Errorf("%d of 20 of the %s hit", hits, kind.Name)
		}
	}
}

func TestPilotWithNoTimeToThinkStands(t *testing.T) {
	s := newStage(t, ecs.Point{X: -5}, ecs.Point{X: 5})
	p := newPilot(normal, 1)
	s.fly(p, 10, func() bool { return false })
	if s.speed(0) < 7 {
		t.Fatal("it does not run")
	}
	for range 20 {
		p.Drive(s.World, s.World.Rider(0), &s.inputs, func() bool { return false })
		s.run(1)
	}
	if s.speed(0) != 0 {
		t.Error("it runs on")
	}
}
