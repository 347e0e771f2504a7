package systems_test

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems/builtin"
)

// This is the oracle for modes on foot. All that their riders do to each other goes through HeadsNear.
func TestGridAgreesWithBruteForceOnFoot(t *testing.T) {
	t.Parallel()
	var met, outside int
	for _, mode := range builtin.Modes() {
		if !mode.FullCatalog().OnFoot {
			continue
		}
		seen := tally{}
		for seed := range uint64(4) {
			r := newRiot(t, mode, seed, 1200, 10)
			for range 1200 {
				r.step()
				seen.noteEffects(r.arena)
				seen.noteState(r.arena)
				for rider := range r.Living() {
					met += r.checkNeighbours(rider) - 1
					if r.Inset(rider.Head()) < 0 {
						outside++
					}
				}
			}
			if r.WallCount() > 0 {
				t.Errorf("%v: there are walls", r)
			}
		}
		seen.require(t, mode, declaredStateAndEffects(mode))
	}
	if met < 1000 || outside < 50 {
		t.Errorf("%d meetings and %d ticks outside the arena prove little", met, outside)
	}
}

// checkNeighbours returns how many riders are near one, itself included.
func (r *riot) checkNeighbours(rider *ecs.Rider) int {
	const reach = 100.3 // No two places are exactly this far apart.
	var got, want []ecs.Slot
	for other := range r.HeadsNear(ecs.Segment{A: rider.Head(), B: rider.Head()}, reach) {
		got = append(got, other.Slot)
	}
	for other := range r.Living() {
		if other.Head().Distance(rider.Head()) < reach {
			want = append(want, other.Slot)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		r.t.Fatalf("%v: near %v the grid has %v, and there are %v", r, rider.Head(), got, want)
	}
	return len(want)
}
