package replica

import (
	"testing"

	"tronio/internal/wire"
)

func withRiders(ids ...string) *Replica {
	r := New(nil)
	for _, id := range ids {
		r.Apply(&wire.Spawn{Player: wire.Full{Brief: wire.Brief{ID: id, State: wire.Alive}}})
	}
	return r
}

func TestBestStaysWhenADashShortensASnake(t *testing.T) {
	r := withRiders("a")
	for _, score := range []uint32{420, 270} {
		r.Apply(&wire.Update{Players: []*wire.Moving{{Brief: wire.Brief{ID: "a", Score: score}}}})
	}
	if best := r.Rider("a").Best; best != 420 {
		t.Errorf("the best is %d", best)
	}
}

func TestEachKillIsCountedOnce(t *testing.T) {
	r := withRiders("a", "b", "c")
	// The first figure is taken at the update on tick 6, so it has the second death.
	r.Apply(&wire.Death{Tick: 5, Player: wire.Brief{ID: "a"}, KillerID: "a", Kills: 1})
	r.Apply(&wire.Death{Tick: 6, Player: wire.Brief{ID: "b"}, KillerID: "a"})
	r.Apply(&wire.Death{Tick: 7, Player: wire.Brief{ID: "c"}, KillerID: "a"})
	if kills := r.Rider("a").Kills; kills != 2 {
		t.Errorf("%d kills", kills)
	}
}
