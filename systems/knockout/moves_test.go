package knockout

import (
	"math"
	"math/rand/v2"
	"testing"

	"tronio/ecs"
)

func TestModeIsValid(t *testing.T) {
	if err := Mode.Validate(); err != nil {
		t.Error(err)
	}
}

func TestBodyRunsAtItsThrottleStopsAndLaysNoWall(t *testing.T) {
	s := newStage(t, ecs.Point{X: -8})
	s.run(10)
	s.near("the place of a body with no input", s.x(0), -8, 0)
	s.steer(0, east, ecs.FullThrottle)
	s.run(30)
	s.near("a run", s.speed(0), 8, 0.05)
	s.steer(0, south, ecs.FullThrottle/2)
	s.run(20)
	s.near("a walk", s.speed(0), 4, 0.1)
	s.steer(0, south, 0)
	s.run(ticksToRun)
	s.near("the speed after letting go", s.speed(0), 0, 0)
	if s.World.WallCount() != 0 || s.World.Rider(0).Heading != south {
		t.Errorf("%d walls, and the heading %d", s.World.WallCount(), s.World.Rider(0).Heading)
	}
}

func TestThereIsLessControlInTheAir(t *testing.T) {
	s := newStage(t, ecs.Point{}, ecs.Point{Y: 5})
	s.press(1, ecs.Jump)
	s.steer(0, east, ecs.FullThrottle)
	s.steer(1, east, ecs.FullThrottle)
	s.run(ticksToRun)
	if s.speed(1) > s.speed(0)/2 {
		t.Errorf("%.1f m/s in the air, and %.1f on the floor", s.speed(1), s.speed(0))
	}
}

func TestJumpOnceMoreInTheAirAndNoMoreUntilLanding(t *testing.T) {
	s := newStage(t, ecs.Point{})
	apex := func() bool { return s.body(0).VelocityUp <= 0 }
	for range 2 {
		s.press(0, ecs.Jump)
		s.until(apex)
		s.near("a jump", s.height(0), 2, 0.1)
		s.press(0, ecs.Jump)
		s.until(apex)
		s.near("a double jump", s.height(0), 4, 0.2)
		s.press(0, ecs.Jump)
		s.run(1)
		if !apex() {
			t.Error("there was a third jump")
		}
		s.until(func() bool { return s.body(0).isDown() })
	}
}

func TestEdgeHasSixTicksOfGrace(t *testing.T) {
	for late, spendsAirJump := range map[int]bool{6: false, 7: true} {
		s := newStage(t, ecs.Point{X: 9})
		s.steer(0, east, ecs.FullThrottle)
		s.until(func() bool { return !s.body(0).isDown() })
		s.run(late - 1)
		s.press(0, ecs.Jump)
		s.run(1)
		if b := s.body(0); b.VelocityUp <= 0 || b.AirJumped != spendsAirJump {
			t.Errorf("%d ticks late: %+v", late, b)
		}
	}
}

func TestDashIsLevelLastsNineTicksAndComesBackAfter45(t *testing.T) {
	s := newStage(t, ecs.Point{X: -8})
	s.press(0, ecs.Jump)
	s.run(10)
	height := s.height(0)
	s.press(0, ecs.Dash)
	s.run(9)
	s.near("a dash's length", s.x(0)+8, 22*9.0/60, 0.02)
	s.near("its height", s.height(0), height, 0)
	ticks := 9 + s.until(func() bool {
		s.press(0, ecs.Dash)
		return s.speed(0) > 20
	})
	if ticks != 46 {
		t.Errorf("the next began on the first one's tick %d", ticks)
	}
}

func TestIslandIsAJumpAway(t *testing.T) {
	for _, jumps := range []bool{true, false} {
		s := newStage(t, ecs.Point{X: 8, Y: 8})
		s.steer(0, south/2, ecs.FullThrottle)
		s.until(func() bool { return s.x(0) > 9.5 })
		if jumps {
			s.press(0, ecs.Jump)
		}
		s.run(40)
		s.steer(0, south/2, 0)
		s.run(100)
		if s.World.Rider(0).Alive != jumps {
			t.Errorf("with a jump: %v; it is at %.1f m", jumps, s.x(0))
		}
	}
}

