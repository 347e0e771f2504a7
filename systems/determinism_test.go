package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
)

// play steers by a rule that reads the world and computes nothing in floating point.
func play(a *arena, ticks int) *arena {
	for range ticks {
		for r := range a.Riders() {
			random := rand.New(rand.NewPCG(uint64(a.Tick), uint64(r.Slot)))
			if a.respawn(r.Slot); random.IntN(10) == 0 {
				a.steer(r.Slot, ecs.Heading(random.Uint32()), uint16(random.IntN(4000)))
			}
		}
		a.run(1)
	}
	return a
}

// The hash changes whenever the rules do. It must never differ between platforms.
func TestSeedAndInputsGiveAKnownHash(t *testing.T) {
	const want = 0xb72823197297a3fb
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
