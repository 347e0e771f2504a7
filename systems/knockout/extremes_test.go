package knockout

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

func TestPlayIsSoundWithAnyOneOptionAtEitherEnd(t *testing.T) {
	t.Parallel()
	for _, option := range Mode.Options() {
		for _, value := range []float64{option.Min, option.Max} {
			mode := Mode.With(map[string]float64{"countdown": 2, "firstFall": 60, "fallEvery": 60}).With(map[string]float64{option.Name: value})
			if err := mode.Validate(); err != nil {
				t.Fatalf("%s %g: %v", option.Name, value, err)
			}
			sim, pilots := withPilots(t, mode, 1, easy, normal, hard, expert)
			w := sim.World
			for range 6 * ecs.TickRate {
				var inputs ecs.Inputs
				for r := range w.Living() {
					pilots[r.Slot].Drive(w, r, &inputs, always)
				}
				sim.Step(inputs)

				floor := groundOf(w)
				for r := range w.Living() {
					if bodyOf(w, r).Height < 0 && floor.carries(r.Head(), w.Tick) {
						t.Fatalf("with %s at %g, a body is under a tile on tick %d", option.Name, value, w.Tick)
					}
				}
			}
		}
	}
}

func TestEightBodiesInAHeapComeApartAndStayOnTheFloor(t *testing.T) {
	s := newStage(t, slices.Repeat([]ecs.Point{{}}, 8)...)
	s.run(ecs.TickRate)
	for a := range ecs.Slot(8) {
		at := s.World.Rider(a).Head()
		if s.height(a) != 0 || at.Distance(centre) > 5*metre {
			t.Errorf("one is at %v", at)
		}
		for b := range a {
			if distance := at.Distance(s.World.Rider(b).Head()); distance < 1.9*bodyRadius {
				t.Errorf("%d and %d are %.1f apart", a, b, distance)
			}
		}
	}
}

func TestRivalWhoHasLeftGetsNoKnockOut(t *testing.T) {
	s := newStage(t, ecs.Point{X: 8.5}, ecs.Point{X: 9.9})
	s.press(0, ecs.Heavy)
	s.struck(1)
	s.World.RemoveRider(0)
	s.until(s.isOut(1))
	s.run(2)
	if len(s.deaths) != 1 || s.deaths[0].Owner != ecs.Nobody {
		t.Errorf("the deaths are %+v", s.deaths)
	}
}

func TestShotAndChargeOfARivalWhoHasLeftStillHit(t *testing.T) {
	for _, pickup := range []string{"gun", "bomb"} {
		s := newStage(t, ecs.Point{X: -6}, ecs.Point{})
		s.give(0, pickup)
		s.press(0, ecs.Fire)
		s.until(func() bool { return len(shot.All(s.World))+len(charge.All(s.World)) > 0 })
		s.World.RemoveRider(0)
		s.struck(1)
		if by := lastToHit(s.World, s.World.Rider(1)); by != ecs.Nobody {
			t.Errorf("the hit of the %s is put down to slot %d", pickup, by)
		}
	}
}

// An anchor keeps its holder within reach, so a whole stun would let one jab follow another for good.
func TestHolderOfAnAnchorCanActBeforeTheNextJab(t *testing.T) {
	s := newStage(t, ecs.Point{}, ecs.Point{X: 1})
	s.give(1, "anchor")
	s.press(0, ecs.Fire)
	s.struck(1)
	isFree := func(slot ecs.Slot) bool { return new(figureOf(s.World, s.World.Rider(slot))).isFree(s.World.Tick + 1) }
	s.until(func() bool { return isFree(0) || isFree(1) })
	if isFree(0) || !systems.HoldsAny(s.World, s.World.Rider(1)) {
		t.Error("the attacker is free first")
	}
}
