package ecs

import (
	"maps"
	"testing"
)

// A client of a relay room copies the verified world over one that has run ahead of it, many times a second.
func TestCopyOverAWorldWithALargerGridLeavesNoStalePasses(t *testing.T) {
	verified := newTestWorld(t, 1)
	ahead := newTestWorld(t, 1)
	const steps = 20 * pagePasses
	zigzag(ahead, ahead.Rider(0), steps)
	want := ahead.grid.used
	if want <= pagePasses {
		t.Fatalf("%d passes do not reach a second page", want)
	}

	ahead.CopyFrom(verified)
	zigzag(ahead, ahead.Rider(0), steps)

	// No pass has been erased, so a smaller number means that some were handed out twice.
	if got := ahead.grid.used; got != want {
		t.Errorf("the same ride takes %d passes after the copy, and took %d before", got, want)
	}
}

func TestCopyBringsBackWallsThatWerePurgedAhead(t *testing.T) {
	verified := newTestWorld(t, 1)
	zigzag(verified, verified.Rider(0), 100)
	ahead := newTestWorld(t, 1)
	ahead.CopyFrom(verified)
	ahead.RemoveWalls(ahead.Rider(0))

	ahead.CopyFrom(verified)
	got := maps.Collect(ahead.Walls(0))
	if want := maps.Collect(verified.Walls(0)); len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("%d walls of %d are back", len(got), len(want))
	}
}
