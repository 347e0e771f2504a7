package knockout

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

func TestAttacksWindUpHitOnceAndRecover(t *testing.T) {
	for _, c := range []struct {
		button              ecs.Action
		windUp, ticks, adds int
		speed               float64
	}{{ecs.Fire, 5, 20, 12, 7.5}, {ecs.Heavy, 18, 40, 24, 13}} {
		s := newStage(t, ecs.Point{X: -6}, ecs.Point{X: -4.5})
		began := s.World.Tick + 1
		s.press(0, c.button)
		if ticks := s.struck(1); ticks != c.windUp+1 || s.body(1).VelocityUp <= 0 {
			t.Errorf("it hit on its tick %d, with a lift of %d", ticks, s.body(1).VelocityUp)
		}
		s.near("the launch", s.speed(1), c.speed, 0.05)
		s.until(func() bool {
			s.press(0, ecs.Jump)
			return s.height(0) > 0
		})
		if ticks := s.World.Tick - began; ticks != int64(c.ticks) || s.meter(1) != c.adds {
			t.Errorf("it was over after %d ticks, and added %d", ticks, s.meter(1))
		}
	}
}

func TestAttackSparesWhatIsBehindFarAboveOrAMate(t *testing.T) {
	s := newStage(t, ecs.Point{}, ecs.Point{X: -1.2}, ecs.Point{X: 1.9}, ecs.Point{X: 1, Y: -1}, ecs.Point{X: 1, Y: 1}, ecs.Point{X: 1})
	s.World.SetTeam(0, 1)
	s.World.SetTeam(4, 1)
	s.press(3, ecs.Jump)
	s.run(15)
	s.press(0, ecs.Fire)
	s.run(20)
	for slot, want := range []int{0, 0, 0, 0, 0, 12} {
		if got := s.meter(ecs.Slot(slot)); got != want {
			t.Errorf("the meter of %d is %d", slot, got)
		}
	}
}

func TestTwoWhoHitEachOtherBothFlyAndAJabStopsASmash(t *testing.T) {
	for button, want := range map[ecs.Action]int{ecs.Fire: 12, ecs.Heavy: 0} {
		s := newStage(t, ecs.Point{}, ecs.Point{X: 1.2})
		s.steer(1, west, 0)
		s.press(0, ecs.Fire)
		s.press(1, button)
		s.run(40)
		if s.meter(0) != want || s.meter(1) != 12 {
			t.Errorf("against the button %d the meters are %d and %d", button, s.meter(0), s.meter(1))
		}
	}
}

func TestKnockbackGrowsWithTheMeterStunsAndEarnsTheKnockOut(t *testing.T) {
	s := newStage(t, ecs.Point{X: 5}, ecs.Point{X: 6.5})
	meters.Set(s.World, s.World.Rider(1), meter{Percent: 100, LastBy: ecs.Nobody})
	s.press(0, ecs.Heavy)
	s.struck(1)
	s.near("the launch", s.speed(1), 13*2.1, 0.05)
	for range leastStun {
		s.press(1, ecs.Dash)
		s.run(1)
	}
	s.until(func() bool { return len(s.deaths) > 0 })
	if s.deaths[0].Owner != 0 || s.World.Rider(0).Kills != 1 || s.effects["rush"] != 0 || s.effects["bigHit"] != 1 {
		t.Errorf("%+v, with the effects %v", s.deaths, s.effects)
	}
}

func TestHeavyAttackInTheAirSlamsAllAroundButNotWhoJumps(t *testing.T) {
	s := newStage(t, ecs.Point{}, ecs.Point{X: -3}, ecs.Point{Y: 3.4}, ecs.Point{X: 2})
	s.press(0, ecs.Jump)
	s.run(15)
	s.press(0, ecs.Heavy)
	s.press(3, ecs.Jump)
	s.struck(1)
	s.near("the launch", s.speed(1), 11, 0.05)
	if s.meter(1) != 20 || s.meter(2) != 0 || s.meter(3) != 0 || s.body(1).VelocityX >= 0 || s.height(0) != 0 {
		t.Errorf("the meters are %d, %d and %d", s.meter(1), s.meter(2), s.meter(3))
	}
	s.run(60)
	if s.meter(3) != 0 || s.effects["slam"] != 1 || s.effects["smash"] != 0 {
		t.Errorf("the slam went on: %v", s.effects)
	}
}