func TestRingsFallEveryTenSecondsAndTheIslandsLast(t *testing.T) {
	s := newStage(t, ecs.Point{X: 9}, ecs.Point{X: 7}, ecs.Point{X: 5}, ecs.Point{X: 3}, ecs.Point{X: 1})
	began := s.World.Match.Since
	for slot := range ecs.Slot(6) {
		s.until(func() bool { return !s.body(slot).isDown() })
		s.near("the second of a fall", float64(s.World.Tick-began)/ecs.TickRate, 21.5+10*float64(slot), 0.02)
	}
	if s.deaths[0].Owner != ecs.Nobody {
		t.Errorf("nobody had hit it: %+v", s.deaths[0])
	}
}

func TestBodiesPushEachOtherAlikeUnlessOneIsAbove(t *testing.T) {
	s := newStage(t, ecs.Point{X: -2}, ecs.Point{X: 2})
	s.steer(0, east, ecs.FullThrottle)
	s.steer(1, west, ecs.FullThrottle)
	s.run(60)
	s.near("the first", s.x(0), -0.45, 0.01)
	s.near("the second", s.x(1), 0.45, 0.01)

	s.steer(1, west, 0)
	s.press(0, ecs.Jump)
	s.run(20)
	s.press(0, ecs.Jump)
	s.run(40)
	if s.x(0) < s.x(1)+1 {
		t.Errorf("a double jump ended at %.1f, and the other body is at %.1f", s.x(0), s.x(1))
	}
}

func TestNoSpeedPassesThroughTheFloorOrIntoATile(t *testing.T) {
	p := physicsOf(newStage(t).World)
	random := rand.New(rand.NewPCG(1, 2))
	upTo := func(most fine) fine { return fine(random.Int32N(int32(2*most))) - most }
	landings := 0
	for range 20_000 {
		f := figure{At: centre.Plus(velocity{upTo(18 * fineMetre), upTo(18 * fineMetre)}.step()), StunUntil: 1000}
		f.body = body{Height: 1 + fine(random.Int32N(3*fineMetre)), VelocityX: upTo(fastest), VelocityY: upTo(fastest), VelocityUp: upTo(fastest)}
		if random.IntN(2) == 0 {
			f.setVelocity(velocity{f.VelocityX / 20, f.VelocityY / 20})
		}
		for tick := range int64(40) {
			before := f
			p.step(&f, tick+1)
			if f.Height < 0 && p.carries(f.At, tick+1) {
				t.Fatalf("%+v went to %+v, which is under a tile", before, f)
			}
			// The platform is convex, so a step with both ends on it was over it all the way.
			onPlatform := func(at ecs.Point) bool { return max(at.X, at.Y) < 15*tileSide && min(at.X, at.Y) > 5*tileSide }
			if f.Height < 0 && before.Height >= 0 && onPlatform(before.At) && onPlatform(f.At) {
				t.Fatalf("%+v went through the floor to %+v", before, f)
			}
			if f.isDown() && !before.isDown() {
				landings++
			}
		}
	}
	if landings < 1000 {
		t.Errorf("only %d landed", landings)
	}
}

func TestSavedWorldPlaysOnAlike(t *testing.T) {
	s := newStage(t, ecs.Point{X: -1}, ecs.Point{X: 1}, ecs.Point{Y: 1}, ecs.Point{Y: -1})
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		w, err := ecs.Restore(s.World.Save())
		if err != nil {
			t.Fatal(err)
		}
		restored, _ := Mode.Start(w)
		for range 14 {
			slot := ecs.Slot(random.IntN(4))
			toMiddle := between(s.World.Rider(slot).Head(), centre)
			s.steer(slot, ecs.HeadingOf(math.Atan2(float64(toMiddle.Y), float64(toMiddle.X))), uint8(random.IntN(256)))
			s.inputs.Acts = append(s.inputs.Acts, ecs.Act{Slot: slot, Action: ecs.Action(random.IntN(12)), Behind: 9})
			restored.Step(s.inputs)
			s.run(1)
		}
		if w.Hash() != s.World.Hash() {
			t.Fatalf("the worlds differ on tick %d", w.Tick)
		}
	}
	if s.effects["hit"] == 0 || s.effects["slam"] == 0 {
		t.Errorf("too little happened: %v", s.effects)
	}
}
