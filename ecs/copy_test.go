package ecs

import "testing"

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
