package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems/builtin"
)

// play steers by a rule that reads the world and computes nothing in floating point.
func play(a *arena, ticks int) *arena {
	for range ticks {
		for r := range a.Riders() {
			random := rand.New(rand.NewPCG(uint64(a.Tick), uint64(r.Slot)))
			a.respawn(r.Slot)
			if random.IntN(10) == 0 {
				a.steer(r.Slot, ecs.Heading(random.Uint32()), uint16(random.IntN(4000)))
			}
		}
		a.run(1)
	}
	return a
}

// The hash changes whenever the rules do. It must never differ between platforms.
func TestSeedAndInputsGiveAKnownHash(t *testing.T) {
	const want = 0xf172d2351927729d
	if got := play(newArena(t, sized(2000), 42).add(firstSlots(24)...), 2000).Hash(); got != want {
		t.Errorf("hash = %#x, want %#x", got, uint64(want))
	}
	if play(newArena(t, sized(2000), 43).add(firstSlots(24)...), 2000).Hash() == want {
		t.Error("another seed gave the same hash")
	}
}

func TestJoinOrderDoesNotMatter(t *testing.T) {
	slots := firstSlots(16)
	first := play(newArena(t, ecs.Classic(), 1).add(slots...), 1000)
	slices.Reverse(slots)
	second := play(newArena(t, ecs.Classic(), 1).add(slots...), 1000)
	if first.Hash() != second.Hash() || !slices.Equal(first.deaths, second.deaths) {
		t.Error("the same riders, added in another order, played another game")
	}
}

func TestEveryModePlaysTheSameWhateverElseItsWorldHasHeld(t *testing.T) {
	t.Parallel()
	for _, mode := range builtin.Modes() {
		fresh, used := newRiot(t, mode, 0, 1200, 10), newRiot(t, mode, 0, 1200, 10)
		// This gives arche's entities, tables and component types other numbers.
		used.add(40)
		for _, component := range slices.Backward(used.sim.Components()) {
			component.Write(used.World, used.Rider(40), make([]ecs.Word, len(component.Fields)))
		}
		used.RemoveRider(40)

		for range 400 {
			fresh.step()
			used.step()
		}
		if fresh.Hash() != used.Hash() {
			t.Errorf("%v: the worlds differ", fresh)
		}
	}
}
