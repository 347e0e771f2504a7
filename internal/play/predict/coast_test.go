package predict

import (
	"encoding/json"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

func TestRiderOutOfFocusCoastsToWhereItWouldBeSimulated(t *testing.T) {
	w, err := ecs.NewWorld(ecs.Classic(), 1)
	if err != nil {
		t.Fatal(err)
	}
	messages := []wire.Message{&wire.Login{Player: wire.Full{Brief: wire.Brief{ID: "me"}}}, &wire.Settings{Rules: wire.RulesOf(systems.New(w))}}
	for _, rider := range []wire.Brief{{ID: "me", X: 800, Y: 200}, {ID: "near", X: 100, Y: 100}, {ID: "far", X: 600, Y: 600, Angle: 1}} {
		rider.State = wire.Alive
		messages = append(messages, &wire.Spawn{Tick: 10, Sync: true, Player: wire.Full{Brief: rider, OpenX: rider.X, OpenY: rider.Y}})
	}
	p := New(json.Unmarshal)
	if err := p.Take(messages, nil, 0); err != nil {
		t.Fatal(err)
	}

	simulated := slices.Clone(p.Poses(17.5))
	p.Focus(ecs.Point{}, ecs.Point{X: 200, Y: 200})
	for i, got := range p.Poses(17.5) {
		if want := simulated[i]; (ecs.Point{X: got.X, Y: got.Y}).Distance(ecs.Point{X: want.X, Y: want.Y}) > 0.01 || len(got.Laid) != 4 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if riders := p.future.riders; len(riders) != 2 || slices.Contains(riders, p.Rider("far")) {
		t.Errorf("%d riders were simulated, not the own and the near one", len(riders))
	}
}
