package main

import (
	"testing"

	"tronio/ecs"
)

func TestGemSlowsItsBearerAlsoAfterASave(t *testing.T) {
	w, err := ecs.NewWorld(Gems.Settings(1), 1)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := Gems.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	w.AddRider(0)
	w.Spawn(0, ecs.Point{X: 20, Y: 20}, 0)
	gem.Add(w, ecs.Item{At: ecs.Point{X: 40, Y: 20}})
	sim.Step(ecs.Inputs{})

	restored, err := ecs.Restore(w.Save())
	if err != nil {
		t.Fatal(err)
	}
	resumed, err := Gems.Start(restored)
	if err != nil {
		t.Fatal(err)
	}
	for range 60 {
		sim.Step(ecs.Inputs{})
		resumed.Step(ecs.Inputs{})
	}
	if r := restored.Rider(0); gemsOf(restored, r) != 1 || r.Speed >= 5 || restored.Hash() != w.Hash() {
		t.Errorf("%d gems at a speed of %g; hashes %x and %x", gemsOf(restored, r), r.Speed, restored.Hash(), w.Hash())
	}
}