// The rival runs across in front of the attacker, and turns back just before it is in reach.
func TestHitThatConnectsOnALaggingScreenCounts(t *testing.T) {
	for _, c := range []struct {
		behind     uint8
		turnsAfter int
		want       int
	}{{0, 20, 0}, {12, 20, 12}, {255, 10, 0}} {
		s := newStage(t, ecs.Point{}, ecs.Point{X: 1.3, Y: -4.2})
		s.steer(1, south, ecs.FullThrottle)
		s.run(c.turnsAfter)
		s.steer(1, 3*south, ecs.FullThrottle)
		s.run(24 - c.turnsAfter)
		s.inputs.Acts = append(s.inputs.Acts, ecs.Act{Slot: 0, Action: ecs.Fire, Behind: c.behind})
		s.run(20)
		if s.meter(1) != c.want {
			t.Errorf("%+v: the meter is %d", c, s.meter(1))
		}
	}
}

func TestPickupsAppearOnTheIslandsEveryEightSecondsAndReplaceEachOther(t *testing.T) {
	s := newStage(t, ecs.Point{}, ecs.Point{X: 14, Y: 14})
	s.run(8*ecs.TickRate - 20)
	s.press(1, ecs.Jump)
	s.run(22)
	lying := 0
	for _, item := range s.World.Items() {
		if item.Lies && slices.Contains(islands[:], item.At) {
			lying++
		}
	}
	if lying != 2 || systems.HoldsAny(s.World, s.World.Rider(1)) || !systems.HoldsAny(s.World, s.World.Rider(2)) {
		t.Errorf("%d lie, with two islands stood on and one jumped over", lying)
	}

	s.give(0, "hammer")
	s.give(0, "anchor")
	ticks := s.until(func() bool { return !systems.HoldsAny(s.World, s.World.Rider(0)) })
	s.near("the seconds that it was held", float64(ticks)/ecs.TickRate, 8, 0.02)
}

func TestHammerAndAnchorScaleKnockback(t *testing.T) {
	for _, c := range []struct {
		attacker, victim string
		factor           float64
	}{{"hammer", "gun", 2.5}, {"anchor", "anchor", 0.35}, {"hammer", "anchor", 2.5 * 0.35}} {
		s := newStage(t, ecs.Point{}, ecs.Point{X: 1.5})
		s.give(0, c.attacker)
		s.give(1, c.victim)
		s.press(0, ecs.Fire)
		s.struck(1)
		s.near(c.attacker+" against "+c.victim, s.speed(1), 7.5*c.factor, 0.05)
	}
}

func TestGunShootsTheFirstBodyInTheWayAndMissesOneThatJumps(t *testing.T) {
	s := newStage(t, ecs.Point{X: -8}, ecs.Point{X: -6.6}, ecs.Point{X: 2}, ecs.Point{X: 5})
	s.give(0, "gun")
	s.press(1, ecs.Jump)
	s.run(3)
	s.press(0, ecs.Fire)
	s.struck(2)
	s.near("the launch", s.speed(2), 6, 0.05)
	s.run(60)
	if s.meter(1) != 0 || s.meter(2) != 8 || s.meter(3) != 0 || s.World.CountOf("shot") != 0 {
		t.Errorf("the meters are %d, %d and %d", s.meter(1), s.meter(2), s.meter(3))
	}
}

func TestBombIsLobbedOneAtATimeAndHitsItsThrowerToo(t *testing.T) {
	s := newStage(t, ecs.Point{X: -4}, ecs.Point{X: 4}, ecs.Point{X: 2, Y: 4})
	s.give(0, "bomb")
	s.press(0, ecs.Fire)
	s.steer(0, east, ecs.FullThrottle)
	s.run(20)
	s.press(0, ecs.Fire)
	s.run(6)
	s.World.Place(s.World.Rider(0), centre)
	s.struck(1)
	if s.meter(0) != 22 || s.meter(1) != 22 || s.meter(2) != 0 || s.effects["throw"] != 1 || lastToHit(s.World, s.World.Rider(0)) != ecs.Nobody {
		t.Errorf("the meters are %d, %d and %d, with the effects %v", s.meter(0), s.meter(1), s.meter(2), s.effects)
	}
}
